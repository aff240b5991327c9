//! Fuses and simplifies the ops of a float model. The rule files beside this one say how, by theme.

mod activations;
mod algebra;
mod layers;
mod shapes;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tfl-optimize", "Fuse and simplify the ops of a float model", run);

options! {
    pub struct Options {
        /// Canonicalize too
        enable_canonicalization: bool = true,
    }
}

patterns! {
    static PATTERNS = [..layers::RULES, ..activations::RULES, ..algebra::RULES, ..shapes::RULES];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    (&PATTERNS, cx.enable_canonicalization.then_some(Canonicalization::ALL)).apply_greedily(ir, function)
}
