//! What `--verify-results` allows the passes that quantize.

use relit_core_dialects::quant::Quantized;
use relit_ir::{Ir, Op, Value};
use relit_layers::{BIAS, CASTS, TRAIT};
use relit_quantization::{Range, statistics};
use relit_rewrite::pass::PassDef;
use relit_stablehlo_quantization_passes::composites;
use relit_tf_quantization_passes::{quantize, weights};
use relit_validate::Rounding;

/// Whether `pass` may turn marks and statistics into plain integers, or drop them.
pub fn quantizes(pass: &PassDef) -> bool {
    let passes: [&PassDef; 10] = [
        &composites::PASS,
        &composites::steps::FINISH,
        &composites::steps::PREPARE,
        &composites::steps::QUANTIZE,
        &quantize::PASS,
        &quantize::apply::FINISH,
        &quantize::apply::PASS,
        &quantize::marks::ALL,
        &relit_lite_hlo_passes::quantize_weights::PASS,
        &weights::store::PASS,
    ];
    passes.iter().any(|it| it.name == pass.name)
}

/// A value gets the range that its statistics or its mark give. Without one, weights and the inputs of a layer get
/// their own.
pub fn of(value: Value, ir: &Ir) -> Option<Rounding> {
    let given = |user| match CASTS.stats(user, ir) {
        Some(stats) => statistics::layer_range(stats, ir),
        None if CASTS.is_quantize(user, ir) => Range::of(Quantized::of(user.result_type(ir))?),
        None => None,
    };
    if let Some(Range { min, max }) = value.users(ir).find_map(given) {
        return Some(Rounding::Within([min, max]));
    }
    let is_table = |user: Op| user.has_attr(ir, TRAIT) && user.operands(ir).iter().take(BIAS).any(|&it| it == value);
    let is_weights = value.constant(ir).is_some() && (value.ty(ir).rank() > Some(1) || value.users(ir).any(is_table));
    let is_unmarked =
        || value.constant(ir).is_none() && CASTS.stats_before(value, ir).is_none() && CASTS.source(value, ir).is_none();
    let is_input = value.users(ir).any(|user| user.has_attr(ir, TRAIT)) && is_unmarked();
    (is_weights || is_input).then_some(Rounding::Measured)
}
