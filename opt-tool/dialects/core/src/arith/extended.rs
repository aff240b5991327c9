//! Sums and products whose overflow is a second result.

use relit_ir::{Int, OpDef};
use relit_rewrite::Outcome;
use relit_rewrite::prelude::*;

use super::evaluate::{is_int, splat, zip};
use super::{CmpI, CmpIPredicate, Constant, ExtSI, locate_at_all, pair};

/// The first operand, and a second result of zero.
fn unchanged(op: Op, ir: &Ir) -> Fold {
    let zero = splat(op.results(ir)[1].ty(ir), 0)?;
    Some([Outcome::from(op.operand(ir, 0)), zero.into()].into_iter().collect())
}

fn both(op: Op, constants: &[Option<Attr>], ir: &Ir, compute: impl Fn(Int, Int) -> [Int; 2]) -> Fold {
    let part = |at: usize| zip(constants, op.results(ir)[at].ty(ir), |a, b| compute(a, b).into_iter().nth(at));
    Some([part(0)?, part(1)?].into_iter().collect())
}

/// `x + 0` is `x`, without a carry.
pub(super) fn add(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if is_int(constants[1], Int::is_zero) {
        return unchanged(op, ir);
    }
    both(op, constants, ir, |a, b| {
        let (sum, carry) = a.overflowing_add(&b, false);
        [sum, Int::from_bool(carry)]
    })
}

/// Both halves of `x * 0` are 0, and an unsigned `x * 1` has a high half of 0.
pub(super) fn multiply(op: Op, constants: &[Option<Attr>], ir: &mut Ir, signed: bool) -> Fold {
    if is_int(constants[1], Int::is_zero) {
        return Some([constants[1]?; 2].into_iter().collect());
    }
    if !signed && is_int(constants[1], Int::is_one) {
        return unchanged(op, ir);
    }
    both(op, constants, ir, |a, b| [a.wrapping_mul(&b), a.mul_high(&b, signed)])
}

/// Where the second result is unused, the `plain` op will do.
pub(super) fn low_half_only(op: Op, ir: &mut Ir, plain: &'static OpDef) -> Rewrite {
    require(op.results(ir)[1].is_unused(ir))?;
    let low = NewOp::new(plain).operands(op.operands(ir)).value(ir);
    ir.replace(op, [low, low])
}

/// The high half of a signed `x * 1` is the sign of `x`.
pub(super) fn signed_times_one(op: Op, ir: &mut Ir) -> Rewrite {
    let ((x, one), ty) = (pair(op, ir), op.result_type(ir));
    let is_one = is_int(one.constant(ir), |one| one.is_one() && !one.is_negative());
    let zero = (is_one && !ty.element().is_index()).then(|| splat(ty, 0))??;
    locate_at_all(ir, op, &[one]);
    let zero = Constant::of(zero).value(ir);
    let is_negative = CmpI::of(CmpIPredicate::Slt, x, zero).value(ir);
    let sign = ExtSI::build().operand(is_negative).result(ty).value(ir);
    ir.replace(op, [x, sign])
}
