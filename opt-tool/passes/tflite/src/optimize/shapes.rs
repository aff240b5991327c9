//! Brings ops that only move elements to fewer and simpler ones.

use relit_core_dialects::arith::Constant;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

relit_ir::include_rules!("optimize/shapes");

/// The axes of `input` that a constant names.
fn axes(list: Value, input: Value, ir: &Ir) -> Option<Vec<usize>> {
    let rank = input.ty(ir).rank()?;
    list.ints(ir)?.into_iter().map(|axis| shape::axis(axis, rank)).collect()
}

fn with_ones_at(shape: &[i64], axes: &[usize]) -> Vec<i64> {
    shape.iter().enumerate().map(|(axis, &size)| if axes.contains(&axis) { 1 } else { size }).collect()
}
