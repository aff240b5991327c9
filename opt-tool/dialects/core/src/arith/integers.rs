//! Folding integer arithmetic.

use relit_ir::Int;
use relit_rewrite::prelude::*;

/// Whether dividing by `divisor` is always defined: its range holds neither 0 nor, if `signed`, -1.
pub(super) fn is_safe_divisor(divisor: Value, ir: &Ir, signed: bool) -> bool {
    let Some(constant) = divisor.constant(ir) else { return false };
    let all = |test: fn(&Int) -> bool| match constant.as_dense() {
        Some(dense) => (0..if dense.is_splat() { 1 } else { dense.len() }).all(|at| test(&dense.int(at))),
        None => constant.as_int().is_some_and(test),
    };
    if signed {
        all(|x| !x.is_zero() && !x.is_negative()) || all(|x| x.is_negative() && !x.is_all_ones())
    } else {
        all(|x| !x.is_zero())
    }
}
