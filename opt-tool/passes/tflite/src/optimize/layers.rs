//! Lets convolutions and fully connected layers do the work of the pads and reshapes around them.

use relit_core_dialects::arith::{self, Constant};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Activation, FullyConnected, Kit, Reshape, WeightsFormat, same_padding};

use super::remade;

relit_ir::include_rules!("optimize/layers");

patterns! {
    pub static RESHAPES = [flattened_input, restored_dimensions];
}

patterns! {
    pub static LAST = [..RESHAPES, reshape_input_instead, keep_dimensions, constant_input];
}

fn is_same_padding(
    edges: Value,
    x: Value,
    window: &[i64],
    strides: &[i64],
    dilations: &[i64],
    ir: &Ir,
) -> Option<bool> {
    let mut same = vec![0, 0];
    for axis in 0..window.len() {
        same.extend(same_padding(x.ty(ir).dim(axis + 1)?, window[axis], strides[axis], dilations[axis])?);
    }
    same.extend([0, 0]);
    Some(edges.ints(ir)? == same)
}

/// Whether the weights are known to be finite. Some kernels skip their own padding, and so would lose a NaN.
fn ignores_zeros(weights: Value, ir: &Ir) -> bool {
    let stored = ir.producer::<tfl::Dequantize>(weights).map_or(weights, |cast| cast.input(ir));
    !stored.ty(ir).element().is_float()
        || stored.dense(ir).is_some_and(|numbers| numbers.f64s().all(f64::is_finite))
        || upstream_fault!(ir, "skipped-padding", "a weight that is not finite may no longer meet the padding")
}

fn last_size(value: Value, ir: &Ir) -> Option<i64> {
    value.ty(ir).shape()?.last().copied().filter(|&size| size != DYNAMIC)
}

/// The layer whose one result only `op` uses.
fn layer_before(op: Reshape, ir: &Ir) -> Option<FullyConnected> {
    let layer = ir.producer::<FullyConnected>(op.input(ir))?;
    (op.input(ir).has_one_use(ir) && layer.output(ir).len() == 1).then_some(layer)
}

/// The type of the result of a layer that flattens its input, if it kept the dimensions.
fn unflattened(layer: FullyConnected, ir: &Ir) -> Option<Type> {
    let (depth, others) = layer.input(ir).ty(ir).static_shape()?.split_last()?;
    require(!layer.keep_num_dims(ir) && layer.filter(ir).ty(ir).dim(1) == Some(*depth))?;
    Some(layer.result_type(ir).with_shape(&[others, &[last_size(layer.result(ir), ir)?]].concat()))
}

fn keeping_dimensions(layer: FullyConnected, input: Value, ty: Type, ir: &mut Ir) -> Value {
    let new = FullyConnected::new(input, layer.filter(ir), layer.bias(ir)).attrs(layer.attrs(ir)).result(ty).insert(ir);
    new.set_keep_num_dims(ir, true);
    new.result(ir)
}

/// The layer flattens its input by itself.
fn flattened_input(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let x = ir.producer::<Reshape>(op.input(ir))?.input(ir);
    require(!op.keep_num_dims(ir) && last_size(x, ir)? == last_size(op.input(ir), ir)?)?;
    op.set_input(ir, x);
    Some(())
}

/// A reshape that brings back the dimensions of the layer's input is the layer keeping them.
fn restored_dimensions(op: Reshape, ir: &mut Ir) -> Rewrite {
    let layer = layer_before(op, ir)?;
    require(unflattened(layer, ir)? == op.result_type(ir))?;
    let kept = keeping_dimensions(layer, layer.input(ir), op.result_type(ir), ir);
    ir.replace(op, [kept])
}

/// Before any other reshape a layer keeps its dimensions too, which is what delegates can run.
fn keep_dimensions(op: Reshape, ir: &mut Ir) -> Rewrite {
    let layer = layer_before(op, ir)?;
    let ty = unflattened(layer, ir).filter(|&ty| ty.rank() > layer.result_type(ir).rank())?;
    let kept = keeping_dimensions(layer, layer.input(ir), ty, ir);
    op.set_input(ir, kept);
    Some(())
}

/// Between two reshapes that leave the last axis alone, the second moves up to merge with the first.
fn reshape_input_instead(op: Reshape, ir: &mut Ir) -> Rewrite {
    let layer = layer_before(op, ir).filter(|layer| layer.keep_num_dims(ir))?;
    let (units, rows) = op.result_type(ir).static_shape()?.split_last()?;
    require(ir.producer::<Reshape>(layer.input(ir)).is_some() && last_size(op.input(ir), ir)? == *units)?;
    let shape = [rows, &[last_size(layer.input(ir), ir)?]].concat();
    let input = Kit::reshape(ir, layer.input(ir), &shape);
    let kept = keeping_dimensions(layer, input, op.result_type(ir), ir);
    ir.replace(op, [kept])
}

/// Kernels are fast only with constant weights, so a constant input changes places with them.
fn constant_input(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let (constant, x) = (op.input(ir), op.filter(ir));
    require(constant.constant(ir).is_some() && !crate::is_stored(x, ir) && op.bias(ir).ty(ir).is_none())?;
    require(!op.keep_num_dims(ir) && op.weights_format(ir) == WeightsFormat::Default && op.output(ir).len() == 1)?;
    require(op.fused_activation_function(ir) == Activation::None)?;
    let (&[_, depth], &[rows, columns]) = (constant.ty(ir).shape()?, op.result_type(ir).shape()?) else { return None };
    require(x.ty(ir).dim(1) == Some(depth))?;
    let ty = op.result_type(ir).with_shape(&[columns, rows]);
    let swapped = remade(op, [x, constant, op.bias(ir)], ir).result(ty).value(ir);
    Kit::transposing(ir, swapped, &[1, 0]).replace(op, ir)
}
