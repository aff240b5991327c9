//! Marks values with their parameters: all of them for a static range, and otherwise the weights alone.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_layers::marks::{self, Marker};
use relit_layers::{BIAS, CASTS, DequantizeCast, QuantizeCast, Stats, TRAIT, WEIGHTS, callee_name};
use relit_quantization::interfaces::{AffineCoefficient, Bias};
use relit_quantization::rules::{Stated, float_constant};
use relit_quantization::{Casts, Scheme, with_signedness};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::kinds::Kind;

pub static ALL: Pass<Options> = pass!("quant-prepare-quantize", "Mark values with their scales and zero points", all);
pub static WEIGHTS_ONLY: Pass<WeightOptions> =
    pass!("quant-prepare-quantize-drq", "Mark the weights of layers with their scales", weights_only);

options! {
    pub struct Options {
        /// The model has statistics from calibration
        post_training_quantize: bool,
        /// A scale for each channel
        per_channel as "enable-per-channel-quantization": bool,
    }
}

options! {
    pub struct WeightOptions {
        /// A scale for each channel
        per_channel as "enable-per-channel-quantization": bool,
    }
}

patterns! {
    static TO_SIGNED = [to_signed];
}

patterns! {
    static DROP_STATISTICS = [drop_statistics = |op: Stats, ir: &mut Ir| ir.replace(op, [op.arg(ir)])];
}

fn all(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    mark_all(function, cx.post_training_quantize, cx.per_channel, ir)
}

fn weights_only(module: Module, ir: &mut Ir, cx: &PassContext<WeightOptions>) -> Verdict {
    module.walk(ir).into_iter().try_for_each(|function| mark_weights(function, |_| true, cx.per_channel, ir))
}

pub fn mark_all(function: Func, is_calibrated: bool, per_channel: bool, ir: &mut Ir) -> Verdict {
    let has_marks = is_calibrated || !function.walk::<QuantizeCast>(ir).is_empty();
    let marker = Marker { width: 8, per_channel, keeps_scales, rules_of };
    marker.mark(function, &TO_SIGNED, has_marks, ir)?;
    marks::MERGE.apply_greedily(ir, function)
}

/// Whether the op only moves or picks elements. An average of marked values lies in their range too.
pub fn keeps_scales(op: Op, ir: &Ir) -> bool {
    let shaping = [tf::ExpandDims::DEF, tf::Reshape::DEF, tf::Squeeze::DEF, tf::Transpose::DEF, tf::PadV2::DEF];
    let joining = [tf::Concat::DEF, tf::ConcatV2::DEF, tf::Select::DEF, tf::SelectV2::DEF, tf::MaxPool::DEF];
    let passing =
        [tf::Identity::DEF, tf::IdentityN::DEF, tf::Rank::DEF, tf::Shape::DEF, tf::ShapeN::DEF, tf::Size::DEF];
    match op.cast::<tf::AvgPool>(ir) {
        Some(pool) => follows_mark(pool.value(ir), ir),
        None => shaping.iter().chain(&joining).chain(&passing).any(|&def| def == op.def(ir)),
    }
}

/// Whether `value` has its parameters from the ops before it. Those of an average must not reach back to its operand.
fn follows_mark(value: Value, ir: &Ir) -> bool {
    const FURTHEST: usize = 16;
    let moved_from = |value: &Value| {
        let op = value.defining_op(ir).filter(|&op| op.is::<tf::AvgPool>(ir) || keeps_scales(op, ir))?;
        op.operands(ir).iter().copied().find(|operand| operand.ty(ir).element().is_float())
    };
    let is_marked = |value: Value| CASTS.source(value, ir).is_some() || CASTS.stats_before(value, ir).is_some();
    std::iter::successors(Some(value), moved_from).take(FURTHEST).any(is_marked)
}

/// The kind of layer that `call` says it calls.
pub fn kind_of(call: Op, ir: &Ir) -> Option<&'static Kind> {
    Kind::named(&callee_name(call, ir).filter(|_| call.is::<tf::PartitionedCall>(ir))?)
}

fn rules_of(call: Op, ir: &Ir) -> Option<Stated> {
    let kind = kind_of(call, ir)?;
    let weights = call.operands(ir).get(kind.weights())?.ty(ir);
    let has_bias = callee_name(call, ir)?.contains("_bias") && call.operands(ir).len() > BIAS;
    let bias = has_bias.then(|| Bias { operand: BIAS, factors: vec![0, WEIGHTS], multiplier: 1.0 });
    let coefficient = AffineCoefficient { operand: kind.weights(), quantized_dimension: kind.scales_axis(weights) };
    Some(Stated { keeps_scales: false, biases: bias.into_iter().collect(), coefficient: Some(coefficient) })
}

/// The library works on signed bytes, which can hold the same numbers.
fn to_signed(op: QuantizeCast, ir: &mut Ir) -> Rewrite {
    let (ty, result) = (op.result_type(ir), op.result(ir));
    let signed = with_signedness(Quantized::of(ty).filter(|ty| !ty.is_signed())?, true)?;
    require(result.users(ir).all(|user| user.is::<DequantizeCast>(ir)))?;
    ir.set_type(result, ty.with_element(signed.ty()));
    Some(())
}

/// Gives symmetric parameters to the constant weights of the layers whose kind is `wanted`.
pub fn mark_weights(function: Func, wanted: fn(&Kind) -> bool, per_channel: bool, ir: &mut Ir) -> Verdict {
    (&marks::TF_TO_ARITH, &DROP_STATISTICS).apply_greedily(ir, function)?;
    let mut marked: Map<(Value, Option<usize>), Option<Value>> = Map::new();
    for call in function.walk::<Op>(ir) {
        let Some(kind) = kind_of(call, ir).filter(|&kind| wanted(kind) && call.has_attr(ir, TRAIT)) else { continue };
        let Some(&weights) = call.operands(ir).get(kind.weights()) else { continue };
        let axis = kind.scales_axis(weights.ty(ir)).filter(|_| per_channel);
        if let Some(mark) = *marked.entry((weights, axis)).or_insert_with(|| mark(weights, axis, ir)) {
            ir.set_operand(call, kind.weights(), mark);
        }
    }
    Ok(())
}

fn mark(weights: Value, axis: Option<usize>, ir: &mut Ir) -> Option<Value> {
    let values = float_constant(weights, ir).filter(|values| values.element_type().is_f32())?;
    let ty = Scheme::new(8, true).narrowed().for_weights(values, axis, true)?;
    Casts::cursor_after(ir, weights);
    Some(CASTS.round_trip(ir, weights, ty, None))
}
