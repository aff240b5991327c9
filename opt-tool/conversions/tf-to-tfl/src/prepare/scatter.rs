//! TFLite can only add scattered updates. To overwrite, each row is picked from among the old rows and the updates.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Const, TensorScatterUpdate};

patterns! {
    pub static PATTERNS = [overwrite];
}

fn ints(sizes: &[i64]) -> Type {
    Type::tensor(sizes, Type::i32())
}

/// `count` numbers from `first` on.
fn counting(first: Value, count: Value, ir: &mut Ir) -> Value {
    let end = tf::AddV2::new(first, count).result(ints(&[])).value(ir);
    tf::Range::new(first, end, Const::scalar(ir, Type::i32(), 1.0)).result(ints(&[DYNAMIC])).value(ir)
}

/// Of several updates for one row the last counts, as in TensorFlow's kernel.
fn overwrite(op: TensorScatterUpdate, ir: &mut Ir) -> Rewrite {
    let (x, indices, updates) = (op.tensor(ir), op.indices(ir), op.updates(ir));
    let (sizes, depth) = (x.ty(ir).shape()?, *indices.ty(ir).shape()?.last()?);
    require(depth > 0 && !sizes.contains(&0) && indices.ty(ir).rank()? > 1)?;
    let (outer, inner) = sizes.split_at_checked(depth as usize)?;
    require(!relit_tf_lowering::composite::scatters_by_mask(ir))?;

    let zero = Const::scalar(ir, Type::i32(), 0.0);
    let shape = tf::Shape::new(x).result(ints(&[sizes.len() as i64])).value(ir);
    let each = tf::Unpack::new(shape).axis(0).results(vec![ints(&[]); sizes.len()]).insert(ir).results(ir).to_vec();
    let indices = crate::legalize::narrow(ir, indices);
    let table = tf::Reshape::new(indices, Const::indices(ir, &[-1, depth])).result(ints(&[DYNAMIC, depth])).value(ir);
    let columns = tf::Unpack::new(table).axis(1).results(vec![ints(&[DYNAMIC]); outer.len()]).insert(ir);
    let columns = columns.results(ir).to_vec();
    let (mut targets, mut count) = (columns[0], each[0]);
    for (&column, &size) in columns.iter().zip(&each).skip(1) {
        let start = tf::Mul::new(targets, size).result(ints(&[DYNAMIC])).value(ir);
        targets = tf::AddV2::new(start, column).result(ints(&[DYNAMIC])).value(ir);
        count = tf::Mul::new(count, size).result(ints(&[])).value(ir);
    }

    // The updates come after the old rows, so the greatest position is the one to pick.
    let later = counting(count, tf::Size::new(targets).result(ints(&[])).value(ir), ir);
    let last = tf::UnsortedSegmentMax::new(later, targets, count).result(ints(&[DYNAMIC])).value(ir);
    let sources = tf::Maximum::new(last, counting(zero, count, ir)).result(ints(&[DYNAMIC])).value(ir);
    let flat = [&[Const::scalar(ir, Type::i32(), -1.0)], &each[outer.len()..]].concat();
    let flat = tf::Pack::new(&flat).axis(0).result(ints(&[flat.len() as i64])).value(ir);
    let rows = x.ty(ir).with_shape(&[&[DYNAMIC], inner].concat());
    let parts = [x, updates].map(|part| tf::Reshape::new(part, flat).result(rows).value(ir));
    let all = tf::ConcatV2::new(parts, zero).result(rows).value(ir);
    tf::Reshape::new(tf::GatherV2::new(all, sources, zero).result(rows).value(ir), shape).replace(op, ir)
}
