//! Folding float arithmetic.

use std::ops::Mul;

use relit_ir::Float;
use relit_rewrite::prelude::*;

use super::evaluate::{binary, unary, uniform};
use super::{FastMath, MulF, NegF, locate_at_all, pair};

type Test = fn(Float) -> bool;
type Operator = fn(Float, Float) -> Float;

/// `-(-x)` is `x`.
pub(super) fn negate(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    match ir.producer::<NegF>(op.operand(ir, 0)) {
        Some(inner) => Some(inner.operand(ir).into()),
        None => unary(op, constants, ir, |x: Float| Some(-x)),
    }
}

/// A right operand that `is_identity` leaves the left one as it is.
pub(super) fn with_identity(
    op: Op,
    constants: &[Option<Attr>],
    ir: &mut Ir,
    is_identity: Test,
    apply: Operator,
) -> Fold {
    if uniform(constants[1]).is_some_and(is_identity) {
        return Some(op.operand(ir, 0).into());
    }
    binary(op, constants, ir, |a, b| Some(apply(a, b)))
}

/// `x * 1` is `x`. Where NaNs and the sign of zero do not matter, `x * 0` is 0.
pub(super) fn multiply(op: MulF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let is_loose = |flags: FastMath| flags.contains(FastMath::NNAN) && flags.contains(FastMath::NSZ);
    if uniform(constants[1]).is_some_and(Float::is_zero) && is_loose(op.fastmath(ir)) {
        return Some(op.rhs(ir).into());
    }
    with_identity(*op, constants, ir, Float::is_one, Float::mul)
}

/// The maximum or minimum of `x` and itself is `x`.
pub(super) fn extremum(op: Op, constants: &[Option<Attr>], ir: &mut Ir, is_identity: Test, apply: Operator) -> Fold {
    let (lhs, rhs) = pair(op, ir);
    if lhs == rhs { Some(rhs.into()) } else { with_identity(op, constants, ir, is_identity, apply) }
}

/// `-x * -y` is `x * y`, and the same for a quotient.
pub(super) fn cancel_negations(op: Op, ir: &mut Ir) -> Rewrite {
    let (lhs, rhs) = pair(op, ir);
    let (x, y) = (ir.producer::<NegF>(lhs)?.operand(ir), ir.producer::<NegF>(rhs)?.operand(ir));
    require(x.ty(ir) == y.ty(ir))?;
    locate_at_all(ir, op, &[lhs, rhs]);
    NewOp::new(op.def(ir)).operands([x, y]).optional_attr("fastmath", op.attr(ir, "fastmath")).replace(op, ir)
}
