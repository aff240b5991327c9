//! Folding float arithmetic.

use std::ops::Mul;

use relit_ir::Float;
use relit_rewrite::prelude::*;

use super::evaluate::{binary, unary, uniform};
use super::{FastMath, FloatBinary, NegF};

type Test = fn(Float) -> bool;
type Operator = fn(Float, Float) -> Float;

/// `-(-x)` is `x`.
pub(super) fn negate(op: NegF, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    match ir.producer::<NegF>(op.operand(ir)) {
        Some(inner) => Some(inner.operand(ir).into()),
        None => unary(op, constants, ir, |x: Float| Some(-x)),
    }
}

/// A right operand that `is_identity` leaves the left one as it is.
pub(super) fn with_identity(
    op: FloatBinary,
    constants: &[Option<Attr>],
    ir: &mut Ir,
    is_identity: Test,
    apply: Operator,
) -> Fold {
    if uniform(constants[1]).is_some_and(is_identity) {
        return Some(op.lhs(ir).into());
    }
    by_kernel(op, constants, ir).or_else(|| binary(op, constants, ir, |a, b| Some(apply(a, b))))
}

/// The kernel's loops are many times as fast on a tensor, but cost more than they save on one number.
fn by_kernel(op: FloatBinary, constants: &[Option<Attr>], ir: &Ir) -> Fold {
    require(constants.iter().all(|constant| constant.is_some_and(|it| it.as_dense().is_some())))?;
    relit_eval::attr_of(relit_eval::fold(*op, constants, ir)?.pop()?, op.result_type(ir)).map(Folded::from)
}

/// `x * 1` is `x`. Where NaNs and the sign of zero do not matter, `x * 0` is 0.
pub(super) fn multiply(op: FloatBinary, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if uniform(constants[1]).is_some_and(Float::is_zero) && op.fastmath(ir).contains(FastMath::NNAN | FastMath::NSZ) {
        return Some(op.rhs(ir).into());
    }
    with_identity(op, constants, ir, Float::is_one, Float::mul)
}

/// The maximum or minimum of `x` and itself is `x`.
pub(super) fn extremum(
    op: FloatBinary,
    constants: &[Option<Attr>],
    ir: &mut Ir,
    is_identity: Test,
    apply: Operator,
) -> Fold {
    let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
    if lhs == rhs { Some(rhs.into()) } else { with_identity(op, constants, ir, is_identity, apply) }
}
