//! Replaces each `tf_framework.assert` with a branch to a block that reports the error and returns null buffers.

use relit_codegen_dialects::tf_framework::{Assert, NullMemref, ReportError};
use relit_core_dialects::cf::{CondBr, Target};
use relit_core_dialects::func::{Func, Return};
use relit_core_dialects::ub;
use relit_rewrite::conversion::not_legalized;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("rewrite-tf-framework-assert", "Replace the framework's assertions with early returns", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let assertions = function.walk::<Assert>(ir);
    if let Some(nested) = assertions.iter().find(|op| op.parent(ir) != Some(*function)) {
        return Err(not_legalized(
            **nested,
            ir,
            ": it cannot return from inside a region; run --convert-scf-to-cf first",
        ));
    }
    let failures: Vec<Block> = assertions.iter().map(|&op| add_failure(op, function, ir)).collect();
    // Going backwards, splitting a block at an op moves only what lies between it and the next such op.
    for (op, failure) in assertions.into_iter().zip(failures).rev() {
        let Some(before) = op.block(ir) else { continue };
        let rest = ir.split_block(*op);
        let branch = CondBr::to(op.arg(ir), &Target::new(rest, []), &Target::new(failure, [])).at(op.location(ir));
        ir.at(Place::End(before), |ir| branch.insert(ir));
        ir.erase(op);
    }
    Ok(())
}

/// The runtime looks at no result of a kernel that has reported an error.
fn add_failure(op: Assert, function: Func, ir: &mut Ir) -> Block {
    let block = ir.add_block(function.body(ir), &[]);
    ir.set_cursor(Place::End(block));
    ir.set_cursor_location(op.location(ir));
    ReportError::new(op.ctx(ir)).error_code(op.error_code(ir)).msg(op.msg(ir)).insert(ir);
    let outputs = function.function().outputs(ir);
    let nothing = |&ty: &Type| {
        if ty.is_memref() { NullMemref::new().result(ty).value(ir) } else { ub::Poison::new().result(ty).value(ir) }
    };
    Return::new(outputs.iter().map(nothing).collect::<Vec<_>>()).insert(ir);
    block
}
