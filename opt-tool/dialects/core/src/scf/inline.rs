//! Putting the body of an op in its place.

use relit_rewrite::prelude::*;

use super::{ExecuteRegion, If, IndexSwitch, Reduce, Yield, block_of, end_of};
use crate::cf::{Br, Target};

/// Moves the one block of `region` to just before `op`, and returns what its terminator, now erased, passed on.
pub(super) fn inline_before(op: Op, ir: &mut Ir, region: Region, args: &[Value]) -> Vec<Value> {
    let end = end_of(region, ir);
    ir.inline_block(block_of(region, ir), Place::Before(op), args);
    let passed = end.operands(ir).to_vec();
    ir.erase(end);
    passed
}

/// Replaces `op` with one run of one of its regions.
pub(crate) fn replace_with_region(op: impl View, ir: &mut Ir, region: Region, args: &[Value]) -> Rewrite {
    let op = op.op();
    let results = if region.is_empty(ir) { Vec::new() } else { inline_before(op, ir, region, args) };
    ir.replace(op, results)
}

/// Replaces `reduce` with its regions, which combine its operands with `so_far`. Returns the combined values.
pub fn inline_reductions(reduce: Reduce, ir: &mut Ir, so_far: &[Value]) -> Vec<Value> {
    let combine =
        |(at, &so_far)| inline_before(*reduce, ir, reduce.region(ir, at), &[so_far, reduce.operand(ir, at)])[0];
    let combined = so_far.iter().enumerate().map(combine).collect();
    ir.erase(reduce);
    combined
}

/// Moves the blocks of `region` to just before `next`, and turns each `scf.yield` into a jump there.
/// Returns the first block, which is `next` itself if there are none.
pub fn splice_into_cfg(ir: &mut Ir, region: Region, next: Block) -> Block {
    let entry = region.entry(ir).unwrap_or(next);
    for end in region.blocks(ir).filter_map(|block| block.last_op(ir)?.cast::<Yield>(ir)).collect::<Vec<_>>() {
        ir.at(Place::Before(*end), |ir| Br::to(&Target::new(next, end.operands(ir))).replace(end, ir));
    }
    ir.move_blocks(region, next.region(ir).expect("the block is in a region"), Some(next));
    entry
}

impl ExecuteRegion {
    /// Replaces the op with its blocks, among those of the region around it.
    pub fn dissolve(self, ir: &mut Ir) -> Rewrite {
        let (before, after) = (self.block(ir)?, ir.split_block(*self));
        let entry = splice_into_cfg(ir, self.region(ir), after);
        ir.at(Place::End(before), |ir| Br::to(&Target::new(entry, [])).insert(ir));
        let results: Vec<Value> =
            self.result_types(ir).into_iter().map(|ty| ir.add_arg(after, ty, self.location(ir))).collect();
        ir.replace(self, results)
    }
}

/// A region of one block runs in line.
pub(super) fn single_block(op: ExecuteRegion, ir: &mut Ir) -> Rewrite {
    let yields = op.region(ir).only_block(ir)?.last_op(ir)?.is::<Yield>(ir);
    require(yields && !op.no_inline(ir))?;
    replace_with_region(op, ir, op.region(ir), &[])
}

/// Several blocks join those around them, where the op around them allows branches.
pub(super) fn multiple_blocks(op: ExecuteRegion, ir: &mut Ir) -> Rewrite {
    let parent = op.parent(ir)?;
    require(!op.no_inline(ir) && (parent.is::<Function>(ir) || parent.is::<ExecuteRegion>(ir)))?;
    op.dissolve(ir)
}

/// A constant condition picks a side.
pub(super) fn constant_condition(op: If, ir: &mut Ir) -> Rewrite {
    let holds = op.condition(ir).constant(ir)?.as_bool()?;
    replace_with_region(op, ir, op.region(ir, usize::from(!holds)), &[])
}

/// A constant argument picks a case.
pub(super) fn constant_case(op: IndexSwitch, ir: &mut Ir) -> Rewrite {
    let index = op.region_for(ir, op.arg(ir).constant(ir)?.as_i64()?);
    replace_with_region(op, ir, op.region(ir, index), &[])
}
