//! Copying ops and regions: the one routine behind inlining, outlining and unrolling.

use super::{Block, Ir, Op, OpSpec, Place, Region, Value};
use crate::{Map, View};

/// Which values and blocks stand for which in a copy. Whatever it lacks stands for itself.
#[derive(Clone, Default)]
pub struct Mapping {
    values: Map<Value, Value>,
    blocks: Map<Block, Block>,
}

impl Mapping {
    pub fn new() -> Mapping {
        Mapping::default()
    }

    pub fn insert(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    pub fn insert_all(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    pub fn get(&self, value: Value) -> Option<Value> {
        self.values.get(&value).copied()
    }

    pub fn value(&self, value: Value) -> Value {
        self.get(value).unwrap_or(value)
    }

    pub fn values(&self, values: &[Value]) -> Vec<Value> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Ir {
    /// Copies an op and all inside it to the cursor.
    pub fn clone_op<V: View>(&mut self, op: V, mapping: &mut Mapping) -> V {
        let copy = self.clone_detached(op.op(), mapping);
        self.insert(copy);
        V::wrap(copy)
    }

    /// Copies an op and all inside it, and leaves the copy outside any block.
    pub fn clone_detached(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let copy = self.clone_shell(op, mapping);
        self.fill_shell(op, copy, mapping);
        copy
    }

    /// Copies the blocks of `from` into `to`: before `next`, or to the end.
    /// A block argument that `mapping` already has is left out.
    pub fn clone_region(&mut self, from: Region, to: Region, next: Option<Block>, mapping: &mut Mapping) {
        let blocks: Vec<Block> = from.blocks(self).collect();
        for &block in &blocks {
            let copy = self.new_block(&[]);
            self.move_block(copy, to, next);
            mapping.blocks.insert(block, copy);
            for arg in block.args(self).to_vec() {
                if mapping.get(arg).is_none() {
                    mapping.insert(arg, self.add_arg(copy, arg.ty(self), arg.location(self)));
                }
            }
        }
        // All results exist before any operand is set, since a use may come before its definition.
        let mut copies = Vec::new();
        for &block in &blocks {
            for op in block.ops_of::<Op>(self) {
                let copy = self.clone_shell(op, mapping);
                self.move_quietly(copy, Place::End(mapping.block(block)));
                copies.push((op, copy));
            }
        }
        for (op, copy) in copies {
            self.fill_shell(op, copy, mapping);
        }
    }

    /// A copy without operands and with empty regions.
    fn clone_shell(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let mut spec = OpSpec::new(op.def(self));
        spec.location = Some(op.location(self));
        spec.results = op.results(self).iter().map(|result| result.ty(self)).collect();
        spec.attrs = op.attrs(self).into();
        spec.successors = op.successors(self).iter().map(|&block| mapping.block(block)).collect();
        spec.regions = (0..op.regions(self).len()).map(|_| self.new_region()).collect();
        let copy = self.create(&mut spec);
        mapping.insert_all(op.results(self), copy.results(self));
        copy
    }

    fn fill_shell(&mut self, op: Op, copy: Op, mapping: &mut Mapping) {
        self.set_operands(copy, mapping.values(op.operands(self)));
        for index in 0..op.regions(self).len() {
            self.clone_region(op.region(self, index), copy.region(self, index), None, mapping);
        }
    }
}
