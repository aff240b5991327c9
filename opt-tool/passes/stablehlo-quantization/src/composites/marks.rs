//! Marks values with their parameters, by pairs of casts, and lowers the casts that are left in the end.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{Constant, Convolution, DotGeneral, UniformDequantize, UniformQuantize};
use relit_ir::verify::verify_shell;
use relit_quantization::interfaces::{AffineCoefficient, Bias};
use relit_quantization::rules::{Stated, float_constant};
use relit_quantization::{Casts, Propagation, Scheme, VOLATILE, statistics, weights};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::quantization::{DequantizeCast, QuantizeCast};

use super::method::{BIAS, Composite, Method, WEIGHTS, weights_axis};
use super::{CASTS, keeps_scales};

patterns! {
    static BEFORE_PROPAGATION = [
        statistics_to_casts = |op: Op, ir: &mut Ir| statistics::to_casts(op, CASTS, Scheme::new(8, true), ir),
        tf_to_arith = |op: tf::Const, ir: &mut Ir| to_arith(*op, op.value(ir), ir),
        stablehlo_to_arith = |op: Constant, ir: &mut Ir| to_arith(*op, op.value(ir), ir),
    ];
}

patterns! {
    static AFTER_PROPAGATION = [merge_casts, from_arith];
}

patterns! {
    static DROP_MARKS = [drop_unused_mark];
}

patterns! {
    static LOWER_CASTS = [lower_quantize, store_constant, lower_dequantize];
}

pub fn add(function: Func, per_channel: bool, ir: &mut Ir) -> Verdict {
    let bytes = Scheme::new(8, true);
    for op in function.walk::<Op>(ir) {
        mark_lone_weights(op, bytes, ir);
    }
    statistics::remove_redundant(function.function(), CASTS, keeps_scales, ir);
    BEFORE_PROPAGATION.apply_greedily(ir, function)?;
    let stated = function.walk::<Op>(ir).into_iter().filter_map(|op| Some((op, rules_of(op, ir)?))).collect();
    let propagation = Propagation {
        casts: CASTS,
        constant: arith::Constant::DEF,
        activations: bytes,
        per_channel,
        infers_ranges: true,
        is_calibrated: true,
        trusts_casts: false,
        never_rescales: false,
    };
    propagation.run(function.function(), Some(stated), ir);
    AFTER_PROPAGATION.apply_greedily(ir, function)
}

pub fn lower(function: Func, ir: &mut Ir) -> Verdict {
    DROP_MARKS.apply_greedily(ir, function)?;
    LOWER_CASTS.apply_greedily(ir, function)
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
    let axes = dot.dot_dimension_numbers(ir);
    dot.lhs(ir).ty(ir).rank().is_some_and(|rank| rank <= 2 && axes.lhs_contracting_dimensions == [rank as i64 - 1])
        && dot.rhs(ir).ty(ir).rank() == Some(2)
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
fn to_arith(op: Op, value: Attr, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    require(
        value.ty() == Some(ty) && (value.as_dense().is_some() || ty.element().is_float() || ty.element().is_integer()),
    )?;
    arith::Constant::of(value).replace(op, ir)
}

/// The result has StableHLO's constants, where it has them for the type.
fn from_arith(op: arith::Constant, ir: &mut Ir) -> Rewrite {
    to_stablehlo(*op, op.value(ir), ir)
}

fn to_stablehlo(op: Op, value: Attr, ir: &mut Ir) -> Rewrite {
    require((Constant::DEF.results[0].constraint.accepts)(op.result_type(ir)))?;
    Constant::of(value).replace(op, ir)
}

/// A value that is quantized twice is quantized once, from its floats, unless the first cast is the model's own.
fn merge_casts(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    let first = volatile_cast(op.arg(ir), ir)?;
    QuantizeCast::new(first.arg(ir)).annotate(VOLATILE, Attr::unit()).replace(op, ir)
}

fn volatile_cast(value: Value, ir: &Ir) -> Option<QuantizeCast> {
    ir.producer::<QuantizeCast>(value).filter(|cast| cast.has_attr(ir, VOLATILE))
}

/// Float ops skip a mark that the model did not have.
fn drop_unused_mark(op: DequantizeCast, ir: &mut Ir) -> Rewrite {
    let source = volatile_cast(op.arg(ir), ir)?.arg(ir);
    if Quantized::of(source.ty(ir)).is_none() {
        return ir.replace(op, [source]);
    }
    op.set_arg(ir, source);
    Some(())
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
