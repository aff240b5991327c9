//! The named operations on single elements.
//!
//! Integers wrap. Functions such as `exp` are computed in the host's `f64` and then rounded, so they have no
//! result for the wider formats.

use crate::{Element, Scalar};
use relit_number::{Float, Int, Rounding};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnaryOp {
    Neg,
    /// Of a complex float, its modulus, which is real.
    Abs,
    /// -1, 0 or 1. A float's zero or NaN is its own sign.
    Sign,
    Not,
    Square,
    Floor,
    Ceil,
    RoundTiesToEven,
    RoundTiesToAway,
    Sqrt,
    Rsqrt,
    Exp,
    Expm1,
    Log,
    Log1p,
    Sin,
    Cos,
    Tanh,
    Logistic,
    IsFinite,
    Real,
    Imag,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BinaryOp {
    /// Of bools, or.
    Add,
    Sub,
    /// Of bools, and.
    Mul,
    /// Integers round toward zero.
    Div,
    /// Has the sign of the dividend.
    Rem,
    FloorDiv,
    /// Has the sign of the divisor.
    FloorMod,
    /// An integer to a negative power has no result.
    Pow,
    /// Propagates NaN.
    Min,
    /// Propagates NaN.
    Max,
    Atan2,
    And,
    Or,
    Xor,
    /// Shifts have no result unless the amount is less than the width.
    ShiftLeft,
    ShiftRightArithmetic,
    ShiftRightLogical,
}

/// Only `Ne` holds for a NaN. Complex values have only `Eq` and `Ne`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Predicate {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

fn on_host(like: Float, result: f64) -> Option<Float> {
    (like.format().width() <= 64).then(|| Float::from_host(like.format(), result))
}

impl UnaryOp {
    /// The kind of the result for an operand of kind `element`.
    pub fn result(self, element: Element) -> Element {
        match self {
            UnaryOp::IsFinite => Element::Bool,
            UnaryOp::Abs | UnaryOp::Real | UnaryOp::Imag => element.part(),
            _ => element,
        }
    }

    /// `None` if the operation is not defined for this kind of value.
    pub fn apply(self, x: &Scalar) -> Option<Scalar> {
        use UnaryOp::*;
        Some(match (self, x) {
            (Square, _) => BinaryOp::Mul.apply(x, x)?,
            (Real, Scalar::Complex(parts)) => parts[0].clone(),
            (Imag, Scalar::Complex(parts)) => parts[1].clone(),
            (Real, _) => x.clone(),
            (Imag, _) => x.element()?.of_i64(0),
            (Neg, Scalar::Complex(parts)) => Scalar::complex(Neg.apply(&parts[0])?, Neg.apply(&parts[1])?),
            (Abs, Scalar::Complex(parts)) => {
                on_host(parts[0].as_float()?, parts[0].to_f64().hypot(parts[1].to_f64()))?.into()
            }
            (Not, Scalar::Bool(x)) => Scalar::Bool(!x),
            (IsFinite, Scalar::Float(x)) => x.is_finite().into(),
            (_, Scalar::Float(x)) => self.of_float(*x)?.into(),
            (_, Scalar::Int { value, signed }) => Scalar::Int { value: self.of_int(value, *signed)?, signed: *signed },
            _ => return None,
        })
    }

    fn of_int(self, x: &Int, signed: bool) -> Option<Int> {
        let negative = signed && x.is_negative();
        Some(match self {
            UnaryOp::Neg => x.wrapping_neg(),
            UnaryOp::Abs if negative => x.wrapping_neg(),
            UnaryOp::Abs => x.clone(),
            UnaryOp::Sign => Int::new(x.width(), if negative { -1 } else { (!x.is_zero()).into() }),
            UnaryOp::Not => x.not(),
            _ => return None,
        })
    }

    fn of_float(self, x: Float) -> Option<Float> {
        use UnaryOp::*;
        match self {
            Neg => Some(-x),
            Abs => Some(x.abs()),
            Sign => Some(if x.is_zero() || x.is_nan() { x } else { Float::one(x.format()).copysign(x) }),
            Floor => Some(x.round_to_integral(Rounding::TowardNegative)),
            Ceil => Some(x.round_to_integral(Rounding::TowardPositive)),
            RoundTiesToEven => Some(x.round_to_integral(Rounding::NearestTiesToEven)),
            RoundTiesToAway => Some(x.round_to_integral(Rounding::NearestTiesToAway)),
            _ => on_host(x, self.host_function()?(x.to_f64())),
        }
    }

    pub(crate) fn host_function(self) -> Option<fn(f64) -> f64> {
        use UnaryOp::*;
        Some(match self {
            Floor => f64::floor,
            Ceil => f64::ceil,
            RoundTiesToEven => f64::round_ties_even,
            RoundTiesToAway => f64::round,
            Sqrt => f64::sqrt,
            Rsqrt => |x| x.sqrt().recip(),
            Exp => f64::exp,
            Expm1 => f64::exp_m1,
            Log => f64::ln,
            Log1p => f64::ln_1p,
            Sin => f64::sin,
            Cos => f64::cos,
            Tanh => f64::tanh,
            Logistic => |x| (1.0 + (-x).exp()).recip(),
            Neg | Abs | Sign | Not | Square | IsFinite | Real | Imag => return None,
        })
    }
}

impl BinaryOp {
    /// `None` if the operands are of different kinds, or the operation is not defined for them.
    pub fn apply(self, a: &Scalar, b: &Scalar) -> Option<Scalar> {
        if a.element()? != b.element()? {
            return None;
        }
        match (a, b) {
            (Scalar::Bool(a), Scalar::Bool(b)) => self.of_bools(*a, *b).map(Scalar::Bool),
            (Scalar::Int { value, signed }, _) => {
                Some(Scalar::Int { value: self.of_ints(value, b.as_int()?, *signed)?, signed: *signed })
            }
            (Scalar::Float(a), Scalar::Float(b)) => self.of_floats(*a, *b).map(Scalar::Float),
            (Scalar::Complex(a), Scalar::Complex(b)) => self.of_complex(a, b),
            _ => None,
        }
    }

    /// The value that a reduction with this operation starts from.
    pub fn identity(self, element: Element) -> Option<Scalar> {
        use BinaryOp::*;
        Some(match (self, element) {
            (Add | Or | Xor, _) | (Max, Element::Bool) => element.of_i64(0),
            (Mul, _) | (Min, Element::Bool) => element.of_i64(1),
            (And, _) => element.of_i64(-1),
            (Min, _) => element.of_f64(f64::INFINITY),
            (Max, _) => element.of_f64(f64::NEG_INFINITY),
            _ => return None,
        })
        .map(|limit| match limit {
            // In a format without infinities, they turn into NaN.
            Scalar::Float(limit) if limit.is_nan() => Float::largest(limit.format(), self == Max).into(),
            _ => limit,
        })
    }

    fn of_bools(self, a: bool, b: bool) -> Option<bool> {
        match self {
            BinaryOp::And | BinaryOp::Mul | BinaryOp::Min => Some(a && b),
            BinaryOp::Or | BinaryOp::Add | BinaryOp::Max => Some(a || b),
            BinaryOp::Xor => Some(a != b),
            _ => None,
        }
    }

    fn of_ints(self, a: &Int, b: &Int, signed: bool) -> Option<Int> {
        use BinaryOp::*;
        Some(match self {
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            Div | FloorDiv if !signed => a.udiv(b)?,
            Rem | FloorMod if !signed => a.urem(b)?,
            Div => a.sdiv(b)?,
            Rem => a.srem(b)?,
            FloorDiv => a.floor_sdiv(b)?,
            FloorMod => match a.srem(b)? {
                rest if !rest.is_zero() && rest.is_negative() != b.is_negative() => rest.wrapping_add(b),
                rest => rest,
            },
            Pow if signed && b.is_negative() => return None,
            Pow => a.wrapping_pow(b),
            Min => a.min(b, signed),
            Max => a.max(b, signed),
            And => a.and(b),
            Or => a.or(b),
            Xor => a.xor(b),
            ShiftLeft => a.shl(b.shift_amount()?),
            ShiftRightArithmetic => a.ashr(b.shift_amount()?),
            ShiftRightLogical => a.lshr(b.shift_amount()?),
            Atan2 => return None,
        })
    }

    fn of_floats(self, a: Float, b: Float) -> Option<Float> {
        use BinaryOp::*;
        Some(match self {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            Div => a / b,
            Rem => a % b,
            FloorDiv => (a / b).round_to_integral(Rounding::TowardNegative),
            FloorMod => match a % b {
                rest if !rest.is_zero() && rest.is_negative() != b.is_negative() => rest + b,
                rest => rest,
            },
            Pow => on_host(a, a.to_f64().powf(b.to_f64()))?,
            Min => a.minimum(b),
            Max => a.maximum(b),
            Atan2 => on_host(a, a.to_f64().atan2(b.to_f64()))?,
            And | Or | Xor | ShiftLeft | ShiftRightArithmetic | ShiftRightLogical => return None,
        })
    }

    fn of_complex(self, [a, b]: &[Scalar; 2], [c, d]: &[Scalar; 2]) -> Option<Scalar> {
        use BinaryOp::*;
        let products =
            |[w, x]: [&Scalar; 2], op: BinaryOp, [y, z]: [&Scalar; 2]| op.apply(&Mul.apply(w, x)?, &Mul.apply(y, z)?);
        Some(match self {
            Add | Sub => Scalar::complex(self.apply(a, c)?, self.apply(b, d)?),
            Mul => Scalar::complex(products([a, c], Sub, [b, d])?, products([a, d], Add, [b, c])?),
            Div => {
                // Where the squared modulus leaves the normal range, this formula is no longer accurate.
                let norm =
                    products([c, c], Add, [d, d]).filter(|norm| norm.as_float().is_some_and(Float::is_normal))?;
                let part = |sum: Option<Scalar>| Div.apply(&sum.filter(|sum| sum.to_f64().is_finite())?, &norm);
                Scalar::complex(part(products([a, c], Add, [b, d]))?, part(products([b, c], Sub, [a, d]))?)
            }
            _ => return None,
        })
    }
}

impl Predicate {
    /// `None` if the operands are of different kinds, or have no order.
    pub fn apply(self, a: &Scalar, b: &Scalar) -> Option<bool> {
        if a.element()? != b.element()? {
            return None;
        }
        let order = match (a, b) {
            (Scalar::Bool(a), Scalar::Bool(b)) => Some(a.cmp(b)),
            (Scalar::Int { value, signed }, _) => Some(value.compare(b.as_int()?, *signed)),
            (Scalar::Float(a), Scalar::Float(b)) => a.compare(*b),
            (Scalar::Complex(a), Scalar::Complex(b)) if matches!(self, Predicate::Eq | Predicate::Ne) => {
                (Predicate::Eq.apply(&a[0], &b[0])? && Predicate::Eq.apply(&a[1], &b[1])?).then_some(Ordering::Equal)
            }
            _ => return None,
        };
        Some(self.truth_table()[order.map_or(3, |order| (order as i8 + 1) as usize)])
    }

    /// Whether it holds for operands that are less, equal, greater and unordered.
    pub(crate) fn truth_table(self) -> [bool; 4] {
        match self {
            Predicate::Eq => [false, true, false, false],
            Predicate::Ne => [true, false, true, true],
            Predicate::Lt => [true, false, false, false],
            Predicate::Le => [true, true, false, false],
            Predicate::Gt => [false, false, true, false],
            Predicate::Ge => [false, true, true, false],
        }
    }
}
