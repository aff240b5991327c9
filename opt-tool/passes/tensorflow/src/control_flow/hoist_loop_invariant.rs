//! Moves out of loops the ops without effects that every iteration repeats, and the reads of variables that the
//! function only ever reads.

use relit_core_dialects::func::Func;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::hoist_invariants;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tf-hoist-loop-invariant", "Hoist invariant ops and variable reads out of loops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    // An argument could be any of the variables. TensorFlow then hoists nothing at all.
    if function.function().inputs(ir).iter().any(|&ty| tf_type::is_resource(ty)) {
        return Ok(());
    }
    let read_only = read_only_handles(function, ir);
    let may_move = |op: Op, ir: &Ir| match op.cast::<tf::ReadVariableOp>(ir) {
        Some(read) => read_only.contains(&read.resource(ir)),
        None => op.is_pure(ir),
    };
    function.walk::<Op>(ir).into_iter().for_each(|op| hoist_invariants(ir, op, may_move));
    Ok(())
}

fn read_only_handles(function: Func, ir: &Ir) -> Set<Value> {
    let variable = |op: &tf::VarHandleOp| (op.container(ir), op.shared_name(ir));
    // A function that is called may find any variable by its name.
    let calls = |&op: &Op| tf::may_have_side_effects(op, ir) && !referenced_functions(ir, op).is_empty();
    if function.body(ir).walk::<Op>(ir).iter().any(calls) {
        return Set::new();
    }
    let handles = function.walk::<tf::VarHandleOp>(ir);
    let is_written = |op: &&tf::VarHandleOp| !op.users(ir).all(|user| user.is::<tf::ReadVariableOp>(ir));
    let written: Set<_> = handles.iter().filter(is_written).map(variable).collect();
    handles.iter().filter(|op| !written.contains(&variable(op))).map(|op| op.result(ir)).collect()
}
