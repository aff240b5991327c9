//! Drops the notes on how a value is spread over devices, which would part a layer from its bias.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::CustomCall;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-stablehlo-remove-sharding-custom-call", "Remove the custom calls of @Sharding", run);

patterns! {
    static PATTERNS = [remove];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn remove(op: CustomCall, ir: &mut Ir) -> Rewrite {
    require(op.call_target_name(ir) == "Sharding" && op.operand_types(ir) == op.result_types(ir))?;
    let operands = op.operands(ir).to_vec();
    ir.replace(op, operands)
}
