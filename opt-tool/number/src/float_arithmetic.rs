//! Arithmetic on [`Float`], rounded to nearest.
//!
//! Formats up to `f64` compute in the host's `f64`: it has more than twice the precision of each narrower one, so
//! rounding twice gives what rounding once would. Hosts disagree about NaNs, so those never come from the host.

use crate::{Float, FloatFormat};
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

macro_rules! operator {
    ($trait:ident $method:ident $op:tt) => {
        impl $trait for Float {
            type Output = Float;

            #[inline]
            fn $method(self, rhs: Float) -> Float {
                let format = self.format();
                debug_assert_eq!(format, rhs.format());
                let (a, b) = (self.bits(), rhs.bits());
                self.first_nan(rhs).unwrap_or_else(|| match format {
                    FloatFormat::F80 => {
                        let result = X87DoubleExtended::from_bits(a) $op X87DoubleExtended::from_bits(b);
                        Float::raw(format, result.value.to_bits())
                    }
                    FloatFormat::F128 => Float::raw(format, (Quad::from_bits(a) $op Quad::from_bits(b)).value.to_bits()),
                    _ => Float::from_host(format, self.to_f64() $op rhs.to_f64()),
                })
            }
        }
    };
}

operator!(Add add +);
operator!(Sub sub -);
operator!(Mul mul *);
operator!(Div div /);
operator!(Rem rem %);

impl Neg for Float {
    type Output = Float;

    fn neg(self) -> Float {
        self.with_sign(!self.is_negative())
    }
}

impl Float {
    /// Rounds a result that the host computed, and replaces the host's NaN with the default one.
    #[inline]
    pub fn from_host(format: FloatFormat, value: f64) -> Float {
        if value.is_nan() { Float::nan(format) } else { Float::from_f64(format, value) }
    }

    #[inline]
    fn first_nan(self, rhs: Float) -> Option<Float> {
        [self, rhs].into_iter().find(|operand| operand.is_nan()).map(Float::quiet)
    }

    pub fn abs(self) -> Float {
        self.with_sign(false)
    }

    pub fn copysign(self, sign: Float) -> Float {
        self.with_sign(sign.is_negative())
    }

    /// Compares the numbers: the zeros are equal, and NaN is unordered.
    #[inline]
    pub fn compare(self, rhs: Float) -> Option<Ordering> {
        debug_assert_eq!(self.format(), rhs.format());
        let key = |x: Float| if x.is_negative() { -(x.magnitude() as i128) } else { x.magnitude() as i128 };
        (!self.is_nan() && !rhs.is_nan()).then(|| key(self).cmp(&key(rhs)))
    }

    /// Propagates NaN, and puts -0 below +0.
    pub fn minimum(self, rhs: Float) -> Float {
        self.extremum(rhs, Ordering::Less)
    }

    /// Propagates NaN, and puts +0 above -0.
    pub fn maximum(self, rhs: Float) -> Float {
        self.extremum(rhs, Ordering::Greater)
    }

    /// Like [`Float::minimum`], but a quiet NaN yields to the other operand.
    pub fn minnum(self, rhs: Float) -> Float {
        self.extremum_of_numbers(rhs, Ordering::Less)
    }

    /// Like [`Float::maximum`], but a quiet NaN yields to the other operand.
    pub fn maxnum(self, rhs: Float) -> Float {
        self.extremum_of_numbers(rhs, Ordering::Greater)
    }

    fn extremum(self, rhs: Float, wanted: Ordering) -> Float {
        let order = rhs.compare(self).map(|order| order.then(self.is_negative().cmp(&rhs.is_negative())));
        self.first_nan(rhs).unwrap_or(if order == Some(wanted) { rhs } else { self })
    }

    fn extremum_of_numbers(self, rhs: Float, wanted: Ordering) -> Float {
        match [self, rhs].into_iter().find(|operand| operand.is_signaling()) {
            Some(signaling) => signaling.quiet(),
            None if self.is_nan() => rhs,
            None if rhs.is_nan() => self,
            None => self.extremum(rhs, wanted),
        }
    }
}
