//! The canonicalization patterns that stablehlo and mhlo share.

use relit_rewrite::prelude::*;

use crate::stablehlo::Case;

/// Replaces `op` with the ops of one of its regions, and its results with what that returns.
pub fn inline_branch(op: impl View, branch: Region, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let (block, last) = (branch.entry(ir)?, branch.terminator(ir)?);
    let results = last.operands(ir).to_vec();
    ir.erase(last);
    ir.inline_block(block, Place::Before(op), &[]);
    ir.replace(op, results)
}

/// A `case` on a constant is that branch. An index out of range stands for the last.
pub fn constant_case(op: Case, ir: &mut Ir) -> Rewrite {
    let (index, branches) = (*op.index(ir).ints(ir)?.first()?, op.branches(ir));
    let branch = *usize::try_from(index).ok().and_then(|index| branches.get(index)).or(branches.last())?;
    inline_branch(op, branch, ir)
}
