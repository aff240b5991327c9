//! Joining two arenas, so that threads can build parts of a module apart from each other.

use super::{Block, Ir, Op, Owner, Region, Span, Use, Value};
use crate::values::huge_pages::extend;

/// How far the handles of an absorbed arena have moved.
#[derive(Clone, Copy)]
pub struct Shift {
    ops: usize,
    values: usize,
    uses: usize,
    blocks: usize,
    regions: usize,
}

impl Shift {
    pub fn op(self, op: Op) -> Op {
        Op::at(op.id() + self.ops)
    }

    pub fn value(self, value: Value) -> Value {
        Value::at(value.id() + self.values)
    }

    pub fn block(self, block: Block) -> Block {
        Block::at(block.id() + self.blocks)
    }

    fn region(self, region: Region) -> Region {
        Region::at(region.id() + self.regions)
    }

    fn operand(self, operand: Use) -> Use {
        Use::at(operand.id() + self.uses)
    }
}

fn shift<T: Copy>(handle: &mut Option<T>, by: Shift, moved: fn(Shift, T) -> T) {
    *handle = handle.map(|handle| moved(by, handle));
}

fn shift_span(span: &mut Span, by: usize) {
    span.start += by as u32;
}

impl Ir {
    /// Takes in all of `other`, whose handles are valid here once shifted. Its ops stay in their own blocks.
    pub fn absorb(&mut self, mut other: Ir) -> Shift {
        let (ops, values, uses) = (self.ops.len(), self.values.len(), self.uses.len());
        let by = Shift { ops, values, uses, blocks: self.blocks.len(), regions: self.regions.len() };
        for op in &mut other.ops {
            shift(&mut op.block, by, Shift::block);
            shift(&mut op.previous, by, Shift::op);
            shift(&mut op.next, by, Shift::op);
            shift_span(&mut op.operands, uses);
            shift_span(&mut op.results, values);
            shift_span(&mut op.attrs, self.attrs.len());
            shift_span(&mut op.regions, self.region_lists.len());
            shift_span(&mut op.successors, self.successor_lists.len());
        }
        for value in &mut other.values {
            shift(&mut value.first_use, by, Shift::operand);
            value.owner = match value.owner {
                Owner::Op(op) => Owner::Op(by.op(op)),
                Owner::Block(block) => Owner::Block(by.block(block)),
                Owner::Nothing => Owner::Nothing,
            };
        }
        for operand in &mut other.uses {
            operand.user = by.op(operand.user);
            shift(&mut operand.previous, by, Shift::operand);
            shift(&mut operand.next, by, Shift::operand);
        }
        for block in &mut other.blocks {
            shift(&mut block.region, by, Shift::region);
            shift(&mut block.previous, by, Shift::block);
            shift(&mut block.next, by, Shift::block);
            shift(&mut block.first_op, by, Shift::op);
            shift(&mut block.last_op, by, Shift::op);
            block.args.iter_mut().for_each(|arg| *arg = by.value(*arg));
            block.incoming.iter_mut().for_each(|(op, _)| *op = by.op(*op));
        }
        for region in &mut other.regions {
            shift(&mut region.parent, by, Shift::op);
            shift(&mut region.first_block, by, Shift::block);
            shift(&mut region.last_block, by, Shift::block);
        }

        extend(&mut self.ops, other.ops.into_iter());
        extend(&mut self.values, other.values.into_iter());
        extend(&mut self.uses, other.uses.into_iter());
        extend(&mut self.attrs, other.attrs.into_iter());
        extend(&mut self.blocks, other.blocks.into_iter());
        self.regions.append(&mut other.regions);
        extend(&mut self.value_ids, other.value_ids.iter().map(|&value| by.value(value)));
        extend(&mut self.operands, other.operands.iter().map(|&value| by.value(value)));
        self.region_lists.extend(other.region_lists.iter().map(|&region| by.region(region)));
        self.successor_lists.extend(other.successor_lists.iter().map(|&block| by.block(block)));
        for ((block, name), symbols) in other.symbols {
            self.symbols.insert((by.block(block), name), symbols.iter().map(|&op| by.op(op)).collect());
        }
        self.held.append(&mut other.held);
        self.erased_count += other.erased_count;
        self.has_branches |= other.has_branches;
        self.revision += 1;
        by
    }
}
