//! Stops a `tf.WhileRegion` from carrying a value that nothing reads but the one op that computes its next state.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{forwards_unchanged, is_only_forwarded};
use crate::edit::erase_carried;

pub static PASS: Pass = pass!("tf-remove-unused-while-results", "Remove the unused values of loops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new().with(remove).apply_greedily(ir, function);
    Ok(())
}

fn remove(op: tf::WhileRegion, ir: &mut Ir) -> Rewrite {
    forwards_unchanged(op, ir).then_some(())?;
    let mut unwanted = vec![false; op.results(ir).len()];
    for (index, unwanted) in unwanted.iter_mut().enumerate() {
        if let Some(update) = needless_update(op, ir, index) {
            ir.set_operand(op.body_yield(ir), index, op.operand(ir, index));
            ir.erase(update);
            *unwanted = true;
        }
    }
    unwanted.contains(&true).then(|| erase_carried(op, ir, |index| unwanted[index]))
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
