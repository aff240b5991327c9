//! Typed views of ops: `arith::AddI` is an [`Op`] known to be an `arith.addi`, with its parts by name.

use crate::{Ir, Op, OpDef, Value};

/// An op known to be of some class: one kind of op, any op with some trait, or (for [`Op`] itself) any op.
pub trait View: Copy {
    /// The one definition that can match, if there is only one.
    const ONLY: Option<&'static OpDef> = None;

    fn matches(def: &'static OpDef) -> bool;

    /// Views `op` without a check.
    fn wrap(op: Op) -> Self;

    fn op(self) -> Op;
}

/// The view of exactly one kind of op.
pub trait OpKind: Copy + std::ops::Deref<Target = Op> {
    const DEF: &'static OpDef;

    fn unchecked(op: Op) -> Self;
}

impl<T: OpKind> View for T {
    const ONLY: Option<&'static OpDef> = Some(T::DEF);

    #[inline]
    fn matches(def: &'static OpDef) -> bool {
        def == T::DEF
    }

    #[inline]
    fn wrap(op: Op) -> T {
        T::unchecked(op)
    }

    #[inline]
    fn op(self) -> Op {
        *self
    }
}

impl View for Op {
    #[inline]
    fn matches(_: &'static OpDef) -> bool {
        true
    }

    #[inline]
    fn wrap(op: Op) -> Op {
        op
    }

    #[inline]
    fn op(self) -> Op {
        self
    }
}

impl Op {
    #[inline]
    pub fn is<V: View>(self, ir: &Ir) -> bool {
        V::matches(self.def(ir))
    }

    #[inline]
    pub fn cast<V: View>(self, ir: &Ir) -> Option<V> {
        self.is::<V>(ir).then(|| V::wrap(self))
    }

    /// The nearest op around this one that is a `V`.
    pub fn enclosing<V: View>(self, ir: &Ir) -> Option<V> {
        self.ancestors(ir).find_map(|op| op.cast(ir))
    }
}

impl Ir {
    /// The op that defines `value`, if it is a `V`.
    #[inline]
    pub fn producer<V: View>(&self, value: Value) -> Option<V> {
        value.defining_op(self)?.cast(self)
    }
}
