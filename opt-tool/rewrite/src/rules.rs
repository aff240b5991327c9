//! What the code that is generated from rule files calls.

use relit_ir::{Attr, Ir, Location, LocationKind, Op, OpKind, Type, Value, View};

/// The case of an enum, by a number that the build has checked.
pub fn case<C: crate::tables::Case>(number: u64) -> C {
    C::numbered(number).expect("the rule names a case")
}

/// The `V` whose only result is `value`.
#[inline]
pub fn producer<V: View>(value: Value, ir: &Ir) -> Option<V> {
    ir.producer(value).filter(|op: &V| op.op().results(ir).len() == 1)
}

/// Whether `value` is a constant all of whose elements are `number`. Zero is zero whatever its sign.
pub fn is_splat(value: Value, ir: &Ir, number: f64) -> bool {
    let element = value.constant(ir).and_then(Attr::splat_or_scalar);
    element.and_then(|element| element.as_f64().or(element.as_i64().map(|int| int as f64))) == Some(number)
}

/// Like [`is_splat`], for a constant without dimensions, which cannot broadcast another operand.
pub fn is_scalar(value: Value, ir: &Ir, number: f64) -> bool {
    let ty = value.ty(ir);
    (!ty.is_shaped() || ty.rank() == Some(0)) && is_splat(value, ir, number)
}

/// Whether a `V` may have each of `values` in this group of its operands.
#[inline]
pub fn takes<V: OpKind>(group: usize, values: &[Value], ir: &Ir) -> bool {
    values.iter().all(|value| (V::DEF.operands[group].constraint.accepts)(value.ty(ir)))
}

/// Whether a `V` may have the types of the results of `old`.
#[inline]
pub fn yields_like<V: OpKind>(old: Op, ir: &Ir) -> bool {
    let group = |index: usize| V::DEF.results.get(index).or(V::DEF.results.last());
    let accepts =
        |result: &Value| group(result.index(ir)).is_some_and(|group| (group.constraint.accepts)(result.ty(ir)));
    old.results(ir).iter().all(accepts)
}

/// The default test of whether a matched value can replace a result.
#[inline]
pub fn has_same_type(ir: &Ir, old: Value, new: Value) -> bool {
    old.ty(ir) == new.ty(ir)
}

/// Gives new ops the locations of all the ops that they stand for.
pub fn locate_at_all(ir: &mut Ir, op: impl View, inner: &[Value]) {
    /// Without a limit, the locations along a chain would take memory by the square of its length.
    const MOST_PARTS: usize = 32;
    let is_short =
        |location: &Location| !matches!(location.kind(), LocationKind::Fused { parts, .. } if parts.len() > MOST_PARTS);
    let others = inner.iter().map(|value| value.location(ir)).filter(is_short);
    ir.set_cursor_location(Location::fused(std::iter::once(op.op().location(ir)).chain(others), None));
}

/// What may follow the colon after a new op: a type, or a value for its type.
pub trait TypeSource {
    fn type_in(self, ir: &Ir) -> Type;
}

impl TypeSource for Type {
    fn type_in(self, _: &Ir) -> Type {
        self
    }
}

impl TypeSource for Value {
    fn type_in(self, ir: &Ir) -> Type {
        self.ty(ir)
    }
}
