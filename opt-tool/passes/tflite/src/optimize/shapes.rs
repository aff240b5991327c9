//! Brings ops that only move elements to fewer and simpler ones.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

use super::algebra::constant;

relit_ir::include_rules!("optimize/shapes");

/// `None` unless all fit.
fn i32_list(values: &[i64]) -> Option<Dense> {
    values.iter().all(|&value| i32::try_from(value).is_ok()).then(|| Dense::int_vector(Type::i32(), values))
}

/// The axes of `input` that a constant names.
fn axes(list: Value, input: Value, ir: &Ir) -> Option<Vec<usize>> {
    let rank = input.ty(ir).rank()?;
    tf::constant_ints(list, ir)?.into_iter().map(|axis| shape::axis(axis, rank)).collect()
}

fn with_ones_at(shape: &[i64], axes: &[usize]) -> Vec<i64> {
    shape.iter().enumerate().map(|(axis, &size)| if axes.contains(&axis) { 1 } else { size }).collect()
}
