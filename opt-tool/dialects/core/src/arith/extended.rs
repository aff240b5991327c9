//! Sums and products whose overflow is a second result.

use relit_ir::Int;
use relit_rewrite::Outcome;
use relit_rewrite::prelude::*;

use super::Extended;
use super::evaluate::{is_int, splat, zip};

/// The first operand, and a second result of zero.
fn unchanged(op: Extended, ir: &Ir) -> Fold {
    let zero = splat(op.results(ir)[1].ty(ir), 0)?;
    Some([Outcome::from(op.lhs(ir)), zero.into()].into_iter().collect())
}

fn both(op: Extended, constants: &[Option<Attr>], ir: &Ir, compute: impl Fn(Int, Int) -> [Int; 2]) -> Fold {
    let part = |at: usize| zip(constants, op.results(ir)[at].ty(ir), |a, b| compute(a, b).into_iter().nth(at));
    Some([part(0)?, part(1)?].into_iter().collect())
}

/// `x + 0` is `x`, without a carry.
pub(super) fn add(op: Extended, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if is_int(constants[1], Int::is_zero) {
        return unchanged(op, ir);
    }
    both(op, constants, ir, |a, b| {
        let (sum, carry) = a.overflowing_add(&b, false);
        [sum, Int::from_bool(carry)]
    })
}

/// Both halves of `x * 0` are 0, and an unsigned `x * 1` has a high half of 0.
pub(super) fn multiply(op: Extended, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    if is_int(constants[1], Int::is_zero) {
        return Some([constants[1]?; 2].into_iter().collect());
    }
    if !signed && is_int(constants[1], Int::is_one) {
        return unchanged(op, ir);
    }
    both(op, constants, ir, |a, b| [a.wrapping_mul(&b), a.mul_high(&b, signed)])
}
