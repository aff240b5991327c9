//! Computing with constants, element by element. A poison operand makes the result poison.

use relit_ir::{Float, Int};
use relit_rewrite::prelude::*;

use crate::ub::is_poison;

/// An element of a constant: an [`Int`] or a [`Float`].
pub trait Number: Sized {
    fn of_scalar(constant: Attr) -> Option<Self>;
    fn of_element(constant: Dense, at: usize) -> Option<Self>;
    fn to_scalar(self, ty: Type) -> Attr;
    fn push_to(self, bytes: &mut Vec<u8>);
}

impl Number for Int {
    fn of_scalar(constant: Attr) -> Option<Int> {
        constant.as_int().cloned()
    }

    fn of_element(constant: Dense, at: usize) -> Option<Int> {
        constant.has_ints().then(|| constant.int(at))
    }

    fn to_scalar(self, ty: Type) -> Attr {
        Attr::wide_int(ty, self)
    }

    fn push_to(self, bytes: &mut Vec<u8>) {
        Dense::push_int(bytes, &self);
    }
}

impl Number for Float {
    fn of_scalar(constant: Attr) -> Option<Float> {
        constant.as_float()
    }

    fn of_element(constant: Dense, at: usize) -> Option<Float> {
        constant.has_floats().then(|| constant.float(at))
    }

    fn to_scalar(self, _: Type) -> Attr {
        Attr::float(self)
    }

    fn push_to(self, bytes: &mut Vec<u8>) {
        Dense::push_float(bytes, self);
    }
}

/// The value of a scalar, or of every element of a splat.
#[inline]
pub fn uniform<N: Number>(constant: Option<Attr>) -> Option<N> {
    match constant?.as_dense() {
        Some(dense) => N::of_element(Some(dense).filter(|dense| dense.is_splat())?, 0),
        None => N::of_scalar(constant?),
    }
}

/// Whether `constant` is a scalar or splat integer that passes `test`.
#[inline]
pub fn is_int(constant: Option<Attr>, test: impl FnOnce(&Int) -> bool) -> bool {
    uniform(constant).is_some_and(|value| test(&value))
}

/// Whether `constant` holds integers that all pass `test`.
pub fn are_all(constant: Option<Attr>, test: impl Fn(&Int) -> bool) -> bool {
    match constant.and_then(Attr::as_dense).filter(|dense| dense.has_ints() && !dense.is_splat()) {
        Some(dense) => (0..dense.len()).all(|at| test(&dense.int(at))),
        None => is_int(constant, test),
    }
}

/// The integer constant of `ty` whose every element is `value`. A dynamic shape has none.
pub fn splat(ty: Type, value: i64) -> Option<Attr> {
    if !ty.is_shaped() {
        return Some(Attr::int(ty, value));
    }
    ty.has_static_shape().then(|| Dense::from_i64s(ty, [value]).attr())
}

/// The constant of `ty` that `compute` makes of each element. `None` if it refuses any.
pub fn map<A: Number, R: Number>(operand: Option<Attr>, ty: Type, compute: impl Fn(A) -> Option<R>) -> Option<Attr> {
    zip(&[operand, operand], ty, |value, _| compute(value))
}

/// Like [`map`], for the elements of two operands.
#[inline]
pub fn zip<A: Number, R: Number>(
    operands: &[Option<Attr>],
    ty: Type,
    compute: impl Fn(A, A) -> Option<R>,
) -> Option<Attr> {
    if let Some(&poison) = operands.iter().flatten().find(|&&constant| is_poison(constant)) {
        return Some(poison);
    }
    let (a, b) = (operands[0]?, operands[1]?);
    let (Some(a), Some(b)) = (a.as_dense(), b.as_dense()) else {
        return Some(compute(A::of_scalar(a)?, A::of_scalar(b)?)?.to_scalar(ty));
    };
    if a.ty() != b.ty() || a.ty().shape() != ty.shape() {
        return None;
    }
    let mut bytes = Vec::new();
    for at in 0..if a.is_splat() && b.is_splat() { 1 } else { a.len() } {
        compute(A::of_element(a, at)?, A::of_element(b, at)?)?.push_to(&mut bytes);
    }
    Some(Dense::from_bytes(ty, bytes).attr())
}

/// Whether both operands are numbers, for the few ops that poison does not pass through.
pub(super) fn are_numbers(constants: &[Option<Attr>]) -> bool {
    constants.iter().all(|constant| constant.is_some_and(|constant| !is_poison(constant)))
}

/// Folds an op of one constant operand.
pub fn unary<A: Number, R: Number>(
    op: impl View,
    constants: &[Option<Attr>],
    ir: &Ir,
    compute: impl Fn(A) -> Option<R>,
) -> Fold {
    map(constants[0], op.op().result_type(ir), compute).map(Folded::from)
}

/// Folds an op of two constant operands.
#[inline]
pub fn binary<A: Number, R: Number>(
    op: impl View,
    constants: &[Option<Attr>],
    ir: &Ir,
    compute: impl Fn(A, A) -> Option<R>,
) -> Fold {
    zip(constants, op.op().result_type(ir), compute).map(Folded::from)
}
