//! Checks that only what XLA compiles is left.

use relit_hlo::mhlo;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tfxla-verify-legalization", "Report the ops that XLA would not take", run);

options! {
    pub struct Options {
        /// Refuse chlo too
        legalize_chlo: bool = true,
    }
}

fn run(function: relit_core_dialects::func::Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let ops = function.walk::<Op>(ir);
    let is_legal = |op: Op| match op.dialect_name(ir) {
        "mhlo" | "stablehlo" | "func" | "arith" | "shape" | "tensor" => true,
        dialect => dialect == "chlo" && !cx.legalize_chlo,
    };
    let report = |op: Op, message: String| Diagnostic::error(op.location(ir), message);
    let foreign = ops.iter().filter(|&&op| !is_legal(op));
    Diagnostic::all(foreign.map(|&op| Err(report(op, format!("Could not legalize op: {}", op.name(ir))))))?;

    // XLA knows the size of each buffer, or a bound on it.
    let is_unbounded =
        |op: &&Op| op.is::<mhlo::DynamicIota>(ir) && !relit_hlo::broadcast::is_bounded(op.result_type(ir));
    ops.iter().find(is_unbounded).map_or(Ok(()), |&op| {
        Err(report(op, format!("Node `{}` must have compile-time constant sizes, or bounds on them", op.name(ir))))
    })
}
