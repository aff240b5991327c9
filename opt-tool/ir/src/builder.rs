//! Describing a new op step by step.

use crate::{Attr, Block, Ir, Location, NamedAttr, Op, OpDef, OpSpec, Region, Rewrite, Type, Value, View};

/// An op that does not exist yet. It borrows nothing until the last step, so its arguments can read the IR:
///
/// ```text
/// let sum = tfl::Add::new(op.lhs(ir), one).fused_activation_function(Activation::Relu).value(ir);
/// ```
///
/// A view's `new` takes the operands, and what it returns has a setter for each attribute. Result types may be left
/// out where the definition can infer them, and empty regions are added as needed.
pub trait Build: Sized {
    type View: View;

    fn spec(&mut self) -> &mut OpSpec;

    fn into_spec(self) -> OpSpec;

    #[inline]
    fn at(mut self, location: Location) -> Self {
        self.spec().location = Some(location);
        self
    }

    #[inline]
    fn result(mut self, ty: Type) -> Self {
        self.spec().results.push(ty);
        self
    }

    #[inline]
    fn results(mut self, types: impl AsRef<[Type]>) -> Self {
        self.spec().results.extend_from_slice(types.as_ref());
        self
    }

    /// Gives only the element type of the result, and leaves its shape to be inferred.
    #[inline]
    fn element(mut self, ty: Type) -> Self {
        self.spec().element = Some(ty);
        self
    }

    /// Adds an attribute that the op's definition does not have, such as `device`.
    #[inline]
    fn annotate(mut self, name: &str, value: impl Into<Attr>) -> Self {
        debug_assert!(self.spec().def.attr(name).is_none(), "`{name}` has a setter of its own");
        self.spec().set_attr(name, value.into());
        self
    }

    /// Adds attributes that were read from other ops.
    #[inline]
    fn attrs(mut self, attrs: impl AsRef<[NamedAttr]>) -> Self {
        self.spec().attrs.extend_from_slice(attrs.as_ref());
        self
    }

    /// Takes the value that `old` has for each attribute that the definitions of both have.
    #[inline]
    fn inherit(mut self, old: impl View, ir: &Ir) -> Self {
        self.spec().inherit(old.op(), ir);
        self
    }

    /// Calls a setter if there is a value for it: `.given(old.axis(ir), |new, axis| new.axis(axis))`.
    #[inline]
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    /// Adds regions that belong to no op yet.
    #[inline]
    fn regions(mut self, regions: impl AsRef<[Region]>) -> Self {
        self.spec().regions.extend_from_slice(regions.as_ref());
        self
    }

    #[inline]
    fn successors(mut self, blocks: impl AsRef<[Block]>) -> Self {
        self.spec().successors.extend_from_slice(blocks.as_ref());
        self
    }

    /// Forgets the kind of op, for code that makes one of several kinds.
    #[inline]
    fn untyped(self) -> NewOp {
        NewOp { spec: self.into_spec() }
    }

    /// Makes the op and leaves it outside any block.
    #[inline]
    fn detached(self, ir: &mut Ir) -> Self::View {
        View::wrap(ir.complete(self.into_spec()))
    }

    /// Makes the op at the cursor.
    #[inline]
    fn insert(self, ir: &mut Ir) -> Self::View {
        View::wrap(insert(self.into_spec(), ir))
    }

    /// Makes the op at the cursor and returns its first result.
    #[inline]
    fn value(self, ir: &mut Ir) -> Value {
        insert(self.into_spec(), ir).result(ir)
    }

    /// Makes the op at the cursor and replaces `old` with it. Given no result types, it takes those of `old`.
    #[inline]
    fn replace(self, old: impl View, ir: &mut Ir) -> Rewrite {
        replace(self.into_spec(), old.op(), ir)
    }
}

// These two are not generic, so that each kind of op does not compile a copy.

fn insert(spec: OpSpec, ir: &mut Ir) -> Op {
    let op = ir.complete(spec);
    ir.insert(op);
    op
}

fn replace(mut spec: OpSpec, old: Op, ir: &mut Ir) -> Rewrite {
    if spec.results.is_empty() {
        spec.results.extend(old.results(ir).iter().map(|result| result.ty(ir)));
    }
    let new = insert(spec, ir);
    ir.replace_with_op(old, new)
}

/// A new op whose kind is chosen at run time. Only the verifier checks its parts, so prefer a view's `new`.
#[must_use]
pub struct NewOp {
    spec: OpSpec,
}

impl NewOp {
    pub fn new(def: &'static OpDef) -> NewOp {
        NewOp { spec: OpSpec::new(def) }
    }

    /// An op with the definition, location, operands and attributes of `op`, but no results or regions yet.
    pub fn like(op: impl View, ir: &Ir) -> NewOp {
        let op = op.op();
        NewOp::new(op.def(ir)).at(op.location(ir)).operands(op.operands(ir)).attrs(op.attrs(ir))
    }

    pub fn operand(self, value: Value) -> Self {
        self.operands([value])
    }

    /// Adds operands.
    pub fn operands(mut self, values: impl AsRef<[Value]>) -> Self {
        self.spec.operands.extend_from_slice(values.as_ref());
        self
    }

    /// Sets all the operands, group by group.
    pub fn operand_groups(mut self, groups: &[&[Value]]) -> Self {
        self.spec.set_operand_groups(groups);
        self
    }

    pub fn attr(mut self, name: &str, value: impl Into<Attr>) -> Self {
        self.spec.set_attr(name, value);
        self
    }

    pub fn optional_attr(self, name: &str, value: Option<Attr>) -> Self {
        self.given(value, |new, value| new.attr(name, value))
    }
}

impl Build for NewOp {
    type View = Op;

    #[inline]
    fn spec(&mut self) -> &mut OpSpec {
        &mut self.spec
    }

    #[inline]
    fn into_spec(self) -> OpSpec {
        self.spec
    }
}
