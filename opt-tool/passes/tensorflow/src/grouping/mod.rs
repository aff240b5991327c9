//! Passes that bring the ops of each dialect together, so that each group can go to its own compiler.

pub mod group_by_dialect;
pub mod order_by_dialect;

use relit_rewrite::prelude::*;

/// The ops of `block` but for its terminator. Where the block must have one, an unknown last op is taken for it.
fn movable_ops(block: Block, ir: &Ir) -> Vec<Op> {
    let is_alone = block.region(ir).and_then(|region| region.only_block(ir)).is_some();
    let may_end_anyhow = is_alone && block.parent(ir).is_some_and(|owner| owner.might_have(ir, Flags::NO_TERMINATOR));
    let end = block.terminator(ir).filter(|_| !may_end_anyhow);
    block
        .ops(ir)
        .filter(|&op| Some(op) != end && !op.has(ir, Flags::TERMINATOR) && op.successors(ir).is_empty())
        .collect()
}
