//! The list ops that change the number of rows.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::rows::{self, int, int_type, ints, joined, vector_of, vector_type};

fn with_any_length(ty: Type) -> Type {
    ty.shape().and_then(|sizes| sizes.get(1..)).map_or(ty, |item| rows::stacked(ty.with_shape(item), DYNAMIC))
}

pub fn pushed(list: Value, item: Value, ir: &mut Ir) -> Value {
    let zero = int(ir, 0);
    let row = tf::ExpandDims::new(item, zero).result(rows::stacked(item.ty(ir), 1)).value(ir);
    tf::Concat::new(zero, [list, row]).result(with_any_length(list.ty(ir))).value(ir)
}

/// The shorter list, and the item that was last.
pub fn popped(list: Value, item: Type, ir: &mut Ir) -> [Value; 2] {
    let last = tf::Sub::new(rows::count(list, ir), int(ir, 1)).result(int_type()).value(ir);
    [first_rows(list, last, ir), rows::pick(list, last, item, ir)]
}

fn first_rows(list: Value, count: Value, ir: &mut Ir) -> Value {
    let (zero, one) = (int(ir, 0), ints(ir, &[1]));
    let rank = tf::Rank::new(list).result(int_type()).value(ir);
    let item_rank = tf::Sub::new(rank, one).result(vector_type(Some(1))).value(ir);
    rows::range(list, zero, count, item_rank, with_any_length(list.ty(ir)), ir)
}

fn with_zeros(list: Value, sizes: Value, added: Value, ir: &mut Ir) -> Value {
    let (rest, zero, one) = (ints(ir, &[-1]), int(ir, 0), ints(ir, &[1]));
    let (item, ty) =
        (tf::Slice::new(sizes, one, rest).result(vector_type(None)).value(ir), with_any_length(list.ty(ir)));
    let length = vector_of(added, int(ir, 0), ir);
    let shape = joined(&[length, item], int(ir, 0), ty.rank(), ir);
    let zeros = tf::Fill::new(shape, Constant::scalar(ir, ty.element(), 0.0)).result(ty).value(ir);
    // TensorFlow's converter leaves this constant here, and tests of its output count on it.
    int(ir, -1);
    tf::Concat::new(zero, [list, zeros]).result(ty).value(ir)
}

/// A branch: more rows are zeros, and fewer are the first ones.
pub fn resized(op: tf::TensorListResize, ir: &mut Ir) -> Option<Value> {
    let (list, size, module) = (op.input_handle(ir), op.size(ir), op.nearest_symbol_table(ir)?);
    require(list.ty(ir).element().as_element().is_some())?;
    let zero = int(ir, 0);
    let added = tf::Sub::new(size, rows::count(list, ir)).result(int_type()).value(ir);
    let grows = tf::Greater::new(added, zero).result(Type::tensor(&[], Type::i1())).value(ir);
    let (inputs, ty) = ([list, rows::sizes_of(list, ir), added, size], with_any_length(list.ty(ir)));
    let mut branch = |name: &str, build: fn(&[Value], &mut Ir) -> Value| {
        let types = ir.types_of(&inputs);
        let function = Func::declare(name, Type::function(&types[..], [ty])).detached(ir);
        let block = ir.add_block(function.body(ir), &types);
        ir.at(Place::End(block), |ir| Return::new([build(&Vec::from(block.args(ir)), ir)]).insert(ir));
        ir.set_visibility(function, Visibility::Private);
        SymbolInserter::new(module).insert(ir, function, None)
    };
    let longer = branch("cond_true", |inputs, ir| with_zeros(inputs[0], inputs[1], inputs[2], ir));
    let shorter = branch("cond_false", |inputs, ir| first_rows(inputs[0], inputs[3], ir));
    Some(tf::If::new(grows, inputs).then_branch(longer).else_branch(shorter).is_stateless(true).result(ty).value(ir))
}
