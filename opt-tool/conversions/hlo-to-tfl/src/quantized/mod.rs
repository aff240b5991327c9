//! Turns StableHLO ops on quantized tensors into TensorFlow Lite's. Float ops, and those that have no counterpart, stay.

mod convolution;
mod layer;
mod movement;
mod products;

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;
use relit_tflite_dialects::tfl::quantization::SameScales;

pub static PASS: Pass = pass!("uniform-quantized-stablehlo-to-tfl", "Lower quantized StableHLO ops to TFLite", run)
    .titled("UniformQuantizedStableHloToTflPass");

const ACTIVATION: &str = "fused_activation_function";

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let patterns = Patterns::new()
        .with(quantize)
        .with(dequantize)
        .with(constant)
        .with(add)
        .with(convolution::quantized)
        .with(convolution::hybrid)
        .with(convolution::max_pool)
        .with(products::fully_connected)
        .with(products::batch_matmul)
        .with(products::hybrid);
    movement::add_to(patterns).apply_greedily(ir, function);
    Ok(())
}

/// Whether a broadcast is only the bias of layers, which take its constant as it is.
fn is_bias(broadcast: Value, ir: &Ir) -> bool {
    let starts_layer = |&sums: &Value| {
        ir.producer(sums).is_some_and(|op| convolution::Convertible::of(op, ir).is_some())
            || ir.producer(sums).is_some_and(|op| products::dense_layer(op, ir).is_some())
    };
    let adds_to_layer = |user: Op| user.is::<stablehlo::Add>(ir) && user.operands(ir).iter().any(starts_layer);
    stored_in(32, broadcast, ir).is_some() && broadcast.users(ir).all(adds_to_layer)
}

/// The elements of a tensor, if they are uniformly quantized.
fn uniform(value: Value, ir: &Ir) -> Option<Quantized> {
    Quantized::new(value.ty(ir).element()).filter(|element| element.is_uniform())
}

/// Whether the result of `op` is quantized, and its operands are as a `target` with that result needs them.
fn has_scales_of(op: Op, target: &'static OpDef, ir: &Ir) -> bool {
    let (Some(result), rule) = (uniform(op.result(ir), ir), target.interfaces.get::<SameScales>()) else {
        return false;
    };
    let mut operands = op.operands(ir).iter().filter_map(|&operand| uniform(operand, ir));
    has_short_axes(op, ir) && operands.all(|operand| rule.is_none_or(|rule| rule.allows(operand, result)))
}

/// Whether the sizes and positions in its tensors fit the `i32` in which TFLite has them.
fn has_short_axes(op: Op, ir: &Ir) -> bool {
    let shapes = op.operands(ir).iter().chain(op.results(ir)).filter_map(|value| value.ty(ir).shape());
    shapes.flatten().all(|&size| size <= i32::MAX.into())
}

/// As [`uniform`], for `f32` numbers that are stored in `width` bits.
fn stored_in(width: u32, value: Value, ir: &Ir) -> Option<Quantized> {
    uniform(value, ir).filter(|element| element.width() == width && element.expressed() == Some(Type::f32()))
}

/// The type of most activations: bytes with one scale.
fn activation(value: Value, ir: &Ir) -> Option<Quantized> {
    stored_in(8, value, ir).filter(|element| element.is_per_tensor())
}

fn int_constant(width: u32, shape: &[i64], values: &[i64], ir: &mut Ir) -> Value {
    let ty = Type::tensor(shape, Type::int(width));
    arith::Constant::build().attr("value", Dense::from_i64s(ty, values.iter().copied())).result(ty).value(ir)
}

fn i32_vector(values: &[i64], ir: &mut Ir) -> Value {
    int_constant(32, &[values.len() as i64], values, ir)
}

/// TFLite stores quantized activations in 8 bits, or in 16 with a sign.
fn has_tflite_storage(element: Quantized) -> bool {
    element.width() == 8 || element.width() == 16 && element.storage().ty.is_signed()
}

/// Floats and 32-bit sums are quantized by `tfl.quantize`.
fn quantize(op: stablehlo::UniformQuantize, ir: &mut Ir) -> Rewrite {
    let (input, output) = (op.op().operand(ir, 0), op.op().result(ir));
    uniform(output, ir).filter(|&element| has_tflite_storage(element))?;
    require(input.ty(ir).element().is_float() || stored_in(32, input, ir).is_some())?;
    tfl::Quantize::build().operand(input).attr("qtype", output.ty(ir)).replace(op, ir)
}

/// `tfl.dequantize` makes `f32` only.
fn dequantize(op: stablehlo::UniformDequantize, ir: &mut Ir) -> Rewrite {
    let input = op.op().operand(ir, 0);
    uniform(input, ir).filter(|&element| has_tflite_storage(element) && op.op().result_type(ir).element().is_f32())?;
    tfl::Dequantize::build().operand(input).replace(op, ir)
}

/// A quantized constant is a `tfl.pseudo_qconst`.
fn constant(op: stablehlo::Constant, ir: &mut Ir) -> Rewrite {
    uniform(op.op().result(ir), ir)?;
    tfl::QConst::of(op.op().result_type(ir), op.op().attr(ir, "value")?).replace(op, ir)
}

/// A sum of activations is a `tfl.add`.
fn add(op: stablehlo::Add, ir: &mut Ir) -> Rewrite {
    let operands = op.op().operands(ir);
    require(operands.iter().all(|&operand| activation(operand, ir).is_some()))?;
    tfl::Add::build().operands(operands).attr(ACTIVATION, "NONE").replace(op, ir)
}
