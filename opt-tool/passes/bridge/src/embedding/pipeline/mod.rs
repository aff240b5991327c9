//! Overlaps the steps of a training loop with embeddings: while the core works on one step, the embedding cores update
//! their tables for the step before and look up the next. The marks ask for this, and accept that a lookup sees the
//! tables as they were one step earlier, and that the loop must run at least twice.

mod schedule;

use relit_analysis::Origins;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUReplicatedInput};
use relit_tensorflow_dialects::tf_type;

use super::stages::{PHASE, Step};
use crate::marks;

pub static PASS: Pass = pass!("tf-embedding-pipelining", "Overlap the steps of a loop with embeddings", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // A summary would be written under the number of another step.
    let forbids_overlap = |op: Op| {
        op.is::<tf::WriteSummary>(ir) || marks::text(op, PHASE, ir).is_some_and(|it| it.ends_with("_sequential"))
    };
    if module.walk(ir).into_iter().any(forbids_overlap) {
        return Ok(());
    }
    let Some(mut step) = Step::find(module, ir)? else { return Ok(()) };
    let repeat = step.only_loop(module, ir)?;
    let repeat = repeat.ok_or_else(|| step.function.error(ir, "unable to find while body user."))?;
    bypass_returned_handles(step.function, ir);
    check_variables(&step, ir)?;
    let parts = step.cut(module, ir)?;
    schedule::replace(repeat, &step, &parts, module, ir)?;
    ir.erase(step.function);
    Ok(())
}

/// Where a call only hands back a variable of the loop, its users take that variable itself.
fn bypass_returned_handles(body: Function, ir: &mut Ir) {
    let mut origins = Origins::default();
    let calls = body.children(ir).filter(|op| op.callee_ref(ir).is_some());
    for handle in calls.flat_map(|call| call.results(ir)).copied().collect::<Vec<_>>() {
        let origin = origins.of(ir, handle);
        if tf_type::is_resource(handle.ty(ir))
            && origin.argument_of(ir).is_some()
            && tf::can_stand_for(ir, handle, origin)
        {
            ir.replace_all_uses(handle, origin);
        }
    }
}

/// Steps that overlap share one handle of each variable, for all replicas.
fn check_variables(step: &Step, ir: &Ir) -> Verdict {
    let mut origins = Origins::default();
    for (&arg, &returned) in step.function.args(ir).iter().zip(step.returned(ir)) {
        if !tf_type::is_resource(arg.ty(ir)) {
            continue;
        }
        ensure!(
            step.function,
            ir,
            origins.of(ir, returned) == arg,
            "must return the variable in argument {}",
            arg.index(ir)
        );
        for (count, input) in arg.users(ir).filter_map(|user| user.cast::<TPUReplicatedInput>(ir)).enumerate() {
            ensure!(input, ir, input.is_packed(ir), "unexpected variable input, not packed");
            ensure!(input, ir, count == 0, "unexpected multiple TPUReplicatedInputOp for single argument");
        }
    }
    Ok(())
}
