//! Picking and replacing the rows of a tensor of any rank. Types are left for shape inference to refine.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub fn int(ir: &mut Ir, number: i64) -> Value {
    Constant::scalar(ir, Type::i32(), number as f64)
}

pub fn ints(ir: &mut Ir, numbers: &[i64]) -> Value {
    Constant::vector(ir, Type::i32(), numbers)
}

pub fn vector_type(length: Option<usize>) -> Type {
    Type::tensor(&[length.map_or(DYNAMIC, |length| length as i64)], Type::i32())
}

pub fn int_type() -> Type {
    Type::tensor(&[], Type::i32())
}

/// The type of `length` such items, one above the other.
pub fn stacked(item: Type, length: i64) -> Type {
    item.shape().map_or(item, |sizes| item.with_shape(&[&[length], sizes].concat()))
}

pub fn unranked(like: Value, ir: &Ir) -> Type {
    Type::unranked_tensor(like.ty(ir).element())
}

pub fn sizes_of(tensor: Value, ir: &mut Ir) -> Value {
    tf::Shape::new(tensor).result(vector_type(None)).value(ir)
}

pub fn vector_of(number: Value, zero: Value, ir: &mut Ir) -> Value {
    tf::ExpandDims::new(number, zero).result(vector_type(Some(1))).value(ir)
}

pub fn joined(vectors: &[Value], zero: Value, length: Option<usize>, ir: &mut Ir) -> Value {
    tf::Concat::new(zero, vectors).result(vector_type(length)).value(ir)
}

fn repeated(number: i64, times: Value, ir: &mut Ir) -> Value {
    tf::Fill::new(times, int(ir, number)).result(vector_type(None)).value(ir)
}

pub fn pick(rows: Value, indices: Value, ty: Type, ir: &mut Ir) -> Value {
    tf::Gather::new(rows, indices).validate_indices(true).result(ty).value(ir)
}

pub fn count(rows: Value, ir: &mut Ir) -> Value {
    let sizes = tf::Shape::new(rows).result(vector_type(rows.ty(ir).rank())).value(ir);
    pick(sizes, int(ir, 0), int_type(), ir)
}

/// `count` rows from `first` on, or the rest for -1. `item_rank` is a vector of one number.
pub fn range(rows: Value, first: Value, count: Value, item_rank: Value, ty: Type, ir: &mut Ir) -> Value {
    let zeros = repeated(0, item_rank, ir);
    let zero = int(ir, 0);
    let begin = joined(&[vector_of(first, zero, ir), zeros], zero, None, ir);
    let size = joined(&[vector_of(count, zero, ir), repeated(-1, item_rank, ir)], zero, None, ir);
    tf::Slice::new(rows, begin, size).result(ty).value(ir)
}

/// The rows before `index`, then `item`, then the rows after.
pub fn spliced(rows: Value, index: Value, item: Value, ir: &mut Ir) -> Value {
    let (rank, any) = (tf::Rank::new(item).result(int_type()).value(ir), unranked(item, ir));
    let (zero, one) = (int(ir, 0), int(ir, 1));
    let next = tf::Add::new(index, one).result(int_type()).value(ir);
    let (rank, rest) = (vector_of(rank, zero, ir), int(ir, -1));
    let (before, after) = (range(rows, zero, index, rank, any, ir), range(rows, next, rest, rank, any, ir));
    let row = tf::ExpandDims::new(item, zero).result(any).value(ir);
    tf::Concat::new(zero, [before, row, after]).result(rows.ty(ir)).value(ir)
}

/// The same in one op.
pub fn updated(rows: Value, index: Value, item: Value, ir: &mut Ir) -> Value {
    let (rank, zero) = (tf::Rank::new(item).result(int_type()).value(ir), int(ir, 0));
    let zeros = repeated(0, vector_of(rank, zero, ir), ir);
    let place = joined(&[vector_of(index, zero, ir), zeros], zero, None, ir);
    let row = tf::ExpandDims::new(item, zero).result(unranked(item, ir)).value(ir);
    tf::XlaDynamicUpdateSlice::new(rows, row, place).result(rows.ty(ir)).value(ir)
}

/// `rows`, with the sizes of 1 that stood for unknown ones widened to those of `item`.
pub fn fitted(rows: Value, item: Value, ir: &mut Ir) -> Value {
    let (zero, length) = (int(ir, 0), rows.ty(ir).dim(0).filter(|&length| length != DYNAMIC));
    let length = match length {
        Some(length) => ints(ir, &[length]),
        None => vector_of(count(rows, ir), zero, ir),
    };
    let sizes = joined(&[length, sizes_of(item, ir)], zero, rows.ty(ir).rank(), ir);
    tf::BroadcastTo::new(rows, sizes).result(rows.ty(ir)).value(ir)
}
