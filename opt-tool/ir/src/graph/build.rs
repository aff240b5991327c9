//! Making ops.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::{Block, Ir, Op, OpData, Owner, Place, Region, Rewrite, Span, Value};
use crate::def::{Arity, OPERAND_SEGMENTS};
use crate::interfaces::InferTypes;
use crate::{Attr, Flags, Location, Name, NamedAttr, OpDef, Type, Verdict, View};

/// All the parts of an op that does not exist yet.
#[derive(Clone)]
pub struct OpSpec {
    pub def: &'static OpDef,
    /// That of the cursor, if `None`.
    pub location: Option<Location>,
    pub operands: SmallVec<[Value; 6]>,
    pub results: SmallVec<[Type; 2]>,
    /// In any order. Of two with one name, the later counts.
    pub attrs: SmallVec<[NamedAttr; 4]>,
    pub regions: SmallVec<[Region; 2]>,
    pub successors: SmallVec<[Block; 2]>,
}

impl OpSpec {
    #[inline]
    pub fn new(def: &'static OpDef) -> OpSpec {
        OpSpec {
            def,
            location: None,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            attrs: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
        }
    }

    pub fn attr(&self, name: &str) -> Option<Attr> {
        self.attrs.iter().rev().find(|attr| attr.name == name).map(|attr| attr.value)
    }

    pub fn set_attr(&mut self, name: impl Into<Name>, value: impl Into<Attr>) {
        self.attrs.push(NamedAttr::new(name, value));
    }

    /// Records how many operands each group has, for an op whose definition needs that.
    pub fn set_operand_segments(&mut self, sizes: impl IntoIterator<Item = usize>) {
        self.set_attr(OPERAND_SEGMENTS, Attr::int_array(Type::i32(), sizes.into_iter().map(|size| size as i64)));
    }

    fn sort_attrs_and_add_defaults(&mut self) {
        if self.def.flags.contains(Flags::OPERAND_SEGMENTS) && self.attr(OPERAND_SEGMENTS).is_none() {
            self.set_operand_segments(self.def.operands.iter().map(|_| 0));
        }
        for def in self.def.attrs {
            if let Some(default) = def.default.filter(|_| !def.optional && self.attr(def.name).is_none()) {
                self.set_attr(def.name, default());
            }
        }
        if !self.attrs.is_sorted_by(|a, b| a.name < b.name) {
            self.attrs.reverse();
            self.attrs.sort_by_key(|attr| attr.name);
            self.attrs.dedup_by_key(|attr| attr.name);
        }
    }
}

/// Describes an op step by step. It borrows nothing until the last step, so its arguments can read the IR:
///
/// ```text
/// let sum = AddI::build().operands([op.lhs(ir), one]).value(ir);
/// ```
///
/// Result types may be left out where the definition can infer them, and empty regions are added as needed.
#[must_use]
pub struct NewOp<V = Op> {
    spec: OpSpec,
    view: PhantomData<V>,
}

impl NewOp {
    pub fn new(def: &'static OpDef) -> NewOp {
        NewOp::typed(def)
    }

    /// An op with the definition, location, operands and attributes of `op`, but no results or regions yet.
    pub fn like(op: Op, ir: &Ir) -> NewOp {
        NewOp::new(op.def(ir)).at(op.location(ir)).operands(op.operands(ir)).attrs(op.attrs(ir))
    }
}

impl<V: View> NewOp<V> {
    pub(crate) fn typed(def: &'static OpDef) -> NewOp<V> {
        NewOp { spec: OpSpec::new(def), view: PhantomData }
    }

    pub fn at(mut self, location: Location) -> Self {
        self.spec.location = Some(location);
        self
    }

    pub fn operand(self, value: Value) -> Self {
        self.operands([value])
    }

    /// Adds operands.
    pub fn operands(mut self, values: impl AsRef<[Value]>) -> Self {
        self.spec.operands.extend_from_slice(values.as_ref());
        self
    }

    /// Sets all the operands, group by group, and records the groups' sizes if the definition needs that.
    pub fn operand_groups(mut self, groups: &[&[Value]]) -> Self {
        self.spec.operands = groups.concat().into();
        if self.spec.def.flags.contains(Flags::OPERAND_SEGMENTS) {
            self.spec.set_operand_segments(groups.iter().map(|group| group.len()));
        }
        self
    }

    pub fn result(self, ty: Type) -> Self {
        self.results([ty])
    }

    pub fn results(mut self, types: impl AsRef<[Type]>) -> Self {
        self.spec.results.extend_from_slice(types.as_ref());
        self
    }

    pub fn attr(mut self, name: &str, value: impl Into<Attr>) -> Self {
        self.spec.set_attr(name, value);
        self
    }

    pub fn optional_attr(self, name: &str, value: Option<Attr>) -> Self {
        match value {
            Some(value) => self.attr(name, value),
            None => self,
        }
    }

    pub fn attrs(mut self, attrs: impl AsRef<[NamedAttr]>) -> Self {
        self.spec.attrs.extend_from_slice(attrs.as_ref());
        self
    }

    /// Adds regions that belong to no op yet.
    pub fn regions(mut self, regions: impl AsRef<[Region]>) -> Self {
        self.spec.regions.extend_from_slice(regions.as_ref());
        self
    }

