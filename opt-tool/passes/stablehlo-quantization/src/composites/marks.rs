//! Marks values with their parameters, by pairs of casts, and lowers the casts that are left in the end.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{Constant, Convolution, DotGeneral, UniformDequantize, UniformQuantize};
use relit_quantization::rules::{Stated, float_constant};
use relit_quantization::{Casts, Propagation, Scheme, VOLATILE, statistics, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::quantization::{DequantizeCast, QuantizeCast};
use relit_tflite_dialects::tfl::quantization::{AffineCoefficient, Bias};

use super::method::{BIAS, Composite, Method, WEIGHTS, weights_axis};
use super::{CASTS, keeps_scales};
use crate::replace_if_valid;

pub fn add(function: Func, per_channel: bool, ir: &mut Ir) {
    let bytes = Scheme::new(8, true);
    for op in function.walk::<Op>(ir) {
        mark_lone_weights(op, bytes, ir);
    }
    statistics::remove_redundant(*function, CASTS, keeps_scales, ir);
    Patterns::new()
        .with(|op: Op, ir| statistics::to_casts(op, CASTS, bytes, ir))
        .with(|op: tf::Const, ir| to_arith(*op, ir))
        .with(|op: Constant, ir| to_arith(*op, ir))
        .apply_greedily(ir, function);
    let stated = function.walk::<Op>(ir).into_iter().filter_map(|op| Some((op, rules_of(op, ir)?))).collect();
    let propagation = Propagation {
        casts: CASTS,
        activations: bytes,
        per_channel,
        infers_ranges: true,
        trusts_casts: false,
        never_rescales: false,
    };
    propagation.run(function.function(), Some(stated), ir);
    Patterns::new().with(merge_casts).with(from_arith).apply_greedily(ir, function);
}

pub fn lower(function: Func, ir: &mut Ir) {
    Patterns::new().with(drop_unused_mark).apply_greedily(ir, function);
    Patterns::new().with(lower_quantize).with(store_constant).with(lower_dequantize).apply_greedily(ir, function);
}

fn rules_of(op: Op, ir: &Ir) -> Option<Stated> {
    if keeps_scales(op, ir) {
        return Some(Stated { keeps_scales: true, ..Stated::default() });
    }
    let layer = Composite::of(op, ir).filter(|layer| layer.name(ir).starts_with("composite_"))?;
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
    let (axes, rank) = (dot.dot_dimension_numbers(ir), |index| dot.operand(ir, index).ty(ir).rank());
    rank(0).is_some_and(|rank| rank <= 2 && axes.lhs_contracting_dimensions == [rank as i64 - 1])
        && rank(1) == Some(2)
        && axes.rhs_contracting_dimensions == [0]
        && axes.lhs_batching_dimensions.is_empty()
}

/// The constant weights of a layer whose activations stay floats get symmetric parameters.
fn mark_lone_weights(op: Op, bytes: Scheme, ir: &mut Ir) -> Rewrite {
    require(op.is::<tf::XlaCallModule>(ir) && Method::of(op, ir) == Method::WeightOnly)?;
    let layer = Composite::of(op, ir);
    let weights = op.operands(ir).get(WEIGHTS).copied().filter(|weights| weights.has_one_use(ir))?;
    let values = float_constant(weights, ir)?;
    let output_axis = match layer.and_then(|layer| layer.find::<Convolution>(ir)) {
        Some(convolution) => convolution.dimension_numbers(ir).kernel_output_feature_dimension as usize,
        None if layer.is_some_and(|layer| layer.find::<DotGeneral>(ir).is_none()) => return None,
        None => values.ty().rank()?.checked_sub(1)?,
    };
    let ty = bytes.narrowed().for_weights(values, weights_axis(op, output_axis, ir), true)?;
    Casts::cursor_after(ir, weights);
    CASTS.mark(ir, weights, ty, None)
}

/// Propagation measures the constants of `arith`.
fn to_arith(op: Op, ir: &mut Ir) -> Rewrite {
    let element = op.result_type(ir).element();
    let holds_numbers = |value: &Attr| value.as_dense().is_some() || element.is_float() || element.is_integer();
    let value = op.attr(ir, "value").filter(|value| value.ty() == Some(op.result_type(ir)) && holds_numbers(value))?;
    arith::Constant::build().attr("value", value).replace(op, ir)
}

/// The result has StableHLO's constants, where it has them for the type.
fn from_arith(op: arith::Constant, ir: &mut Ir) -> Rewrite {
    replace_if_valid(*op, Constant::build().attr("value", op.attr(ir, "value")?), ir)
}

/// A value that is quantized twice is quantized once, from its floats, unless the first cast is the model's own.
fn merge_casts(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    let first = ir.producer::<QuantizeCast>(op.operand(ir, 0)).filter(|first| first.has_attr(ir, VOLATILE))?;
    QuantizeCast::build().operand(first.operand(ir, 0)).attr(VOLATILE, Attr::unit()).replace(op, ir)
}

/// Float ops skip a mark that the model did not have.
fn drop_unused_mark(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    let cast = ir.producer::<QuantizeCast>(op.operand(ir, 0)).filter(|cast| cast.has_attr(ir, VOLATILE))?;
    let source = cast.operand(ir, 0);
    if Quantized::of(source.ty(ir)).is_none() {
        return ir.replace(op, [source]);
    }
    ir.set_operand(op, 0, source);
    Some(())
}

/// Only the names differ.
fn lower_quantize(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    replace_if_valid(*op, UniformQuantize::build().operand(op.operand(ir, 0)), ir)
}

/// A constant is quantized now, rather than when the model runs.
fn store_constant(op: UniformQuantize, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let stored = weights::quantize(op.operand(ir, 0), Quantized::of(op.result_type(ir))?, false, ir)?;
    replace_if_valid(op, Constant::build().attr("value", stored), ir)
}

/// Only the names differ.
fn lower_dequantize(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    replace_if_valid(*op, UniformDequantize::build().operand(op.operand(ir, 0)), ir)
}
