//! Lowers composite ops to simpler ops of the same dialect, so that a backend has fewer to implement.
//! An op stays if its rule needs a rank, a size or a constant that is not known.

mod arrays;
mod blocks;
mod math;
mod nn;

pub use arrays::scatters_by_mask;
use relit_rewrite::prelude::*;

use crate::quantized;

patterns! {
    static FOR_ANY_ELEMENTS = [..quantized::PATTERNS, ..arrays::MOVES, blocks::batch_to_space];
}

patterns! {
    static FOR_NUMBERS = [..math::PATTERNS, ..nn::PATTERNS, ..arrays::PATTERNS, ..blocks::PATTERNS];
}

/// All the lowerings.
pub fn patterns() -> impl Rewriter {
    (&FOR_ANY_ELEMENTS, FOR_NUMBERS.only_where(has_only_numbers))
}

/// Strings, variants, references and quantized numbers cannot be computed with.
fn has_only_numbers(op: Op, ir: &Ir) -> bool {
    op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).element().as_element().is_some())
}
