//! Shows, in a remark on each op of a function, the cost that the lowering to TFRT would give it.

use relit_core_dialects::func::Func;
use relit_ir::Severity;
use relit_rewrite::prelude::*;

use crate::cost::Costs;

pub static PASS: Pass = pass!("tfrt-test-cost-analysis", "Show the estimated cost of each op in a remark", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let costs = Costs::of(function.function(), ir);
    for op in function.children(ir) {
        ir.report(Diagnostic::new(Severity::Remark, op.location(ir), format!("Cost: {}", costs.get(op, ir))));
    }
    Ok(())
}
