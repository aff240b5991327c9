//! Stops a `tf.WhileRegion` from carrying a value that nothing reads but the one op that computes its next state.
//! Loops are canonicalized too.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::is_only_forwarded;

pub static PASS: Pass = pass!("tf-remove-unused-while-results", "Remove the unused values of loops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<tf::WhileRegion>(ir) {
        if !op.is_erased(ir) && op.forwards_unchanged(ir) {
            pass_through_unused(op, ir);
        }
    }
    Canonicalization::only(|def, _| def == tf::WhileRegion::DEF).apply_greedily(ir, function)
}

/// Leaves each needless value unchanged by the body, for canonicalization to drop.
fn pass_through_unused(op: tf::WhileRegion, ir: &mut Ir) {
    for index in 0..op.results(ir).len() {
        if let Some(update) = needless_update(op, ir, index) {
            ir.set_operand(op.body_yield(ir), index, op.body(ir).args(ir)[index]);
            ir.erase(update);
        }
    }
}

/// The op that computes the next state of value `index`, if both can go.
fn needless_update(op: tf::WhileRegion, ir: &Ir, index: usize) -> Option<Op> {
    let update = op.body_yield(ir).operand(ir, index).defining_op(ir)?;
    let is_needless = op.results(ir)[index].is_unused(ir)
        && is_only_forwarded(op.cond(ir).args(ir)[index], op.cond_yield(ir), ir)
        && op.body(ir).args(ir)[index].users(ir).all(|user| user == update)
        && update.users(ir).nth(1).is_none()
        && !tf::may_have_side_effects(update, ir);
    is_needless.then_some(update)
}
