//! When the values of a block can be freed.

use relit_ir::{Block, Ir, Map, Op, Value};
use smallvec::SmallVec;

/// One op of a block, and the values of that block that nothing later uses.
pub(crate) struct Step {
    pub op: Op,
    /// Operands that the op's regions do not use either, so its kernel can have them for its own.
    pub consumed: SmallVec<[Value; 2]>,
    /// Values to drop once it has run.
    pub dropped: SmallVec<[Value; 2]>,
}

pub(crate) fn plan(block: Block, ir: &Ir) -> Vec<Step> {
    let step = |op| Step { op, consumed: SmallVec::new(), dropped: SmallVec::new() };
    let mut steps: Vec<Step> = block.ops(ir).map(step).collect();
    let positions: Map<Op, usize> = block.ops(ir).zip(0..).collect();
    let results = block.ops(ir).zip(0..).flat_map(|(op, at)| op.results(ir).iter().map(move |&value| (value, at)));
    for (value, defined) in block.args(ir).iter().map(|&value| (value, 0)).chain(results) {
        // Of two uses at one position, the one in a region is the later.
        let last = value.users(ir).try_fold(None, |last, user| {
            let holder = block.find_ancestor(ir, user)?;
            Some(last.max(Some((positions[&holder], holder != user))))
        });
        match last {
            // Another block uses it, so it lives as long as the call.
            None => {}
            Some(Some((at, false))) => steps[at].consumed.push(value),
            Some(Some((at, true))) => steps[at].dropped.push(value),
            Some(None) => steps.get_mut(defined).into_iter().for_each(|step| step.dropped.push(value)),
        }
    }
    steps
}
