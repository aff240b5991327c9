//! Finds activation functions that are spelled out, and fuses them into layers.

use relit_core_dialects::arith::Constant;
use relit_ir::tensor::UnaryOp;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::{keeps_shape, uniform};

relit_ir::include_rules!("optimize/activations");

fn is_last_axis(axes: Value, input: Value, ir: &Ir) -> bool {
    let (axis, rank) = (axes.single_int(ir), input.ty(ir).rank().filter(|&rank| rank > 0));
    axis.zip(rank).is_some_and(|(axis, rank)| axis == -1 || axis == rank as i64 - 1)
}

fn negated(numbers: Dense) -> Option<Dense> {
    Dense::from_tensor(numbers.tensor()?.unary(UnaryOp::Neg)?, numbers.ty())
}

/// The square of the least number by which `tfl.l2_normalization` divides.
pub const LEAST_SQUARE: f32 = 1e-12;

/// If `total` is the squared norm of `x`, its epsilon, and whether that is a lower limit rather than added.
pub fn epsilon_of_norm(total: Value, x: Value, ir: &Ir) -> Option<(f64, bool)> {
    let (squares, floor) = match (ir.producer::<tfl::Maximum>(total), super::plain::<tfl::Add>(total, ir)) {
        (Some(op), _) => (op.lhs(ir), Some((op.rhs(ir), true))),
        (_, Some(op)) => (op.lhs(ir), Some((op.rhs(ir), false))),
        _ => (total, None),
    };
    let sum = ir.producer::<tfl::Sum>(squares)?;
    require(ir.producer::<tfl::Square>(sum.input(ir))?.x(ir) == x && is_last_axis(sum.axes(ir), x, ir))?;
    require(sum.keep_dims(ir) || x.ty(ir).rank() == Some(1))?;
    let (epsilon, is_maximum) = floor.map_or(Some((0.0, false)), |(value, kind)| Some((uniform(value, ir)?, kind)))?;
    (0.0..1e-3).contains(&epsilon).then_some((epsilon, is_maximum))
}

/// Whether `tfl.l2_normalization` may stand for dividing `x` by the root of `total`.
fn is_squared_norm(total: Value, x: Value, ir: &Ir) -> Option<bool> {
    let (epsilon, is_maximum) = epsilon_of_norm(total, x, ir)?;
    let is_exact = is_maximum && epsilon as f32 == LEAST_SQUARE;
    Some(is_exact || upstream_fault!(ir, "l2-epsilon", "a normalization gets the kernel's epsilon in place of its own"))
}
