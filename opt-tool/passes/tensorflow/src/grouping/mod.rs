//! Passes that bring the ops of each dialect together, so that each group can go to its own compiler.

pub mod group_by_dialect;
pub mod order_by_dialect;

use relit_rewrite::prelude::*;

/// Whether `op` is the terminator of `block`. Where the block must have one, an unknown last op is taken for it.
fn ends_block(op: Op, block: Block, ir: &Ir) -> bool {
    let may_end_anyhow = || {
        block.region(ir).and_then(|region| region.only_block(ir)).is_some()
            && block.parent(ir).is_some_and(|owner| owner.might_have(ir, Flags::NO_TERMINATOR))
    };
    op.next(ir).is_none() && (op.has(ir, Flags::TERMINATOR) || !op.successors(ir).is_empty() || !may_end_anyhow())
}
