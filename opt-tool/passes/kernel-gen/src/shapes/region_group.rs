//! A `shape.assuming` that grows. Its results are set once, at the end, so that growing costs no more than the moves.

use relit_core_dialects::scf::{block_of, end_of};
use relit_core_dialects::shape::{Assuming, AssumingAll, witness_type};
use relit_rewrite::prelude::*;

/// Until it is closed, ops after it may use values inside it, and ops inside it the results of its regions.
pub struct Group {
    first: Assuming,
    body: Block,
    end: Op,
    /// The regions whose ops it has taken. They stay in the body, empty, for their results.
    merged: Vec<Op>,
    witnesses: Vec<Value>,
    /// The results of all its regions, in order.
    results: Vec<Value>,
    yielded: Map<Value, Value>,
}

impl Group {
    pub fn open(first: Assuming, ir: &Ir) -> Group {
        let (body, end) = (block_of(first.do_region(ir), ir), end_of(first.do_region(ir), ir));
        let (merged, witnesses, results, yielded) = Default::default();
        let mut group = Group { first, body, end, merged, witnesses, results, yielded };
        group.record(first, ir);
        group
    }

    fn record(&mut self, region: Assuming, ir: &Ir) {
        self.witnesses.push(self.yielded_for(region.witness(ir)));
        self.results.extend(region.results(ir));
        for (&result, &value) in region.results(ir).iter().zip(end_of(region.do_region(ir), ir).operands(ir)) {
            self.yielded.insert(result, self.yielded_for(value));
        }
    }

    /// What one of its regions yields for `value`. Any other value stands for itself.
    pub fn yielded_for(&self, value: Value) -> Value {
        self.yielded.get(&value).copied().unwrap_or(value)
    }

    pub fn is_just_before(&self, op: Op, ir: &Ir) -> bool {
        op.previous(ir) == Some(*self.first)
    }

    fn defines(&self, value: Value, ir: &Ir) -> bool {
        value.block(ir) == Some(self.body)
    }

    fn is_preceded_by(&self, value: Value, ir: &Ir) -> bool {
        let beside = value.defining_op(ir).filter(|op| op.block(ir) == self.first.block(ir));
        !self.defines(value, ir) && beside.is_none_or(|op| op.is_before(ir, *self.first))
    }

    /// Takes in the region that follows it, if the witness of that is known early enough.
    pub fn merge(&mut self, region: Assuming, ir: &mut Ir) -> bool {
        if !self.is_just_before(*region, ir) || !self.is_preceded_by(self.yielded_for(region.witness(ir)), ir) {
            return false;
        }
        self.record(region, ir);
        let ops: Vec<Op> = block_of(region.do_region(ir), ir).ops_before_terminator(ir).collect();
        ops.into_iter().chain([*region]).for_each(|op| self.take(op, ir));
        self.merged.push(*region);
        true
    }

    pub fn take(&mut self, op: Op, ir: &mut Ir) {
        ir.move_op(op, Place::Before(self.end));
    }

    /// Moves an op without effects before the group if it can go there, or else into it.
    pub fn take_query(&mut self, op: Op, ir: &mut Ir) {
        let operands: Vec<Value> = op.operands(ir).iter().map(|&operand| self.yielded_for(operand)).collect();
        if operands.iter().all(|&operand| self.is_preceded_by(operand, ir)) {
            ir.set_operands(op, operands);
            ir.move_op(op, Place::Before(*self.first));
        } else if operands.iter().all(|&operand| self.is_preceded_by(operand, ir) || self.defines(operand, ir)) {
            self.take(op, ir);
        }
    }

    /// Makes it one valid op, whose results are those of its regions and whatever else is used after it.
    pub fn close(self, ir: &mut Ir) {
        let first = *self.first;
        let is_outside = |user: Op, ir: &Ir| !first.contains(ir, user);
        for &result in &self.results {
            ir.replace_uses_if(result, self.yielded[&result], |operand, ir| !is_outside(operand.user(ir), ir));
        }
        let inner = self.body.ops(ir).flat_map(|op| op.results(ir)).filter(|value| !self.yielded.contains_key(*value));
        let exported: Vec<Value> =
            inner.copied().filter(|value| value.users(ir).any(|user| is_outside(user, ir))).collect();
        if exported.is_empty() && self.merged.is_empty() {
            return;
        }
        let old = [self.results.clone(), exported].concat();
        ir.set_operands(self.end, old.iter().map(|&value| self.yielded_for(value)).collect::<Vec<_>>());

        ir.cursor_before(first);
        let witness = match self.witnesses[..] {
            [only] => only,
            _ => AssumingAll::new(&self.witnesses).result(witness_type()).value(ir),
        };
        let body = ir.take_region(self.first.do_region(ir));
        let new = *Assuming::new(witness).regions([body]).results(ir.types_of(&old)).insert(ir);
        for (at, &value) in old.iter().enumerate() {
            ir.replace_uses_if(value, new.results(ir)[at], |operand, ir| !new.contains(ir, operand.user(ir)));
        }
        self.merged.into_iter().chain([first]).for_each(|op| _ = ir.erase(op));
    }
}
