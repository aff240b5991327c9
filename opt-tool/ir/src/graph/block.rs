//! Reading blocks and regions.

use std::iter::successors;

use super::{Block, Ir, Op, Region, Value};
use crate::{Flags, Set, Type, View};

impl Block {
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        ir.block(self).region
    }

    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir)?.parent(ir)
    }

    pub fn is_entry(self, ir: &Ir) -> bool {
        ir.block(self).previous.is_none()
    }

    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        ir.block(self).next
    }

    pub fn previous(self, ir: &Ir) -> Option<Block> {
        ir.block(self).previous
    }

    #[inline]
    pub fn args(self, ir: &Ir) -> &[Value] {
        &ir.block(self).args
    }

    pub fn arg(self, ir: &Ir, index: usize) -> Value {
        self.args(ir)[index]
    }

    pub fn arg_types(self, ir: &Ir) -> Vec<Type> {
        ir.types_of(self.args(ir))
    }

    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        ir.note_look_into(self);
        ir.block(self).first_op
    }

    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        ir.note_look_into(self);
        ir.block(self).last_op
    }

    /// The last op, if it may be a terminator.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|last| last.might_have(ir, Flags::TERMINATOR))
    }

    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        successors(self.first_op(ir), |op| op.next(ir))
    }

    pub fn ops_reversed(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        successors(self.last_op(ir), |op| op.previous(ir))
    }

    /// The ops that are a `V`, as a list that leaves the caller free to edit.
    pub fn ops_of<V: View>(self, ir: &Ir) -> Vec<V> {
        self.ops(ir).filter_map(|op| op.cast(ir)).collect()
    }

    /// All ops but the last.
    pub fn ops_before_terminator(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.ops(ir).filter(|op| op.next(ir).is_some())
    }

    /// The op of this block that is `op` or holds it.
    pub fn find_ancestor(self, ir: &Ir, op: Op) -> Option<Op> {
        op.self_and_ancestors(ir).find(|op| op.block(ir) == Some(self))
    }

    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |last| last.successors(ir))
    }

    /// Each terminator that leads here, with the successor's index; newest first.
    pub fn incoming(self, ir: &Ir) -> impl ExactSizeIterator<Item = (Op, usize)> + Clone {
        ir.block(self).incoming.iter().rev().map(|&(op, successor)| (op, successor as usize))
    }

    /// The block of each edge that leads here.
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        self.incoming(ir).filter_map(|(op, _)| op.block(ir))
    }
}

impl Region {
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        ir.regions[self.id()].parent
    }

    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent(ir)?.parent_region(ir)
    }

    /// Its position among its op's regions.
    pub fn index(self, ir: &Ir) -> usize {
        self.parent(ir).and_then(|op| op.regions(ir).iter().position(|&region| region == self)).unwrap_or(0)
    }

    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        ir.regions[self.id()].first_block
    }

    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        ir.regions[self.id()].last_block
    }

    /// Its block, if it has exactly one.
    pub fn only_block(self, ir: &Ir) -> Option<Block> {
        self.entry(ir).filter(|entry| entry.next(ir).is_none())
    }

    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        successors(self.entry(ir), |block| block.next(ir))
    }

    /// The entry block's arguments.
    pub fn args(self, ir: &Ir) -> &[Value] {
        self.entry(ir).map_or(&[], |entry| entry.args(ir))
    }

    /// The last op of the last block.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_block(ir)?.terminator(ir)
    }

    /// The ops directly in its blocks.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// Each `V` at any depth, inner ops before the op that holds them.
    pub fn walk<V: View>(self, ir: &Ir) -> Vec<V> {
        let mut found = Vec::new();
        self.ops(ir).for_each(|op| op.visit_postorder(ir, &mut |op| found.extend(op.cast::<V>(ir))));
        found
    }

    /// Each `V` at any depth, outer ops first.
    pub fn walk_preorder<V: View>(self, ir: &Ir) -> Vec<V> {
        let mut found = Vec::new();
        let mut collect = |op: Op| {
            found.extend(op.cast::<V>(ir));
            true
        };
        self.ops(ir).for_each(|op| op.visit_preorder(ir, &mut collect));
        found
    }

    /// Whether `other` is this region or inside it.
    #[inline]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        // `successors` works one step ahead, which the common case need not pay for.
        self == other
            || successors(other.parent_region(ir), |region| region.parent_region(ir)).any(|region| region == self)
    }

    /// Whether `value` is defined in this region, at any depth.
    pub fn defines(self, ir: &Ir, value: Value) -> bool {
        value.region(ir).is_some_and(|region| self.contains(ir, region))
    }

    /// The values that it uses from outside, each once, in the order of [`Region::walk`].
    pub fn captures(self, ir: &Ir) -> Vec<Value> {
        let mut seen = Set::new();
        let operands = self.walk::<Op>(ir).into_iter().flat_map(|op| op.operands(ir));
        operands.copied().filter(|&value| !self.defines(ir, value) && seen.insert(value)).collect()
    }

    /// Whether its values must be defined before they are used. Otherwise it is a graph.
    pub fn has_dominance(self, ir: &Ir) -> bool {
        self.only_block(ir).is_none() || self.parent(ir).is_some_and(|op| !op.might_have(ir, Flags::GRAPH_REGION))
    }

    /// The blocks that can be reached from the entry, each after its successors (but for loops).
    pub fn blocks_in_postorder(self, ir: &Ir) -> Vec<Block> {
        let mut stack: Vec<(Block, usize)> = self.entry(ir).map(|entry| (entry, 0)).into_iter().collect();
        let (mut seen, mut order): (Set<Block>, _) = (self.entry(ir).into_iter().collect(), Vec::new());
        while let Some((block, visited)) = stack.pop() {
            let Some(&successor) = block.successors(ir).get(visited) else {
                order.push(block);
                continue;
            };
            stack.push((block, visited + 1));
            if seen.insert(successor) {
                stack.push((successor, 0));
            }
        }
        order
    }
}
