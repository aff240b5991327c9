//! Removes StableHLO's optimization barriers, which the runtime has no op for.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::OptimizationBarrier;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tfl-cleanup-optimization-barrier", "Remove optimization barriers", run);

patterns! {
    static PATTERNS = [remove];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn remove(op: OptimizationBarrier, ir: &mut Ir) -> Rewrite {
    ir.replace(op, Vec::from(op.inputs(ir)))
}
