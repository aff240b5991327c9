//! Folding integer arithmetic.

use std::cmp::Ordering;

use relit_ir::Int;
use relit_rewrite::prelude::*;

use super::evaluate::{are_all, binary, is_int, splat, uniform};
use super::{AddI, IntBinary, MulI, Overflow, SubI, operands_of, partner};

/// A division, which is undefined for some operands.
type Partial = fn(&Int, &Int) -> Option<Int>;

/// Whether dividing by `divisor` is always defined: its range holds neither 0 nor, if `signed`, -1.
pub fn is_safe_divisor(divisor: Value, ir: &Ir, signed: bool) -> bool {
    let all = |test: fn(&Int) -> bool| are_all(divisor.constant(ir), test);
    if signed {
        all(|x| !x.is_zero() && !x.is_negative()) || all(|x| x.is_negative() && !x.is_all_ones())
    } else {
        all(|x| !x.is_zero())
    }
}

/// `x + 0` is `x`, and `(a - b) + b` is `a`.
pub(super) fn add(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    if is_int(constants[1], Int::is_zero) {
        return Some(lhs.into());
    }
    let undone = |difference, added| operands_of::<SubI>(difference, ir).filter(|&(_, b)| b == added);
    if let Some((a, _)) = undone(lhs, rhs).or_else(|| undone(rhs, lhs)) {
        return Some(a.into());
    }
    binary(op, constants, ir, |a: Int, b| Some(a.wrapping_add(&b)))
}

/// `x - x` is 0, `x - 0` is `x`, and `(a + b) - b` is `a`.
pub(super) fn subtract(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    if lhs == rhs
        && let Some(zero) = splat(op.result_type(ir), 0)
    {
        return Some(zero.into());
    }
    if is_int(constants[1], Int::is_zero) {
        return Some(lhs.into());
    }
    if let Some(rest) = operands_of::<AddI>(lhs, ir).and_then(|terms| partner(terms, rhs)) {
        return Some(rest.into());
    }
    binary(op, constants, ir, |a: Int, b| Some(a.wrapping_sub(&b)))
}

/// `x * 0` is 0, and `x * 1` is `x`.
pub(super) fn multiply(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    match uniform::<Int>(constants[1]) {
        Some(factor) if factor.is_zero() => Some(op.rhs(ir).into()),
        Some(factor) if factor.is_one() => Some(op.lhs(ir).into()),
        _ => binary(op, constants, ir, |a: Int, b| Some(a.wrapping_mul(&b))),
    }
}

/// `(a * b) / b` is `a`, if the product has the flag that says it does not wrap.
pub(super) fn divide(
    op: IntBinary,
    constants: &[Option<Attr>],
    ir: &mut Ir,
    no_wrap: Overflow,
    divide: Partial,
) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    let product = ir.producer::<MulI>(lhs).filter(|product| product.overflow_flags(ir).contains(no_wrap));
    match product.and_then(|product| partner((product.lhs(ir), product.rhs(ir)), rhs)) {
        Some(factor) if !is_int(constants[1], Int::is_one) => Some(factor.into()),
        _ => divide_rounding(op, constants, ir, divide),
    }
}

/// `x / 1` is `x`.
pub(super) fn divide_rounding(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir, divide: Partial) -> Fold {
    if is_int(constants[1], Int::is_one) {
        return Some(op.lhs(ir).into());
    }
    binary(op, constants, ir, |a, b| divide(&a, &b))
}

/// mlir-opt divides magnitudes, and so leaves alone the one value that has none.
pub(super) fn ceil_sdiv(a: &Int, b: &Int) -> Option<Int> {
    a.ceil_sdiv(b).filter(|_| a.is_zero() || !(a.is_signed_min() || b.is_signed_min()))
}

/// `x % 1` is 0.
pub(super) fn remainder(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir, remainder: Partial) -> Fold {
    if is_int(constants[1], Int::is_one) {
        return splat(op.result_type(ir), 0).map(Folded::from);
    }
    binary(op, constants, ir, |a, b| remainder(&a, &b))
}

/// The maximum or minimum of `x` and itself is `x`. An end of the type's range always wins or always loses.
pub(super) fn extremum(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir, wanted: Ordering, signed: bool) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    if lhs == rhs {
        return Some(rhs.into());
    }
    let end = uniform::<Int>(constants[1]).and_then(|value| {
        let (top, bottom) = if signed {
            (value.is_signed_max(), value.is_signed_min())
        } else {
            (value.is_all_ones(), value.is_zero())
        };
        (top || bottom).then_some(if top { Ordering::Greater } else { Ordering::Less })
    });
    match end {
        Some(end) => Some(if end == wanted { rhs } else { lhs }.into()),
        None => binary(op, constants, ir, |a: Int, b| Some(if a.compare(&b, signed) == wanted { a } else { b })),
    }
}
