//! Shows NumPy's broadcasting of the operands of each `hlo_test_broadcast.numpy_broadcast`, as those of a custom call.

use relit_core_dialects::func::Func;
use relit_hlo::broadcast::{common_extents, to_extents};
use relit_hlo::stablehlo::CustomCall;
use relit_ir::Severity;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("hlo-test-broadcast", "Show how operands broadcast, for tests", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if op.name(ir) != "hlo_test_broadcast.numpy_broadcast" {
            continue;
        }
        let operands = op.operands(ir).to_vec();
        match common_extents(&ir.types_of(&operands)) {
            Ok(common) => {
                ir.cursor_before(op);
                let all: Vec<_> = operands.iter().map(|&operand| to_extents(ir, operand, &common, &operands)).collect();
                CustomCall::new(all).call_target_name("numpy_broadcasted").replace(op, ir);
            }
            Err(problem) => ir.report(Diagnostic::new(Severity::Warning, op.location(ir), problem)),
        }
    }
    Ok(())
}
