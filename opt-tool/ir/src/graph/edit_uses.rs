//! Changing operands, and with them the use lists.

use super::{Ir, Op, Span, Use, UseData, Value};
use crate::def::OPERAND_SEGMENTS;
use crate::{Attr, Flags, Type, View};

impl Ir {
    #[inline]
    fn link(&mut self, operand: Use, value: Value) {
        let next = self.values[value.id()].first_use.replace(operand);
        self.operands[operand.id()] = value;
        let data = &mut self.uses[operand.id()];
        (data.previous, data.next) = (None, next);
        if let Some(next) = next {
            self.uses[next.id()].previous = Some(operand);
        }
    }

    #[inline]
    fn unlink(&mut self, operand: Use) {
        let UseData { previous, next, .. } = self.uses[operand.id()];
        match previous {
            Some(previous) => self.uses[previous.id()].next = next,
            None => self.values[self.operands[operand.id()].id()].first_use = next,
        }
        if let Some(next) = next {
            self.uses[next.id()].previous = previous;
        }
    }

    /// Moves a use to a free slot, keeping its place in its value's list.
    fn relocate(&mut self, from: Use, to: Use) {
        let (data, value) = (self.uses[from.id()], self.operands[from.id()]);
        (self.uses[to.id()], self.operands[to.id()]) = (data, value);
        match data.previous {
            Some(previous) => self.uses[previous.id()].next = Some(to),
            None => self.values[value.id()].first_use = Some(to),
        }
        if let Some(next) = data.next {
            self.uses[next.id()].previous = Some(to);
        }
    }

    /// Adds `capacity` slots for `user` to the pool, and fills the first with `values`.
    #[inline]
    pub(super) fn allocate_operands(&mut self, user: Op, values: &[Value], capacity: usize) -> Span {
        let start = self.operands.len();
        self.operands.resize(start + capacity, Value::at(0));
        self.uses.resize(start + capacity, UseData { user, previous: None, next: None });
        for (index, &value) in values.iter().enumerate() {
            self.link(Use::at(start + index), value);
        }
        Span { start: start as u32, len: values.len() as u32 }
    }

    pub(super) fn drop_operands(&mut self, op: Op) {
        op.operand_uses(self).for_each(|operand| self.unlink(operand));
        self.op_mut(op).operands.len = 0;
    }

    #[inline]
    pub fn set_use(&mut self, operand: Use, value: Value) {
        self.unlink(operand);
        self.link(operand, value);
        self.touch(operand.user(self));
    }

    pub fn set_operand(&mut self, op: impl View, index: usize, value: Value) {
        let position = self.op(op.op()).operands.range().nth(index).expect("the op has this operand");
        self.set_use(Use::at(position), value);
    }

    /// Sets the operand of a group that always has one.
    pub fn set_single_operand(&mut self, op: Op, group: usize, value: Value) {
        self.set_operand(op, op.operand_range(self, group).start, value);
    }

    /// Replaces the operands in `range` with any number of others. Segment sizes are the caller's to update.
    pub fn splice_operands(&mut self, op: Op, range: std::ops::Range<usize>, values: &[Value]) {
        let old = self.op(op).operands;
        let (old_start, old_len) = (old.start as usize, old.len as usize);
        let len = old_len - range.len() + values.len();
        range.clone().for_each(|index| self.unlink(Use::at(old_start + index)));
        let mut start = old_start;
        if len > self.op(op).operand_capacity as usize {
            let capacity = len.max(2 * old_len);
            start = self.allocate_operands(op, &[], capacity).start as usize;
            self.op_mut(op).operand_capacity = capacity as u32;
            (0..range.start).for_each(|index| self.relocate(Use::at(old_start + index), Use::at(start + index)));
        }
        let (from, to, tail) = (old_start + range.end, start + range.start + values.len(), old_len - range.end);
        let shift = |offset| self.relocate(Use::at(from + offset), Use::at(to + offset));
        match to.cmp(&from) {
            std::cmp::Ordering::Less => (0..tail).for_each(shift),
            std::cmp::Ordering::Greater => (0..tail).rev().for_each(shift),
            std::cmp::Ordering::Equal => {}
        }
        for (index, &value) in values.iter().enumerate() {
            self.link(Use::at(start + range.start + index), value);
        }
        self.op_mut(op).operands = Span { start: start as u32, len: len as u32 };
        self.touch(op);
    }

    pub fn set_operands(&mut self, op: impl View, values: impl AsRef<[Value]>) {
        self.splice_operands(op.op(), 0..op.op().operands(self).len(), values.as_ref());
    }

    pub fn push_operand(&mut self, op: impl View, value: Value) {
        let end = op.op().operands(self).len();
        self.splice_operands(op.op(), end..end, &[value]);
    }

    /// Erases the operands whose index is `unwanted`.
    pub fn erase_operands(&mut self, op: impl View, unwanted: impl Fn(usize) -> bool) {
        let op = op.op();
        let (start, mut kept) = (self.op(op).operands.start as usize, 0);
        for (index, operand) in op.operand_uses(self).enumerate() {
            if unwanted(index) {
                self.unlink(operand);
            } else {
                self.relocate(operand, Use::at(start + kept));
                kept += 1;
            }
        }
        self.op_mut(op).operands.len = kept as u32;
        self.touch(op);
    }

    /// Replaces one group of operands, and updates the segment sizes if the op has them.
    pub fn set_operand_group(&mut self, op: impl View, group: usize, values: &[Value]) {
        let op = op.op();
        let range = op.operand_range(self, group);
        if op.has(self, Flags::OPERAND_SEGMENTS) {
            let size = |at| if at == group { values.len() } else { op.operand_range(self, at).len() } as i64;
            let sizes = Attr::int_array(Type::i32(), (0..op.def(self).operands.len()).map(size));
            self.set_attr(op, OPERAND_SEGMENTS, sizes);
        }
        self.splice_operands(op, range, values);
    }

    pub fn replace_all_uses(&mut self, from: Value, to: Value) {
        if from != to {
            while let Some(operand) = self.values[from.id()].first_use {
                self.set_use(operand, to);
            }
        }
    }

    pub fn replace_uses_if(&mut self, from: Value, to: Value, mut wanted: impl FnMut(Use, &Ir) -> bool) {
        let uses: Vec<Use> = from.uses(self).filter(|&operand| wanted(operand, self)).collect();
        uses.into_iter().for_each(|operand| self.set_use(operand, to));
    }

    /// Changes the type of a value. Its users are the caller's to keep valid.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value.id()].ty = ty;
        self.revision += 1;
        if let Some(op) = value.defining_op(self) {
            self.touch(op);
        }
    }
}
