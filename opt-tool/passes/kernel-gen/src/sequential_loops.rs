//! Replaces each `scf.parallel` with nested `scf.for` loops, which carry its reductions.

use relit_core_dialects::func::Func;
use relit_core_dialects::scf::Parallel;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("parallel-loops-to-sequential", "Replace parallel loops with nests of sequential ones", run);

patterns! {
    static PATTERNS = [Parallel::serialize];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)
}
