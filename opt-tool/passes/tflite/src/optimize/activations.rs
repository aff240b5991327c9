//! Finds activation functions that are spelled out, and fuses them into layers.

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

relit_ir::include_rules!("optimize/activations");

/// The number in a constant without dimensions.
fn scalar(value: Value, ir: &Ir) -> Option<f64> {
    require(value.ty(ir).rank() == Some(0))?;
    value.dense(ir)?.splat_value()?.as_f64()
}

fn is_sixth(value: Value, ir: &Ir) -> bool {
    scalar(value, ir) == Some(f64::from(1.0_f32 / 6.0))
}

fn is_last_axis(axes: Value, input: Value, ir: &Ir) -> bool {
    let (axis, rank) = (axes.single_int(ir), input.ty(ir).rank().filter(|&rank| rank > 0));
    axis.zip(rank).is_some_and(|(axis, rank)| axis == -1 || axis == rank as i64 - 1)
}
