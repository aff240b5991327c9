//! Says on each `tf.VarHandleOp` whether the session has a value for its variable.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::VarHandleOp;

use super::Session;

pub static PASS: Pass = pass!(
    "tf-saved-model-mark-initialized-variables-test",
    "Mark the variables that the sample session has initialized",
    run
);
pub static WITHOUT_SESSION: Pass = pass!(
    "tf-saved-model-mark-initialized-variables-invalid-session-test",
    "Mark initialized variables with no session, which can tell of none",
    run_without_session
);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    mark(module, Some(&Session::sample()), ir)
}

fn run_without_session(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    mark(module, None, ir)
}

fn mark(module: Module, session: Option<&Session>, ir: &mut Ir) -> Verdict {
    let Some(session) = session else { return Ok(()) };
    for handle in module.walk::<VarHandleOp>(ir) {
        ir.set_attr(handle, "_is_initialized", session.value(handle.shared_name(ir)).is_some());
    }
    Ok(())
}
