//! Estimates of how much arithmetic an op does.

use relit_rewrite::prelude::*;

/// The number of additions and multiplications in one run of the op. `None` if its shapes do not say.
pub struct ArithmeticCount(pub fn(Op, &Ir) -> Option<i64>);

fn output(op: Op, ir: &Ir) -> Option<Type> {
    Some(op.results(ir).first()?.ty(ir))
}

fn product(factors: &[i64]) -> Option<i64> {
    factors.iter().try_fold(1i64, |product, &factor| product.checked_mul(factor))
}

pub(super) fn per_element(op: Op, ir: &Ir, cost: i64) -> Option<i64> {
    output(op, ir)?.element_count()?.checked_mul(cost)
}

pub(super) fn add_n(op: Op, ir: &Ir) -> Option<i64> {
    per_element(op, ir, op.operands(ir).len() as i64 - 1)
}

pub(super) fn pool(op: Op, ir: &Ir) -> Option<i64> {
    per_element(op, ir, product(&[op.read(ir, "filter_height")?, op.read(ir, "filter_width")?])?)
}

/// Each weight is multiplied and added once for each position of the output, and then the bias is added.
pub(super) fn weighted_sum(op: Op, ir: &Ir) -> Option<i64> {
    let (weights, shape) = (op.operand(ir, 1).ty(ir).element_count()?, output(op, ir)?.static_shape()?);
    let positions = product(&shape[..shape.len().saturating_sub(1)])?;
    let bias = if op.operand(ir, 2).ty(ir).has_static_shape() { product(shape)? } else { 0 };
    product(&[2, weights, positions])?.checked_add(bias)
}

/// Each weight is multiplied and added once for each position of the input.
pub(super) fn transpose_conv(op: Op, ir: &Ir) -> Option<i64> {
    let &[batch, height, width, _] = op.operand(ir, 2).ty(ir).static_shape()? else { return None };
    product(&[2, batch, height, width, op.operand(ir, 1).ty(ir).element_count()?])
}
