//! Erases each claim such as `hlo_test_speculatability.is_speculatable` that holds for the op that made its operand,
//! and that op with it.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("hlo-test-speculatability", "Erase true claims about speculation, for tests", run);

patterns! {
    static PATTERNS = [true_claim];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&PATTERNS).apply_greedily(ir, function)
}

fn true_claim(claim: Op, ir: &mut Ir) -> Rewrite {
    let claimed = claim.name(ir).strip_prefix("hlo_test_speculatability.")?;
    let op = claim.operands(ir).first()?.defining_op(ir)?;
    let truth = match (op.is_speculatable(ir), op.has(ir, Flags::RECURSIVELY_SPECULATABLE)) {
        (false, _) => "is_not_speculatable",
        (true, false) => "is_speculatable",
        (true, true) => "is_recursively_speculatable",
    };
    require(claimed == truth && claim.is_unused(ir))?;
    ir.erase(claim);
    if op.is_unused(ir) {
        ir.erase(op);
    }
    Some(())
}
