//! The operators, and the rules that they apply. The order of the rules decides the printed form.

use crate::BinaryOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::{AffineExpr, ExprKind};
use std::ops;

impl AffineExpr {
    /// Applies `op` and simplifies.
    pub fn binary(op: BinaryOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        simplify(op, &lhs, &rhs).unwrap_or_else(|| match (op, lhs.kind(), rhs.kind()) {
            (Add | Mul, ExprKind::Dim(a), ExprKind::Dim(b)) | (Add | Mul, ExprKind::Symbol(a), ExprKind::Symbol(b))
                if a > b =>
            {
                AffineExpr::node(op, rhs, lhs)
            }
            _ => AffineExpr::node(op, lhs, rhs),
        })
    }

    pub fn floor_div(&self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(FloorDiv, self.clone(), rhs.into())
    }

    pub fn ceil_div(&self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(CeilDiv, self.clone(), rhs.into())
    }

    pub fn modulo(&self, rhs: impl Into<AffineExpr>) -> AffineExpr {
        AffineExpr::binary(Mod, self.clone(), rhs.into())
    }

    fn is_multiple_of(&self, factor: i64) -> bool {
        self.largest_known_divisor().is_multiple_of(factor.unsigned_abs())
    }
}

macro_rules! operators {
    ($($operand:ty),*) => {$(
        impl<T: Into<AffineExpr>> ops::Add<T> for $operand {
            type Output = AffineExpr;
            fn add(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), rhs.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Sub<T> for $operand {
            type Output = AffineExpr;
            fn sub(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), -rhs.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Mul<T> for $operand {
            type Output = AffineExpr;
            fn mul(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Mul, self.into(), rhs.into())
            }
        }

        impl ops::Neg for $operand {
            type Output = AffineExpr;
            fn neg(self) -> AffineExpr {
                self * -1
            }
        }
    )*};
}

operators!(AffineExpr, &AffineExpr);

fn simplify(op: BinaryOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if let (Some(a), Some(b)) = (lhs.as_constant(), rhs.as_constant()) {
        return op.apply(a, b).map(AffineExpr::constant);
    }
    match op {
        // Dimensions come first, then symbols, then constants.
        Add | Mul if rank(lhs) > rank(rhs) => Some(AffineExpr::binary(op, rhs.clone(), lhs.clone())),
        Add => sum(lhs, rhs),
        Mul => product(lhs, rhs),
        Mod => remainder(lhs, rhs.as_constant().filter(|&modulus| modulus > 0)?),
        FloorDiv | CeilDiv => quotient(op, lhs, rhs.as_constant().filter(|&divisor| divisor != 0)?),
    }
}

fn rank(expr: &AffineExpr) -> (bool, bool) {
    (expr.is_symbolic_or_constant(), expr.as_constant().is_some())
}

/// `(x op c) op y` is `(x op y) op c`, with the constants folded if `y` is one.
fn constant_last(op: BinaryOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (x, constant) = lhs.with_constant(op)?;
    let (inner, constant) = match rhs.as_constant() {
        Some(other) => (x.clone(), op.apply(constant, other)?),
        None => (AffineExpr::binary(op, x.clone(), rhs.clone()), constant),
    };
    Some(AffineExpr::binary(op, inner, constant.into()))
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if rhs.as_constant() == Some(0) {
        return Some(lhs.clone());
    }
    like_terms(lhs, rhs).or_else(|| constant_last(Add, lhs, rhs)).or_else(|| spelled_out_modulo(lhs, rhs))
}

/// `x * a + x * b` is `x * (a + b)`.
fn like_terms(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let [(x, a), (y, b)] = [lhs, rhs].map(|term| term.with_constant(Mul).unwrap_or((term, 1)));
    if x == y { Some(x * a.checked_add(b)?) } else { None }
}

/// `x - (x floordiv q) * q` is `x mod q`, also when `x` is the last term of a sum.
fn spelled_out_modulo(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = rhs.operands_of(Mul)?;
    let factor = factor.as_constant();
    if let (Some(-1), Some((quotient, multiplier))) = (factor, scaled.operands_of(Mul))
        && quotient.operands_of(FloorDiv) == Some((lhs, multiplier))
    {
        return Some(lhs.modulo(multiplier));
    }
    let (dividend, divisor) = scaled.operands_of(FloorDiv)?;
    if dividend == lhs && divisor.as_constant().is_some_and(|divisor| divisor > 0 && factor == Some(-divisor)) {
        return Some(lhs.modulo(divisor));
    }
    let (first, last) = lhs.operands_of(Add)?;
    Some(first + simplify(Add, last, rhs)?)
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match rhs.as_constant() {
        Some(0) => Some(rhs.clone()),
        Some(1) => Some(lhs.clone()),
        _ if rhs.is_symbolic_or_constant() => constant_last(Mul, lhs, rhs),
        _ => None,
    }
}

fn quotient(op: BinaryOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((x, factor)) = lhs.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| x * (factor / divisor));
    }
    let (a, b) = lhs.operands_of(Add)?;
    let splits = op == FloorDiv && (a.is_multiple_of(divisor) || b.is_multiple_of(divisor));
    splits.then(|| a.floor_div(divisor) + b.floor_div(divisor))
}

fn remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if lhs.is_multiple_of(modulus) {
        return Some(0.into());
    }
    let rest = match lhs.kind() {
        ExprKind::Binary(Add, multiple, rest) if multiple.is_multiple_of(modulus) => rest,
        ExprKind::Binary(Add, rest, multiple) if multiple.is_multiple_of(modulus) => rest,
        _ => lhs.with_constant(Mod).filter(|&(_, inner)| inner > 0 && inner % modulus == 0)?.0,
    };
    Some(rest.modulo(modulus))
}
