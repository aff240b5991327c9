//! Numbers the ops of each function, and remarks on which must come directly before and after each.

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-test-side-effect-analysis", "Remark on the order that side effects impose", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let effects = SideEffects::new(ir, module);
    for function in module.walk::<Function>(ir) {
        let ops = function.walk::<Op>(ir);
        let numbers: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
        let list = |ops: &[Op]| ops.iter().map(|op| numbers[op].to_string()).collect::<Vec<_>>().join(",");
        for &op in &ops {
            let remark = |text| ir.report(op.diagnostic(ir, Severity::Remark, text));
            remark(format!("ID: {}", numbers[&op]));
            for (label, others) in [("Predecessors", effects.predecessors(op)), ("Successors", effects.successors(op))]
            {
                if !others.is_empty() {
                    remark(format!("{label}: {{{}}}", list(others)));
                }
            }
            if let Some(block) =
                op.block(ir).filter(|_| op.has(ir, Flags::RETURN_LIKE) && op.parent(ir) == Some(*function))
            {
                remark(format!("Sinks: {{{}}}", list(&effects.sinks(ir, block))));
            }
        }
    }
    Ok(())
}
