//! Reading an op.

use std::any::Any;
use std::iter::successors;
use std::ops::Range;

use super::{Block, Ir, Op, Region, Use, Value};
use crate::def::{Arity, OPERAND_SEGMENTS, RESULT_SEGMENTS, Slot, ValueDef};
use crate::{Attr, Flags, FromAttr, Location, NamedAttr, OpDef, Set, Type, View};

/// What it is.
impl Op {
    #[inline]
    pub fn def(self, ir: &Ir) -> &'static OpDef {
        ir.op(self).def
    }

    /// The full name, such as `arith.addi`.
    #[inline]
    pub fn name(self, ir: &Ir) -> &'static str {
        self.def(ir).name
    }

    pub fn dialect_name(self, ir: &Ir) -> &'static str {
        self.def(ir).dialect_name()
    }

    #[inline]
    pub fn has(self, ir: &Ir, flags: Flags) -> bool {
        self.def(ir).flags.contains(flags)
    }

    /// Like [`Op::has`], but true of an unregistered op, about which nothing is known.
    #[inline]
    pub fn might_have(self, ir: &Ir, flag: Flags) -> bool {
        self.def(ir).flags.intersects(flag | Flags::UNREGISTERED)
    }

    #[inline]
    pub fn interface<T: Any>(self, ir: &Ir) -> Option<&'static T> {
        self.def(ir).interfaces.get()
    }

    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        ir.op(self).location
    }

    #[inline]
    pub fn is_erased(self, ir: &Ir) -> bool {
        ir.op(self).erased
    }
}

/// Operands and results.
impl Op {
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        &ir.operands[ir.op(self).operands.range()]
    }

    #[inline]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        self.operands(ir)[index]
    }

    /// The op's operands as uses.
    #[inline]
    pub fn operand_uses(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Use> + ExactSizeIterator + use<> {
        ir.op(self).operands.range().map(Use::at)
    }

    #[inline]
    pub fn results(self, ir: &Ir) -> &[Value] {
        &ir.value_ids[ir.op(self).results.range()]
    }

    /// The first result.
    #[inline]
    pub fn result(self, ir: &Ir) -> Value {
        self.results(ir)[0]
    }

    /// The type of the first result.
    #[inline]
    pub fn result_type(self, ir: &Ir) -> Type {
        self.result(ir).ty(ir)
    }

    pub fn operand_types(self, ir: &Ir) -> Vec<Type> {
        ir.types_of(self.operands(ir))
    }

    pub fn result_types(self, ir: &Ir) -> Vec<Type> {
        ir.types_of(self.results(ir))
    }

    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.results(ir).iter().all(|result| result.is_unused(ir))
    }

    /// The users of all results, once for each use.
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.results(ir).iter().flat_map(|result| result.users(ir))
    }

    /// Which operands form group number `group` of the definition.
    #[inline]
    pub fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let segments = self.has(ir, Flags::OPERAND_SEGMENTS).then_some(OPERAND_SEGMENTS);
        self.group_range(ir, self.def(ir).operands, self.operands(ir).len(), segments, group)
    }

    #[inline]
    pub fn result_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let segments = self.has(ir, Flags::RESULT_SEGMENTS).then_some(RESULT_SEGMENTS);
        self.group_range(ir, self.def(ir).results, self.results(ir).len(), segments, group)
    }

    #[inline]
    fn group_range(
        self,
        ir: &Ir,
        groups: &[ValueDef],
        total: usize,
        segments: Option<&str>,
        group: usize,
    ) -> Range<usize> {
        let (start, len) = if let Some(name) = segments {
            let sizes = self.attr(ir, name).and_then(Attr::as_dense_array).filter(|sizes| sizes.len() == groups.len());
            let size = |group| sizes.map_or(0, |sizes| sizes.i64(group).max(0) as usize);
            ((0..group).map(size).sum(), size(group))
        } else if total == groups.len() {
            (group, 1)
        } else {
            // The groups that are not single share equally what the single ones leave.
            let open = |groups: &[ValueDef]| groups.iter().filter(|group| group.arity != Arity::One).count();
            let (all, before) = (open(groups), open(&groups[..group]));
            let share = (total + all).saturating_sub(groups.len()).checked_div(all).unwrap_or(0);
            (group - before + before * share, if groups[group].arity == Arity::One { 1 } else { share })
        };
        start.min(total)..(start + len).min(total)
    }

    #[inline]
    pub fn operand_group(self, ir: &Ir, group: usize) -> &[Value] {
        &self.operands(ir)[self.operand_range(ir, group)]
    }

    #[inline]
    pub fn result_group(self, ir: &Ir, group: usize) -> &[Value] {
        &self.results(ir)[self.result_range(ir, group)]
    }

    /// The values of an operand or result group.
    pub fn values(self, ir: &Ir, slot: Slot) -> &[Value] {
        match slot {
            Slot::OPERANDS => self.operands(ir),
            Slot::RESULTS => self.results(ir),
            Slot::Operand(group) => self.operand_group(ir, group),
            Slot::Result(group) => self.result_group(ir, group),
            Slot::Attr(_) | Slot::Region(_) | Slot::Successor(_) => &[],
        }
    }

    /// The types of an operand or result group, or the type of an attribute.
    pub fn slot_types(self, ir: &Ir, slot: Slot) -> impl Iterator<Item = Type> {
        let of_attr = match slot {
            Slot::Attr(index) => self.attr(ir, self.def(ir).attrs[index].name).and_then(Attr::ty),
            _ => None,
        };
        self.values(ir, slot).iter().map(|value| value.ty(ir)).chain(of_attr)
    }
}

