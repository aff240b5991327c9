//! Marks values with their parameters, by pairs of casts, and lowers the casts that are left in the end.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{Constant, Convolution, DotGeneral, UniformDequantize, UniformQuantize};
use relit_ir::verify::verify_shell;
use relit_layers::{DequantizeCast, QuantizeCast};
use relit_quantization::interfaces::{AffineCoefficient, Bias};
use relit_quantization::rules::{Stated, float_constant};
use relit_quantization::{Casts, Range, Scheme, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{CASTS, keeps_scales};
use relit_layers::marks::{self, Marker};
use relit_layers::{BIAS, Layer, Method, WEIGHTS, weights_axis};

patterns! {
    static LOWER_CASTS = [lower_quantize, store_constant, lower_dequantize];
}

patterns! {
    static TO_ARITH = [stablehlo_to_arith = |op: Constant, ir: &mut Ir| marks::to_arith(*op, op.value(ir), ir)];
}

patterns! {
    static FROM_ARITH = [from_arith];
}

/// Marks the values of a calibrated function. Activations get `width` bits.
pub fn add(function: Func, width: u32, per_channel: bool, ir: &mut Ir) -> Verdict {
    let marker = Marker { width, per_channel, keeps_scales, rules_of };
    marker.mark(function, &TO_ARITH, true, ir)?;
    (&marks::MERGE, &FROM_ARITH).apply_greedily(ir, function)?;
    function.walk::<tf::XlaCallModule>(ir).into_iter().for_each(|call| _ = center_weights(*call, ir));
    Ok(())
}

/// The right side of a `dot_general` can have no zero point, so an activation in that place is quantized anew.
fn center_weights(call: Op, ir: &mut Ir) -> Rewrite {
    require(Method::of(call, ir) == Method::StaticRange && call.operands(ir).len() == 2)?;
    Layer::of(call, ir)?.find::<DotGeneral>(ir)?;
    let ty = CASTS.source_type(call.operand(ir, WEIGHTS), ir).filter(|ty| ty.zero_points().any(|point| point != 0))?;
    let centered = Scheme::new(ty.width(), true).narrowed().per_tensor(ty.expressed()?, Range::of(ty)?.symmetric())?;
    CASTS.requantize_operand(ir, call, WEIGHTS, centered)
}

pub fn lower(function: Func, ir: &mut Ir) -> Verdict {
    marks::DROP_UNUSED.apply_greedily(ir, function)?;
    LOWER_CASTS.apply_greedily(ir, function)
}

fn rules_of(op: Op, ir: &Ir) -> Option<Stated> {
    let layer = Layer::of(op, ir)
        .filter(|layer| layer.name(ir).starts_with(Layer::PREFIX) && op.is::<tf::XlaCallModule>(ir))?;
    let name = layer.name(ir);
    let channel_axis = if name.contains("conv") {
        weights_axis(op, 0, ir).filter(|_| Method::of(op, ir) == Method::StaticRange).map(Some)
    } else if name.contains("dot_general") {
        Some(is_fully_connected(layer.find(ir)?, ir).then_some(1))
    } else {
        return None;
    };
    let has_bias = name.contains("with_bias") && op.operands(ir).len() > BIAS;
    let bias = has_bias.then(|| Bias { operand: BIAS, factors: vec![0, WEIGHTS], multiplier: 1.0 });
    let coefficient = channel_axis.map(|axis| AffineCoefficient { operand: WEIGHTS, quantized_dimension: axis });
    Some(Stated { keeps_scales: false, biases: bias.into_iter().collect(), coefficient })
}

/// Whether it multiplies one row or several with a matrix that has a column for each channel.
fn is_fully_connected(dot: DotGeneral, ir: &Ir) -> bool {
    let axes = dot.dot_dimension_numbers(ir);
    dot.lhs(ir).ty(ir).rank().is_some_and(|rank| rank <= 2 && axes.lhs_contracting_dimensions == [rank as i64 - 1])
        && dot.rhs(ir).ty(ir).rank() == Some(2)
        && axes.rhs_contracting_dimensions == [0]
        && axes.lhs_batching_dimensions.is_empty()
}

/// The constant weights of a layer whose activations stay floats get symmetric parameters.
pub fn mark_lone_weights(op: Op, ir: &mut Ir) -> Rewrite {
    require(op.is::<tf::XlaCallModule>(ir) && Method::of(op, ir) == Method::WeightOnly)?;
    let layer = Layer::of(op, ir);
    let weights = op.operands(ir).get(WEIGHTS).copied().filter(|weights| weights.has_one_use(ir))?;
    let values = float_constant(weights, ir).filter(|values| values.element_type().is_f32())?;
    let output_axis = match layer.and_then(|layer| layer.find::<Convolution>(ir)) {
        Some(convolution) => convolution.dimension_numbers(ir).kernel_output_feature_dimension as usize,
        None if layer.is_some_and(|layer| layer.find::<DotGeneral>(ir).is_none()) => return None,
        None => values.ty().rank()?.checked_sub(1)?,
    };
    let ty = Scheme::new(8, true).narrowed().for_weights(values, weights_axis(op, output_axis, ir), true)?;
    Casts::cursor_after(ir, weights);
    CASTS.mark(ir, weights, ty, None)
}

/// The result has StableHLO's constants, where it has them for the type.
fn from_arith(op: arith::Constant, ir: &mut Ir) -> Rewrite {
    to_stablehlo(*op, op.value(ir), ir)
}

fn to_stablehlo(op: Op, value: Attr, ir: &mut Ir) -> Rewrite {
    require((Constant::DEF.results[0].constraint.accepts)(op.result_type(ir)))?;
    Constant::of(value).replace(op, ir)
}

fn lower_quantize(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    lower_cast(*op, op.arg(ir), UniformQuantize::new, ir)
}

fn lower_dequantize(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    lower_cast(*op, op.arg(ir), UniformDequantize::new, ir)
}

/// Only the names differ, but StableHLO's casts take fewer types. So each is tried out first, outside the module.
fn lower_cast<B: Build>(op: Op, input: Value, new: fn(Value) -> B, ir: &mut Ir) -> Rewrite {
    let scratch = &mut Ir::new(ir.registry());
    let trial = new(scratch.placeholder(input.ty(ir))).result(op.result_type(ir)).detached(scratch);
    verify_shell(scratch, trial.op()).ok()?;
    new(input).replace(op, ir)
}

/// A constant is quantized now, rather than when the model runs.
fn store_constant(op: UniformQuantize, ir: &mut Ir) -> Rewrite {
    let stored = weights::quantize(op.operand(ir), Quantized::of(op.result_type(ir))?, false, ir)?;
    to_stablehlo(*op, stored.attr(), ir)
}
