//! Waiting for a future as late as can be.

use relit_rewrite::prelude::*;
use relit_runtime_dialects::tf_mlrt;

/// Replaces `tensor` with the content of `future`, awaited before its first use, or before `limit` if that is sooner.
pub fn replace_with_await(tensor: Value, future: Value, limit: Option<Op>, ir: &mut Ir) {
    let Some(block) = tensor.block(ir).filter(|_| !tensor.is_unused(ir)) else { return };
    // A use in another block comes after the terminator of this one.
    let users = tensor.users(ir).filter_map(|user| block.find_ancestor(ir, user).or(block.last_op(ir)));
    let Some(first) = users.chain(limit).reduce(|a, b| if a.is_before(ir, b) { a } else { b }) else { return };
    let content = tf_mlrt::TfAwait::new(future).at(tensor.location(ir)).result(tensor.ty(ir));
    let content = ir.at(Place::Before(first), |ir| content.value(ir));
    ir.replace_all_uses(tensor, content);
}
