//! The tests of types that the definitions name. Operands are given by their position.

use std::ops::{Range, RangeBounds};

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

/// Whether `element` is quantized to integers of this width.
pub fn is_quantized_to(element: Type, width: u32) -> bool {
    Quantized::new(element).is_some_and(|it| it.width() == width)
}

fn operand(op: Op, ir: &Ir, index: usize) -> Type {
    op.operand(ir, index).ty(ir)
}

/// Holds too if the operand has no rank.
pub fn rank_in(op: Op, ir: &Ir, index: usize, ranks: impl RangeBounds<usize>) -> bool {
    operand(op, ir, index).rank().is_none_or(|rank| ranks.contains(&rank))
}

fn known_dim(op: Op, ir: &Ir, [index, axis]: [usize; 2]) -> Option<i64> {
    operand(op, ir, index).static_shape()?.get(axis).copied()
}

/// Holds too if the size is not known.
pub fn dim_in(op: Op, ir: &Ir, index: usize, axis: usize, sizes: impl RangeBounds<i64>) -> bool {
    known_dim(op, ir, [index, axis]).is_none_or(|size| sizes.contains(&size))
}

/// Compares two dimensions, each given as an operand and an axis, if both are known.
pub fn same_dim(op: Op, ir: &Ir, a: [usize; 2], b: [usize; 2]) -> bool {
    known_dim(op, ir, a).zip(known_dim(op, ir, b)).is_none_or(|(a, b)| a == b)
}

/// Compares the number of elements of one operand with a dimension of another, if both are known.
pub fn count_is_dim(op: Op, ir: &Ir, counted: usize, other: usize, axis: usize) -> bool {
    operand(op, ir, counted).element_count().zip(known_dim(op, ir, [other, axis])).is_none_or(|(a, b)| a == b)
}

/// Whether the paddings of a pad op have one row for each dimension of its input.
pub fn has_row_for_each_dimension(op: Op, ir: &Ir) -> bool {
    let rows = operand(op, ir, 1).static_shape().and_then(<[i64]>::first);
    operand(op, ir, 0).rank().zip(rows).is_none_or(|(rank, &rows)| rank as i64 == rows)
}

/// Whether the elements are equal, or are two spellings of unsigned integers of this width, or are stored alike.
pub fn are_alike(a: Type, b: Type, width: u32) -> bool {
    let (a, b) = (a.element(), b.element());
    let quint = if width == 8 { &tf_type::QUINT8_TYPE } else { &tf_type::QUINT16_TYPE };
    let is_unsigned = |ty: Type| ty.is(quint) || ty.is_unsigned() && ty.bit_width() == Some(width);
    let storage = |ty: Type| Some(Quantized::of(ty)?.storage().ty);
    a == b || is_unsigned(a) && is_unsigned(b) || storage(a).is_some_and(|stored| Some(stored) == storage(b))
}

/// Whether the first result has the elements of an operand.
pub fn result_like(op: Op, ir: &Ir, index: usize) -> bool {
    let ty = op.operands(ir).get(index).map(|operand| operand.ty(ir));
    ty.is_some_and(|ty| ty.is_shaped() && are_alike(ty, op.results(ir)[0].ty(ir), 8))
}

pub fn operands_alike(op: Op, ir: &Ir, a: usize, b: usize) -> bool {
    are_alike(operand(op, ir, a), operand(op, ir, b), 8)
}

/// Any two quantized types can be compared.
pub fn comparable(op: Op, ir: &Ir) -> bool {
    let [a, b] = [0, 1].map(|index| operand(op, ir, index).element());
    a == b || Quantized::new(a).and(Quantized::new(b)).is_some()
}

/// Whether the result has exactly the element type of these operands.
pub fn result_has_elements_of(op: Op, ir: &Ir, operands: Range<usize>) -> bool {
    op.operands(ir)[operands].iter().all(|operand| operand.ty(ir).element() == op.result_type(ir).element())
}
