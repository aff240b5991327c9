//! Taking isolated ops, such as functions, to an arena of their own and back, so that threads can change them.
//!
//! Unlike a clone, such a copy keeps the order of uses and of predecessors, which show in what passes make.

use std::sync::atomic::Ordering;

use super::{Block, IdTable, Ir, Op, OpData, Owner, Place, Region, Span, Use, Value};
use crate::Map;

/// A copy under way from one arena to another.
struct Copier<'a> {
    from: &'a Ir,
    to: &'a mut Ir,
    /// The copies of the blocks that are branched to.
    blocks: Map<Block, Block>,
    ops: IdTable<Option<Op>>,
    pending_values: Vec<(Value, Value)>,
    pending_branches: Vec<Op>,
}

impl Ir {
    /// An arena with copies of `ops`, which are isolated and have one parent, and the handles of those copies.
    /// The ops around them are there too, for their attributes, but nothing else that is in those.
    pub fn extract(&self, ops: &[Op]) -> (Ir, Vec<Op>) {
        let mut arena = self.sibling();
        let mut copier = Copier::new(self, &mut arena);
        let mut block = None;
        let ancestors: Vec<Op> = ops.first().map(|op| op.ancestors(self).collect()).unwrap_or_default();
        for &ancestor in ancestors.iter().rev() {
            let shell = copier.shell(ancestor, &[], block);
            block = Some(copier.to.add_block(shell.region(copier.to, 0), &[]));
        }
        let copies = ops.iter().map(|&op| copier.tree(op, block)).collect();
        arena.absent_blocks = ancestors.len();
        (arena, copies)
    }

    /// Like [`Ir::extract`], but the copies are detached, and nothing else is there.
    pub fn extract_bare(&self, ops: &[Op]) -> (Ir, Vec<Op>) {
        let mut arena = self.sibling();
        let mut copier = Copier::new(self, &mut arena);
        let copies = ops.iter().map(|&op| copier.tree(op, None)).collect();
        arena.hold_constants();
        (arena, copies)
    }

    /// Whether anything, such as a symbol, has been looked for among the ops that [`Ir::extract`] left behind. Asking clears it.
    pub fn take_looked_outside(&mut self) -> bool {
        std::mem::take(self.missed_absent.get_mut())
    }

    #[inline]
    pub(crate) fn note_look_into(&self, block: Block) {
        if block.id() < self.absent_blocks {
            self.missed_absent.store(true, Ordering::Relaxed);
        }
    }

    /// Gives the isolated `op` the location, attributes and blocks of `copy`, which is then erased.
    pub fn take_over(&mut self, op: Op, copy: Op) {
        for index in 0..op.regions(self).len() {
            self.abandon(op.region(self, index));
            self.move_blocks(copy.region(self, index), op.region(self, index), None);
        }
        self.set_location(op, copy.location(self));
        if op.attrs(self) != copy.attrs(self) {
            let attrs = copy.attrs(self).to_vec();
            op.attrs(self).to_vec().into_iter().for_each(|attr| _ = self.remove_attr(op, &attr.name));
            self.add_attrs(op, attrs);
        }
        self.erase(copy);
    }

    /// Empties a region of an isolated op. No use leads in or out of it, so none needs unlinking.
    fn abandon(&mut self, region: Region) {
        let mut block = self.regions[region.id()].first_block.take();
        self.regions[region.id()].last_block = None;
        while let Some(current) = block {
            let mut op = current.first_op(self);
            while let Some(gone) = op {
                (0..gone.regions(self).len()).for_each(|index| self.abandon(gone.region(self, index)));
                let data = self.op_mut(gone);
                (op, data.block, data.erased) = (data.next, None, true);
                self.erased_count += 1;
            }
            block = current.next(self);
        }
    }

    /// Drops the slots of all that is not in the top-level op `root`, and returns its new handle. All others are void.
    pub fn compact(&mut self, root: Op) -> Op {
        let (mut arena, copies) = self.extract_bare(&[root]);
        arena.revision = self.revision;
        *self = arena;
        copies[0]
    }
}

