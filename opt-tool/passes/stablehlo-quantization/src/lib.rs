//! The passes that make quantized StableHLO.

pub mod compose_types;
pub mod composites;
pub mod convolution_to_nhwc;
pub mod merge_dequantize;
pub mod skip_requantization;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &compose_types::PASS,
    &composites::PASS,
    &convolution_to_nhwc::PASS,
    &merge_dequantize::PASS,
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
