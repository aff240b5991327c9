//! Lowers the ops of `mhlo` and `stablehlo` that kernels are made of to `linalg.generic` on tensors.
//!
//! This crate may depend on `ir`, `rewrite`, and the core, HLO and codegen dialects.

mod loops;
mod movement;
mod scalars;
mod twin_ops;

use relit_core_dialects::func::Func;
use relit_hlo::{mhlo, stablehlo};
use relit_rewrite::conversion::Conversion;
use relit_rewrite::prelude::*;

pub static PASSES: &[&AnyPass] = &[&PASS];

static PASS: Pass = pass!("hlo-legalize-to-linalg", "Lower elementwise ops, broadcasts and reductions to linalg", run);

patterns! {
    static PATTERNS = [..loops::PATTERNS, ..movement::PATTERNS];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_plain = |ty: &Type| ty.is_ranked_tensor() && ty.encoding().is_none() && ty.element().def().is_none();
    let has_other_types = |op: &Op| ![op.operand_types(ir), op.result_types(ir)].concat().iter().all(is_plain);
    if let Some(op) = function.walk_preorder(ir).into_iter().filter(|&op| is_hlo(op, ir)).find(has_other_types) {
        return Err(op.error(ir, "can be lowered to linalg only on ranked tensors of numbers, without bounds"));
    }
    // The casts that stay are those of unsigned elements.
    Conversion::new(|op, ir| (!is_hlo(op, ir)).into()).apply_leaving_gaps(ir, function, &PATTERNS).map(drop)
}

fn is_hlo(op: Op, ir: &Ir) -> bool {
    [Some(&mhlo::DIALECT), Some(&stablehlo::DIALECT)].contains(&op.def(ir).dialect)
}