impl<'a> Copier<'a> {
    fn new(from: &'a Ir, to: &'a mut Ir) -> Copier<'a> {
        Copier {
            from,
            to,
            blocks: Map::new(),
            ops: IdTable::with_len(from.op_capacity()),
            pending_values: Vec::new(),
            pending_branches: Vec::new(),
        }
    }

    /// Copies an isolated op. Uses and edges are joined up last, since either may come before what it refers to.
    fn tree(&mut self, root: Op, block: Option<Block>) -> Op {
        let copy = self.op(root, block);
        let (from, to) = (self.from, &mut *self.to);
        // An op that was made but never placed has no copy.
        let copy_of = |op: Op| self.ops[op.id()];
        for (value, copy) in self.pending_values.drain(..) {
            let mut previous: Option<Use> = None;
            for operand in value.uses(from) {
                let Some(user) = copy_of(operand.user(from)) else { continue };
                let slot = Use::at(to.op(user).operands.start as usize + operand.index(from));
                (to.operands[slot.id()], to.uses[slot.id()].previous) = (copy, previous);
                match previous.replace(slot) {
                    Some(previous) => to.uses[previous.id()].next = Some(slot),
                    None => to.values[copy.id()].first_use = Some(slot),
                }
            }
        }
        for branch in self.pending_branches.drain(..) {
            let successors = to.op(branch).successors.range();
            to.successor_lists[successors].iter_mut().for_each(|block| *block = self.blocks[block]);
        }
        for (block, copy) in self.blocks.drain() {
            let incoming = from.block(block).incoming.iter().filter_map(|&(op, index)| Some((copy_of(op)?, index)));
            to.blocks[copy.id()].incoming = incoming.collect();
        }
        copy
    }

    fn op(&mut self, op: Op, block: Option<Block>) -> Op {
        let (from, copy) = (self.from, self.shell(op, op.operands(self.from), block));
        self.ops[op.id()] = Some(copy);
        self.pending_values.extend(op.results(from).iter().copied().zip(copy.results(self.to).iter().copied()));
        if !op.successors(from).is_empty() {
            self.pending_branches.push(copy);
        }
        for (index, region) in op.regions(from).iter().enumerate() {
            for inner in region.blocks(from) {
                let inner_copy = self.to.add_block(copy.region(self.to, index), &[]);
                if !from.block(inner).incoming.is_empty() {
                    self.blocks.insert(inner, inner_copy);
                }
                for &arg in inner.args(from) {
                    self.pending_values.push((arg, self.to.add_arg(inner_copy, arg.ty(from), arg.location(from))));
                }
                inner.ops(from).for_each(|child| _ = self.op(child, Some(inner_copy)));
            }
        }
        copy
    }

    /// A copy of `op` at the end of `block`, with empty regions, and with slots for operands that are not yet set.
    fn shell(&mut self, op: Op, operands: &[Value], block: Option<Block>) -> Op {
        let (from, to) = (self.from, &mut *self.to);
        let copy = Op::at(to.ops.len());
        let results = Span { start: to.values.len() as u32, len: op.results(from).len() as u32 };
        for (index, result) in op.results(from).iter().enumerate() {
            to.new_value(result.ty(from), Owner::Op(copy), index);
        }
        let regions = Span { start: to.region_lists.len() as u32, len: op.regions(from).len() as u32 };
        for _ in op.regions(from) {
            let region = to.new_region();
            to.regions[region.id()].parent = Some(copy);
            to.region_lists.push(region);
        }
        let data = OpData {
            block: None,
            previous: None,
            next: None,
            operands: Span { len: operands.len() as u32, ..to.allocate_operands(copy, &[], operands.len()) },
            operand_capacity: operands.len() as u32,
            results,
            attrs: Span::append(&mut to.attrs, op.attrs(from)),
            regions,
            successors: Span::append(&mut to.successor_lists, op.successors(from)),
            marked: false,
            ..*from.op(op)
        };
        to.ops.push(data);
        if let Some(block) = block {
            to.move_quietly(copy, Place::End(block));
        }
        copy
    }
}