/// Attributes. Inherent and discardable ones are in one list, sorted by name.
impl Op {
    #[inline]
    pub fn attrs(self, ir: &Ir) -> &[NamedAttr] {
        &ir.attrs[ir.op(self).attrs.range()]
    }

    #[inline]
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attr> {
        NamedAttr::find(self.attrs(ir), name)
    }

    pub fn has_attr(self, ir: &Ir, name: &str) -> bool {
        self.attr(ir, name).is_some()
    }

    /// An attribute's value as a `T`, or else the default that the definition gives it.
    pub fn read<T: FromAttr>(self, ir: &Ir, name: &str) -> Option<T> {
        T::from_attr(self.attr_or_default(ir, name)?)
    }

    pub fn attr_or_default(self, ir: &Ir, name: &str) -> Option<Attr> {
        self.attr(ir, name).or_else(|| self.def(ir).attr(name)?.default.map(|make| make()))
    }

    /// The attributes that the op's definition does not know.
    pub fn discardable_attrs(self, ir: &Ir) -> impl Iterator<Item = NamedAttr> {
        let def = self.def(ir);
        self.attrs(ir).iter().copied().filter(|attr| !attr.name.is_empty() && def.attr(&attr.name).is_none())
    }
}

/// What is around it.
impl Op {
    /// The block that it is in. A detached or top-level op has none.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        ir.op(self).block
    }

    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent(ir)
    }

    /// The ops around this one, innermost first.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        successors(self.parent(ir), |op| op.parent(ir))
    }

    pub fn self_and_ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        successors(Some(self), |op| op.parent(ir))
    }

    /// Whether `other` is this op or inside it.
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        other.self_and_ancestors(ir).any(|op| op == self)
    }

    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        ir.op(self).next
    }

    #[inline]
    pub fn previous(self, ir: &Ir) -> Option<Op> {
        ir.op(self).previous
    }

    /// Whether it comes before `other`, which must be in the same block.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        ir.op(self).order < ir.op(other).order
    }

    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        &ir.successor_lists[ir.op(self).successors.range()]
    }
}

/// What is inside it. Walks return a list, so the caller is free to edit; it should then skip erased ops.
impl Op {
    #[inline]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        &ir.region_lists[ir.op(self).regions.range()]
    }

    #[inline]
    pub fn region(self, ir: &Ir, index: usize) -> Region {
        self.regions(ir)[index]
    }

    /// The ops directly in its regions.
    pub fn children(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.regions(ir).iter().flat_map(|region| region.ops(ir))
    }

    /// Each `V` in this op, itself included, inner ops before the op that holds them.
    pub fn walk<V: View>(self, ir: &Ir) -> Vec<V> {
        let mut found = Vec::new();
        self.visit_postorder(ir, &mut |op| found.extend(op.cast::<V>(ir)));
        found
    }

    /// Each `V` in this op, itself included, outer ops first.
    pub fn walk_preorder<V: View>(self, ir: &Ir) -> Vec<V> {
        let mut found = Vec::new();
        self.visit_preorder(ir, &mut |op| {
            found.extend(op.cast::<V>(ir));
            true
        });
        found
    }

    pub fn visit_postorder(self, ir: &Ir, visit: &mut dyn FnMut(Op)) {
        if !self.regions(ir).is_empty() {
            self.children(ir).for_each(|child| child.visit_postorder(ir, visit));
        }
        visit(self);
    }

    /// Goes inside an op only if `visit` returns true for it.
    pub fn visit_preorder(self, ir: &Ir, visit: &mut dyn FnMut(Op) -> bool) {
        if visit(self) && !self.regions(ir).is_empty() {
            self.children(ir).for_each(|child| child.visit_preorder(ir, visit));
        }
    }

    /// The values that its regions use from outside, each once, in order of first use.
    pub fn captures(self, ir: &Ir) -> Vec<Value> {
        let mut seen = Set::new();
        self.regions(ir).iter().flat_map(|region| region.captures(ir)).filter(|&value| seen.insert(value)).collect()
    }
}
