//! Replaces each variable that only a session initializer writes with the value that the session has for it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{AssignVariableOp, VarHandleOp};
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

use super::Session;
use crate::resources::freezing::{self, Handles, INPUT_SHAPES};
use crate::resources::variable_name;

pub static PASS: Pass =
    pass!("tf-freeze-variables-test-pass", "Replace unwritten variables with their values in the sample session", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let session = Session::sample();
    let value_of = |handle: Op, ir: &Ir| session.value(VarHandleOp::wrap(handle).shared_name(ir)).map(Attr::from);
    let (mut handles, mut first_handles) = (Handles::new(), Map::new());
    for handle in module.walk::<VarHandleOp>(ir).into_iter().filter(|handle| value_of(**handle, ir).is_some()) {
        handles.insert(handle.result(ir), *first_handles.entry(variable_name(handle, ir)).or_insert(*handle));
    }
    let initializers = SessionInitializer::of_module(*module, ir).map(|op| op.functions(ir)).unwrap_or_default();
    let initial: Set<Op> = initializers.iter().flat_map(|it| it.walk::<AssignVariableOp>(ir)).map(|it| *it).collect();
    let obstacles = freezing::follow(module, &mut handles, |op| initial.contains(&op), ir);
    let kept: Set<Op> = obstacles.iter().map(|obstacle| obstacle.variable).collect();
    handles.retain(|_, variable| !kept.contains(variable));

    for function in module.walk::<Function>(ir) {
        let args = function.args(ir).len();
        let shapes = function.read::<&[Attr]>(ir, INPUT_SHAPES).map_or(args, <[Attr]>::len);
        if shapes != args && function.args(ir).iter().any(|arg| handles.contains_key(arg)) {
            let counts = format!("Num args: {args}, {INPUT_SHAPES} size: {shapes}");
            let problem = format!("Number of arguments and '{INPUT_SHAPES}' attribute size do not match. {counts}");
            return Err(function.plain_error(ir, problem));
        }
    }
    freezing::freeze(module, &handles, value_of, ir);
    Ok(())
}
