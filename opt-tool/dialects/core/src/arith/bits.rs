//! Bitwise logic and shifts.

use relit_ir::Int;
use relit_rewrite::prelude::*;

use super::evaluate::{are_numbers, binary, is_int, splat, uniform};
use super::{AndI, Constant, IntBinary, XOrI, operands_of, partner};

impl XOrI {
    /// Makes, at the cursor, the negation of an `i1`.
    pub fn not(ir: &mut Ir, condition: Value) -> Value {
        XOrI::new(condition, Constant::bool(ir, true)).value(ir)
    }
}

/// `x`, if `value` is `x` with every bit flipped.
pub fn negation_of(value: Value, ir: &Ir) -> Option<Value> {
    let (x, mask) = operands_of::<XOrI>(value, ir)?;
    is_int(mask.constant(ir), Int::is_all_ones).then_some(x)
}

/// The operand that is the negation of the other.
fn negated_operand(op: IntBinary, ir: &Ir) -> Option<Value> {
    let (lhs, rhs) = op.pair(ir);
    [(rhs, lhs), (lhs, rhs)].into_iter().find(|&(a, b)| negation_of(a, ir) == Some(b)).map(|(negated, _)| negated)
}

/// `x & 0` and `x & ~x` are 0, `x & -1` is `x`, and `a & (a & b)` is `a & b`.
pub(super) fn and(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    let includes = |outer, inner| operands_of::<AndI>(outer, ir).and_then(|terms| partner(terms, inner)).is_some();
    match uniform::<Int>(constants[1]) {
        Some(mask) if mask.is_zero() => Some(rhs.into()),
        Some(mask) if mask.is_all_ones() => Some(lhs.into()),
        _ if negated_operand(op, ir).is_some() => splat(op.result_type(ir), 0).map(Folded::from),
        _ if includes(lhs, rhs) => Some(lhs.into()),
        _ if includes(rhs, lhs) => Some(rhs.into()),
        _ => binary(op, constants, ir, |a: Int, b| Some(a.and(&b))),
    }
}

/// `x | 0` is `x`, and `x | -1` and `x | ~x` are -1.
pub(super) fn or(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    match (uniform::<Int>(constants[1]), negated_operand(op, ir)) {
        (Some(mask), _) if mask.is_zero() => Some(op.lhs(ir).into()),
        (Some(mask), _) if mask.is_all_ones() => Some(constants[1]?.into()),
        (_, Some(negated)) => Some(operands_of::<XOrI>(negated, ir)?.1.into()),
        _ => binary(op, constants, ir, |a: Int, b| Some(a.or(&b))),
    }
}

/// `x ^ 0` is `x`, `x ^ x` is 0, and `(x ^ a) ^ a` is `x`.
pub(super) fn xor(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (lhs, rhs) = op.pair(ir);
    if is_int(constants[1], Int::is_zero) {
        return Some(lhs.into());
    }
    if lhs == rhs {
        return splat(op.result_type(ir), 0).map(Folded::from);
    }
    let cancelled = |outer, inner| partner(operands_of::<XOrI>(outer, ir)?, inner);
    match cancelled(lhs, rhs).or_else(|| cancelled(rhs, lhs)) {
        Some(rest) => Some(rest.into()),
        None => binary(op, constants, ir, |a: Int, b| Some(a.xor(&b))),
    }
}

/// A shift by 0 changes nothing. One by the width or more is undefined, and stays.
pub(super) fn shift(op: IntBinary, constants: &[Option<Attr>], ir: &mut Ir, shift: fn(&Int, u32) -> Int) -> Fold {
    if is_int(constants[1], Int::is_zero) {
        return Some(op.lhs(ir).into());
    }
    require(are_numbers(constants))?;
    binary(op, constants, ir, |value, amount| Some(shift(&value, amount.shift_amount()?)))
}
