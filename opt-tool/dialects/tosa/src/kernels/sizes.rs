//! Arithmetic on shapes.

use super::*;

pub fn dim(x: &Tensor, axis: i64) -> Output {
    Tensor::from_i64s(&[1], Element::I64, [*x.shape().get(usize::try_from(axis).ok()?)?])
}

pub fn divide_up(a: &Tensor, b: &Tensor) -> Output {
    a.unary(UnaryOp::Neg)?.binary(BinaryOp::FloorDiv, b)?.unary(UnaryOp::Neg)
}

pub fn each_size(shape: &Tensor, function: fn(i64) -> Option<i64>) -> Output {
    shape.map(Element::I64, |size| Some(Element::I64.of_i64(function(size.to_i64()?)?)))
}

pub fn exp2(size: i64) -> Option<i64> {
    2i64.checked_pow(size.try_into().ok()?)
}

pub fn log2_floor(size: i64) -> Option<i64> {
    size.checked_ilog2().map(i64::from)
}

pub fn log2_ceil(size: i64) -> Option<i64> {
    Some(log2_floor(size)? + i64::from(size.count_ones() > 1))
}
