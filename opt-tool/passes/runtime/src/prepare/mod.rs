//! Tidying a graph in the `tf` dialect before it is lowered to a runtime.

pub mod convert_ref_variables;
pub mod deduplicate_batch_functions;
pub mod deduplicate_if_result;
pub mod lower_saved_model;
pub mod merge_if_ops;
pub mod optimize;
pub mod optimize_control_flow_side_effect;
pub mod reconfig_batch_op;
pub mod remove_if_const_args;
pub mod reorder_assert;
pub mod sink_in_invariant_ops;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Both branches, if they have bodies of one block that fit the op.
fn branches(op: tf::If, ir: &Ir) -> Option<[Function; 2]> {
    let fits = |branch: &Function| {
        branch.returns(ir).len() == 1
            && branch.body(ir).only_block(ir).is_some()
            && (branch.inputs(ir).len(), branch.outputs(ir).len()) == (op.input(ir).len(), op.results(ir).len())
    };
    Some([op.then_function(ir)?.function(), op.else_function(ir)?.function()]).filter(|both| both.iter().all(fits))
}

fn set_branches(op: tf::If, ir: &mut Ir, [then, otherwise]: [Name; 2]) {
    op.set_then_branch(ir, then);
    op.set_else_branch(ir, otherwise);
}

/// A call at the cursor.
fn call(ir: &mut Ir, callee: Function, arguments: &[Value], results: &[Type]) -> Op {
    *tf::edit::stateful_call(callee.sym_name(ir), arguments).results(results).insert(ir)
}
