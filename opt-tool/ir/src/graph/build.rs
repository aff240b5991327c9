//! Making ops.

use smallvec::SmallVec;

use super::{Block, Ir, Op, OpData, Owner, Place, Region, Span, Value};
use crate::def::{Arity, OPERAND_SEGMENTS, RESULT_SEGMENTS};
use crate::interfaces::{InferTypes, ResultRules};
use crate::{Attr, Flags, Location, Name, NamedAttr, OpDef, Type, Verdict, View};

/// All the parts of an op that does not exist yet.
#[derive(Clone)]
pub struct OpSpec {
    pub def: &'static OpDef,
    /// That of the cursor, if `None`.
    pub location: Option<Location>,
    pub operands: SmallVec<[Value; 6]>,
    pub results: SmallVec<[Type; 2]>,
    /// The element type of results that are left to be inferred.
    pub element: Option<Type>,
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
            element: None,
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

    /// Sets all the operands, group by group, and records the groups' sizes if the definition needs that.
    pub fn set_operand_groups(&mut self, groups: &[&[Value]]) {
        self.operands = groups.iter().copied().flatten().copied().collect();
        if self.def.flags.contains(Flags::OPERAND_SEGMENTS) {
            self.set_operand_segments(groups.iter().map(|group| group.len()));
        }
    }

    /// See [`Build::inherit`](crate::Build::inherit).
    pub(crate) fn inherit(&mut self, old: Op, ir: &Ir) {
        for wanted in self.def.attrs.iter().filter(|it| ![OPERAND_SEGMENTS, RESULT_SEGMENTS].contains(&it.name)) {
            let Some(value) = old.def(ir).attr(wanted.name).and_then(|_| old.attr_or_default(ir, wanted.name)) else {
                continue;
            };
            if old.has_attr(ir, wanted.name) || wanted.default.is_none_or(|default| default() != value) {
                self.set_attr(wanted.name, value);
            }
        }
    }

    pub(super) fn sort_attrs_and_add_defaults(&mut self) {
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

    fn complete_results(&mut self, op: Op, element: Option<Type>) -> Verdict {
        self.infer_results(op)?;
        let mut types = op.result_types(self);
        if let Some(rules) = op.def(self).dialect_interface::<ResultRules>().filter(|_| types.is_empty()) {
            types = (rules.unranked)(op, self, element)?;
            self.op_mut(op).results = self.allocate_results(op, &types);
            let shapes = if types.is_empty() { Vec::new() } else { (rules.shapes)(op, self) };
            types.iter_mut().zip(shapes).for_each(|(ty, shape)| *ty = Type::tensor_of(shape.as_deref(), ty.element()));
        } else if let (Some(element), [only]) = (element, &mut types[..]) {
            *only = only.with_element(element);
        }
        for (result, ty) in self.op(op).results.range().zip(types) {
            self.values[result].ty = ty;
        }
        Ok(())
    }

    /// Like [`Ir::create`], but adds the empty regions and infers the result types that `spec` leaves out.
    pub(crate) fn complete(&mut self, mut spec: OpSpec) -> Op {
        while spec.regions.len() < spec.def.regions.iter().filter(|region| region.arity == Arity::One).count() {
            spec.regions.push(self.new_region());
        }
        let op = self.create(&mut spec);
        if spec.results.is_empty()
            && let Err(error) = self.complete_results(op, spec.element)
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
