//! Estimates of how much arithmetic an op does.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;

use super::{AnyPool, TransposeConv, WeightedSum};

/// The number of additions and multiplications in one run of the op. `None` if its shapes do not say.
pub struct ArithmeticCount(pub fn(Op, &Ir) -> Option<i64>);

fn output(op: Op, ir: &Ir) -> Option<Type> {
    Some(op.results(ir).first()?.ty(ir))
}

fn product(factors: &[i64]) -> Option<i64> {
    Some(shape::product(factors)).filter(|&product| product != DYNAMIC)
}

pub(super) fn per_element(op: Op, ir: &Ir, cost: i64) -> Option<i64> {
    output(op, ir)?.element_count()?.checked_mul(cost)
}

pub(super) fn add_n(op: Op, ir: &Ir) -> Option<i64> {
    per_element(op, ir, op.operands(ir).len() as i64 - 1)
}

pub(super) fn pool(op: AnyPool, ir: &Ir) -> Option<i64> {
    per_element(*op, ir, op.filter_height(ir).checked_mul(op.filter_width(ir))?)
}

/// Each weight is multiplied and added once for each position of the output, and then the bias is added.
pub(super) fn weighted_sum(op: WeightedSum, ir: &Ir) -> Option<i64> {
    let (weights, shape) = (op.filter(ir).ty(ir).element_count()?, output(*op, ir)?.static_shape()?);
    let positions = product(&shape[..shape.len().saturating_sub(1)])?;
    let bias = if op.bias(ir).ty(ir).has_static_shape() { product(shape)? } else { 0 };
    product(&[2, weights, positions])?.checked_add(bias)
}

/// Each weight is multiplied and added once for each position of the input.
pub(super) fn transpose_conv(op: TransposeConv, ir: &Ir) -> Option<i64> {
    let &[batch, height, width, _] = op.input(ir).ty(ir).static_shape()? else { return None };
    product(&[2, batch, height, width, op.weights(ir).ty(ir).element_count()?])
}
