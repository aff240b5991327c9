//! Turns StableHLO ops on quantized tensors into TensorFlow Lite's. Float ops, and those that have no counterpart, stay.

mod convolution;
mod layer;
mod movement;
mod products;

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo;
use relit_hlo_lowering::matchers::values::has_short_axes;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;
use relit_tflite_dialects::tfl::quantization::SameScales;

pub static PASS: Pass = pass!("uniform-quantized-stablehlo-to-tfl", "Lower quantized StableHLO ops to TFLite", run)
    .titled("UniformQuantizedStableHloToTflPass");

relit_ir::include_rules!("quantized/direct");

patterns! {
    static PATTERNS = [
        ..RULES,
        convolution::quantized,
        convolution::hybrid,
        convolution::max_pool,
        products::fully_connected,
        products::batch_matmul,
        products::hybrid,
        ..movement::PATTERNS,
    ];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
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

/// Whether the result of `op` is quantized, and its operands are as a `Target` with that result needs them.
fn has_scales_of<Target: OpKind>(op: impl View, ir: &Ir) -> bool {
    let op = op.op();
    let (Some(result), rule) = (uniform(op.result(ir), ir), Target::DEF.interfaces.get::<SameScales>()) else {
        return false;
    };
    let mut operands = op.operands(ir).iter().filter_map(|&operand| uniform(operand, ir));
    has_short_axes(op, ir) && operands.all(|operand| rule.is_none_or(|rule| rule.allows(operand, result)))
}

/// As [`uniform`], for `f32` numbers that are stored in `width` bits.
fn stored_in(width: u32, value: Value, ir: &Ir) -> Option<Quantized> {
    uniform(value, ir).filter(|element| element.width() == width && element.expressed() == Some(Type::f32()))
}

/// The type of most activations: bytes with one scale.
fn activation(value: Value, ir: &Ir) -> Option<Quantized> {
    stored_in(8, value, ir).filter(|element| element.is_per_tensor())
}

/// TFLite stores quantized activations in 8 bits, or in 16 with a sign.
fn has_tflite_storage(element: Quantized) -> bool {
    element.width() == 8 || element.width() == 16 && element.storage().ty.is_signed()
}
