//! The passes that make quantized StableHLO.

pub mod bfloat16;
pub mod calls;
pub mod compose_types;
pub mod composites;
pub mod half_weights;
pub mod integer_sums;
pub mod layout;
pub mod lift;
pub mod merge_dequantize;
pub mod remove_sharding;
pub mod skip_requantization;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &bfloat16::IN_ARTIFACTS,
    &bfloat16::IN_FUNCTIONS,
    &calls::restore_names::PASS,
    &calls::unwrap::PASS,
    &calls::wrap::PASS,
    &compose_types::PASS,
    &composites::PASS,
    &composites::steps::CALL,
    &composites::steps::FINISH,
    &composites::steps::MARK_WEIGHTS,
    &composites::steps::PREPARE,
    &composites::steps::QUANTIZE,
    &half_weights::PASS,
    &integer_sums::PASS,
    &layout::PIPELINE,
    &layout::convolution_to_nhwc::PASS,
    &layout::defer_transposes::PASS,
    &layout::fold_transposes::PASS,
    &lift::PASS,
    &lift::WITH_SPECS,
    &lift::model::PASS,
    &lift::tidy::PASS,
    &merge_dequantize::PASS,
    &remove_sharding::PASS,
    &skip_requantization::PASS,
];

/// How often each symbol is named in a module.
fn reference_counts(module: Module, ir: &Ir) -> Map<Name, usize> {
    let mut counts = Map::new();
    for op in module.walk::<Op>(ir) {
        op.for_each_symbol_ref(ir, &mut |symbol| {
            symbol.as_symbol().into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
        });
    }
    counts
}
