//! Makes fewer and larger ops of `mhlo`'s products, pads, slices and reshapes.

mod movement;
mod products;

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("mhlo-optimize", "Merge mhlo's products, pads, slices and reshapes", run);

patterns! {
    static PATTERNS = [..movement::PATTERNS, ..products::PATTERNS];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// The static shape of a value whose axes may be renumbered, which they may not if one has scales of its own.
fn movable_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    require(Quantized::of(value.ty(ir)).is_none_or(|element| element.is_per_tensor()))?;
    value.ty(ir).static_shape()
}
