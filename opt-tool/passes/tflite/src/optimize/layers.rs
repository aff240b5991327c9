//! Lets convolutions and matrix products do the work of the ops around them.

use relit_core_dialects::arith::Constant;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, WeightsFormat};

relit_ir::include_rules!("optimize/layers");

/// A constant of finite floats as a vector, if it varies only along the last axis of the layer's result.
fn for_each_channel(value: Value, layer: impl View, ir: &Ir) -> Option<Dense> {
    let (numbers, output) = (value.dense(ir)?, layer.op().result_type(ir));
    let (shape, count) = (numbers.ty().shape()?, i64::try_from(numbers.len()).ok()?);
    require(shape.len() <= output.rank()? && shape.last().unwrap_or(&1) == &count)?;
    require(count == 1 || output.shape()?.last() == Some(&count))?;
    require(output.element().is_f32() && numbers.has_floats() && numbers.f64s().all(f64::is_finite))?;
    Some(numbers.with_type(numbers.ty().with_shape(&[count])))
}

/// A vector in the shape that broadcasts it along one axis of `weights`.
fn along_axis(vector: Dense, weights: Type, axis: usize) -> Option<Dense> {
    let (mut shape, count) = (vec![1; weights.rank()?], vector.len() as i64);
    require(count == 1 || weights.dim(axis) == Some(count))?;
    *shape.get_mut(axis)? = count;
    Some(vector.with_type(vector.ty().with_shape(&shape)))
}

fn has_plain_weights(layer: impl View, ir: &Ir) -> bool {
    layer.op().cast::<tfl::FullyConnected>(ir).is_none_or(|layer| layer.weights_format(ir) == WeightsFormat::Default)
}

fn swaps_last_two(order: Value, ir: &Ir) -> bool {
    let order = order.ints(ir).unwrap_or_default();
    let rank = order.len() as i64;
    rank >= 2 && order.into_iter().eq((0..rank - 2).chain([rank - 1, rank - 2]))
}
