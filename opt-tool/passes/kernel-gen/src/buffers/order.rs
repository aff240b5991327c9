//! A number for each op of a function, so that "is anything used between these two" is a binary search.

use std::ops::Range;

use relit_rewrite::prelude::*;

/// Outer ops come before those in them, and each block after those that dominate it.
#[derive(Default)]
pub struct Order {
    pub ops: Vec<Op>,
    spans: Map<Op, Range<usize>>,
}

impl Order {
    pub fn of(root: Op, ir: &Ir) -> Order {
        let mut order = Order::default();
        order.add(root, ir);
        order
    }

    fn add(&mut self, op: Op, ir: &Ir) {
        let start = self.ops.len();
        self.ops.push(op);
        for &region in op.regions(ir) {
            for block in dominators_first(region, ir) {
                block.ops(ir).for_each(|inner| self.add(inner, ir));
            }
        }
        self.spans.insert(op, start..self.ops.len());
    }

    /// The positions of `op` and of all inside it.
    pub fn span(&self, op: Op) -> Range<usize> {
        self.spans[&op].clone()
    }

    pub fn position(&self, op: Op) -> usize {
        self.spans[&op].start
    }

    /// The positions of all in `block`.
    pub fn block_span(&self, block: Block, ir: &Ir) -> Range<usize> {
        let ends = block.first_op(ir).zip(block.last_op(ir));
        ends.map_or(0..0, |(first, last)| self.position(first)..self.span(last).end)
    }

    /// The positions of all that follows `op` in its block.
    pub fn after(&self, op: Op, ir: &Ir) -> Range<usize> {
        let start = self.span(op).end;
        start..op.block(ir).map_or(start, |block| self.block_span(block, ir).end)
    }

    /// The op of `block` that is or holds the op at `position`.
    pub fn in_block(&self, block: Block, position: usize, ir: &Ir) -> Option<Op> {
        block.find_ancestor(ir, self.ops[position])
    }
}

fn dominators_first(region: Region, ir: &Ir) -> Vec<Block> {
    if let Some(only) = region.only_block(ir) {
        return vec![only];
    }
    let mut blocks = region.blocks_in_postorder(ir);
    blocks.reverse();
    let reachable: Set<Block> = blocks.iter().copied().collect();
    blocks.extend(region.blocks(ir).filter(|block| !reachable.contains(block)));
    blocks
}

/// Those of the sorted `positions` that are in `range`.
pub fn within(positions: &[usize], range: Range<usize>) -> &[usize] {
    let start = positions.partition_point(|&position| position < range.start);
    let end = positions.partition_point(|&position| position < range.end);
    &positions[start..end.max(start)]
}

/// The blocks from whose start one of `targets` can be reached, along those that are `open`.
pub fn blocks_reaching(targets: impl IntoIterator<Item = Block>, open: &dyn Fn(Block) -> bool, ir: &Ir) -> Set<Block> {
    let (mut reaching, mut pending) = (Set::new(), Vec::from_iter(targets));
    while let Some(block) = pending.pop() {
        if open(block) && reaching.insert(block) {
            pending.extend(block.predecessors(ir));
        }
    }
    reaching
}