    pub fn successors(mut self, blocks: impl AsRef<[Block]>) -> Self {
        self.spec.successors.extend_from_slice(blocks.as_ref());
        self
    }

    /// Makes the op and leaves it outside any block.
    pub fn detached(self, ir: &mut Ir) -> V {
        V::wrap(ir.complete(self.spec))
    }

    /// Makes the op at the cursor.
    pub fn insert(self, ir: &mut Ir) -> V {
        let op = self.detached(ir);
        ir.insert(op.op());
        op
    }

    /// Makes the op at the cursor and returns its first result.
    pub fn value(self, ir: &mut Ir) -> Value {
        self.insert(ir).op().result(ir)
    }

    /// Makes the op at the cursor and replaces `old` with it. Given no result types, it takes those of `old`.
    pub fn replace(mut self, old: impl View, ir: &mut Ir) -> Rewrite {
        if self.spec.results.is_empty() {
            self.spec.results = old.op().result_types(ir).into();
        }
        let new = self.insert(ir);
        ir.replace_with_op(old, new)
    }
}

impl Ir {
    /// Makes a detached op from exactly these parts, and the default values of attributes. Leaves `spec` unspecified.
    pub fn create(&mut self, spec: &mut OpSpec) -> Op {
        let op = Op::at(self.ops.len());
        spec.sort_attrs_and_add_defaults();
        let data = OpData {
            def: spec.def,
            location: spec.location.unwrap_or(self.cursor_location),
            order: 0,
            block: None,
            previous: None,
            next: None,
            operands: self.allocate_operands(op, &spec.operands, spec.operands.len()),
            operand_capacity: spec.operands.len() as u32,
            results: self.allocate_results(op, &spec.results),
            attrs: Span::append(&mut self.attrs, &spec.attrs),
            regions: Span::append(&mut self.region_lists, &spec.regions),
            successors: Span::append(&mut self.successor_lists, &spec.successors),
            erased: false,
            marked: false,
        };
        self.ops.push(data);
        for region in &spec.regions {
            self.regions[region.id()].parent = Some(op);
        }
        for (index, &block) in spec.successors.iter().enumerate() {
            self.block_mut(block).incoming.push((op, index as u32));
        }
        op
    }

    #[inline]
    pub(super) fn allocate_results(&mut self, op: Op, types: &[Type]) -> Span {
        let span = Span { start: self.values.len() as u32, len: types.len() as u32 };
        for (index, &ty) in types.iter().enumerate() {
            self.new_value(ty, Owner::Op(op), index);
        }
        span
    }

    /// Gives an op that was made without results those that its definition infers, if it does.
    pub fn infer_results(&mut self, op: Op) -> Verdict {
        let types = match (op.interface::<InferTypes>(self), op.operands(self).first()) {
            (Some(infer), _) => infer.0(op, self)?,
            (None, Some(first)) if op.has(self, Flags::SAME_OPERANDS_AND_RESULT_TYPE) => {
                vec![first.ty(self); op.def(self).results.len()]
            }
            _ => return Ok(()),
        };
        self.op_mut(op).results = self.allocate_results(op, &types);
        Ok(())
    }

    fn complete(&mut self, mut spec: OpSpec) -> Op {
        while spec.regions.len() < spec.def.regions.iter().filter(|region| region.arity == Arity::One).count() {
            spec.regions.push(self.new_region());
        }
        let op = self.create(&mut spec);
        if spec.results.is_empty()
            && let Err(error) = self.infer_results(op)
        {
            // The op stays usable, and the verifier that follows the pass refuses it.
            self.report(error);
            self.op_mut(op).results = self.allocate_results(op, &vec![Type::none(); spec.def.results.len()]);
        }
        op
    }

    /// Makes new ops go to `place`, one after another.
    pub fn set_cursor(&mut self, place: Place) {
        self.cursor = self.resolve_place(place);
    }

    /// Where new ops go. `None` before the first [`Ir::set_cursor`].
    pub fn cursor(&self) -> Option<Place> {
        self.cursor.map(|(block, before)| before.map_or(Place::End(block), Place::Before))
    }

    /// Sets the location of new ops that state none.
    pub fn set_cursor_location(&mut self, location: Location) {
        self.cursor_location = location;
    }

    pub fn cursor_location(&self) -> Location {
        self.cursor_location
    }

    /// Makes new ops go before `op` and take its location. Each pattern starts like this at its root.
    #[inline]
    pub fn cursor_before(&mut self, op: impl View) {
        self.set_cursor(Place::Before(op.op()));
        self.cursor_location = op.op().location(self);
    }

    /// Makes new ops go after `op` and take its location.
    pub fn cursor_after(&mut self, op: impl View) {
        self.set_cursor(Place::After(op.op()));
        self.cursor_location = op.op().location(self);
    }

    /// Runs `build` with the cursor at `place`, then puts the cursor and its location back.
    pub fn at<T>(&mut self, place: Place, build: impl FnOnce(&mut Ir) -> T) -> T {
        let saved = (self.cursor, self.cursor_location);
        self.set_cursor(place);
        let built = build(self);
        (self.cursor, self.cursor_location) = saved;
        built
    }

    /// Puts a detached op at the cursor.
    pub fn insert(&mut self, op: Op) {
        let place = self.cursor().expect("the cursor is set before ops are inserted");
        self.move_op(op, place);
    }
}
