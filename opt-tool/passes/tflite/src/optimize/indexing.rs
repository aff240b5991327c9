//! Finds cheaper ways to pick and place elements.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_rewrite::rules::is_splat;
use relit_tflite_dialects::tfl::{
    self, Activation, Add, EmbeddingLookup, FullyConnected, Kit, KitWith, OneHot, Slice, StridedSlice, Sub, TopKV2,
};

use super::plain;

relit_ir::include_rules!("optimize/indexing");

patterns! {
    pub static LAST = [layer_of_one_hot, fewer_greatest, end_as_offset];
}

/// Whether `indices` is a column that names each of `count` rows in order, so many `times`.
fn repeats_each_row(indices: Value, count: i64, times: i64, ir: &Ir) -> bool {
    indices.ty(ir).shape() == Some(&[count * times, 1])
        && indices.ints(ir).is_some_and(|list| list.into_iter().eq((0..count * times).map(|index| index / times)))
}

/// A constant with the elements of `like`.
fn converted(value: Value, like: Type, ir: &Ir) -> Option<Dense> {
    Dense::from_tensor(value.dense(ir)?.tensor()?.cast(like.element().as_element()?)?, like)
}

/// A layer on rows with a single 1 picks a column of its weights for each.
fn layer_of_one_hot(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let marks = ir.producer::<OneHot>(op.input(ir)).filter(|marks| marks.axis(ir) == -1)?;
    let (indices, weights, ty) = (marks.indices(ir), op.filter(ir), op.result_type(ir));
    require(is_splat(marks.on_value(ir), ir, 1.0) && is_splat(marks.off_value(ir), ir, 0.0))?;
    require(op.bias(ir).ty(ir).is_none() && op.fused_activation_function(ir) == Activation::None)?;
    require(indices.ty(ir).element().is_int(32) && ty.element().is_f32() && weights.constant(ir).is_some())?;
    let &[units, _] = weights.ty(ir).shape()? else { return None };
    let count = if indices.ty(ir).rank()? == 1 { None } else { Some(indices.ty(ir).element_count()?) };
    let sizes = ty.shape()?;
    require(upstream_fault!(ir, "one-hot-lookup", "a layer becomes a lookup, which fails for an index out of range"))?;
    let Some(count) = count else {
        let table = Kit::transpose(ir, weights, &[1, 0]);
        return EmbeddingLookup::new(indices, table).replace(op, ir);
    };
    let flat = KitWith::<tfl::Const>::reshape(ir, indices, &[count]);
    let table = Kit::transpose(ir, weights, &[1, 0]);
    let rows = EmbeddingLookup::new(flat, table).result(ty.with_shape(&[count, units])).value(ir);
    Kit::reshaping(ir, rows, sizes).replace(op, ir)
}

/// How many elements `op` takes from the start of each row, if it takes every row.
fn leading_count(op: Slice, ir: &Ir) -> Option<i64> {
    let (whole, part) =
        (op.input(ir).ty(ir).static_shape()?.split_last()?, op.result_type(ir).static_shape()?.split_last()?);
    (is_splat(op.begin(ir), ir, 0.0) && whole.1 == part.1).then_some(*part.0)
}

/// If only the first few of the greatest are used, only those are looked for.
fn fewer_greatest(op: TopKV2, ir: &mut Ir) -> Rewrite {
    let slices: Vec<Slice> = op.users(ir).map(|user| user.cast(ir)).collect::<Option<_>>()?;
    let (first, results) = (*slices.first()?, op.results(ir).to_vec());
    let (count, sizes) = (leading_count(first, ir)?, first.result_type(ir).shape()?);
    require(slices.iter().all(|&slice| results.contains(&slice.input(ir)) && leading_count(slice, ir) == Some(count)))?;
    let k = tfl::Const::scalar(ir, Type::i32(), count as f64);
    let types: Vec<Type> = results.iter().map(|result| result.ty(ir).with_shape(sizes)).collect();
    let fewer = TopKV2::new(op.input(ir), k).results(types).insert(ir);
    for slice in slices {
        ir.replace(slice, [fewer.results(ir)[slice.input(ir).index(ir)]]);
    }
    ir.erase(op)
}

/// A slice that ends a constant way from its beginning has a known size.
fn end_as_offset(op: StridedSlice, ir: &mut Ir) -> Rewrite {
    let end = op.end(ir);
    let difference = || plain::<Sub>(end, ir).map(|op| (op.lhs(ir), op.rhs(ir)));
    let (begin, distance) = plain::<Add>(end, ir).map(|op| (op.lhs(ir), op.rhs(ir))).or_else(difference)?;
    require(begin == op.begin(ir) && !op.offset(ir) && op.strides(ir).constant(ir).is_some())?;
    require(op.begin_mask(ir) | op.end_mask(ir) | op.ellipsis_mask(ir) == 0)?;
    let offsets = distance.dense(ir)?.tensor()?.broadcast_to(end.ty(ir).static_shape()?)?;
    let offsets = Dense::from_tensor(offsets, end.ty(ir))?;
    require(upstream_fault!(ir, "slice-offset", "begin - n, and begin + n for a negative begin, become the offset n"))?;
    let offsets = Constant::make(ir, offsets);
    op.set_end(ir, offsets);
    op.set_offset(ir, true);
    Some(())
}
