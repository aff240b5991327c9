//! How a float is stored, classified, rounded and converted.
//!
//! `rustc_apfloat` lacks most of the narrow formats, so one rounding routine here serves all of them.

use crate::format::Specials;
use crate::{FloatFormat, Int};
use rustc_apfloat::{Float as _, ieee::X87DoubleExtended};
use std::fmt;

/// A value of one of MLIR's float types. `==` compares bits; [`Float::compare`] compares numbers.
///
/// The two operands of an operation must have the same format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    // Two halves, because a `u128` would align every attribute that holds a float to 16 bytes.
    low: u64,
    high: u64,
    format: FloatFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Rounding {
    NearestTiesToEven,
    NearestTiesToAway,
    TowardZero,
    TowardPositive,
    TowardNegative,
}

/// How a conversion between a float and an integer went.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Conversion {
    Exact,
    /// The result was rounded.
    Inexact,
    /// The float was NaN, which gives zero, or out of range, which gives the nearest integer of the type.
    Invalid,
}

impl Rounding {
    /// Rounds `magnitude / 2^shift` to an integer, and says whether that changed it. `shift` is positive.
    fn shift_right(self, negative: bool, magnitude: u128, shift: u32) -> (u128, bool) {
        let kept = magnitude.unbounded_shr(shift);
        let half = magnitude.unbounded_shr(shift - 1) & 1 == 1;
        let below_half = magnitude != 0 && magnitude.trailing_zeros() < shift - 1;
        let up = match self {
            Rounding::NearestTiesToEven => half && (below_half || kept & 1 == 1),
            Rounding::NearestTiesToAway => half,
            _ => (half || below_half) && self.may_grow(negative),
        };
        (kept + u128::from(up), half || below_half)
    }

    fn may_grow(self, negative: bool) -> bool {
        self != Rounding::TowardZero
            && self != if negative { Rounding::TowardPositive } else { Rounding::TowardNegative }
    }
}

impl Float {
    /// Ignores the bits above the format's width.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Float {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        // `f80` has redundant encodings, which LLVM makes canonical.
        Float::raw(format, if format == FloatFormat::F80 { X87DoubleExtended::from_bits(bits).to_bits() } else { bits })
    }

    #[inline]
    pub(crate) fn raw(format: FloatFormat, bits: u128) -> Float {
        Float { low: bits as u64, high: (bits >> 64) as u64, format }
    }

    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// Rounds to nearest.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Float {
        let double = Float::raw(FloatFormat::F64, value.to_bits().into());
        match format {
            FloatFormat::F64 => double,
            FloatFormat::F32 if !value.is_nan() => Float::from_f32(value as f32),
            _ => double.convert(format).0,
        }
    }

    #[inline]
    pub fn from_f32(value: f32) -> Float {
        Float::raw(FloatFormat::F32, value.to_bits().into())
    }

    /// Rounds to nearest. Exact for every format but `f80` and `f128`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.low),
            FloatFormat::F32 if !self.is_nan() => f32::from_bits(self.low as u32).into(),
            _ => f64::from_bits(self.convert(FloatFormat::F64).0.low),
        }
    }

    /// Positive zero, or the smallest value of the format that has no zero.
    pub fn zero(format: FloatFormat) -> Float {
        Float::raw(format, 0)
    }

    pub fn one(format: FloatFormat) -> Float {
        Float::from_f64(format, 1.0)
    }

    /// In a format without infinities, what overflow gives: NaN, or else the largest value.
    pub fn infinity(format: FloatFormat, negative: bool) -> Float {
        match format.layout().specials {
            Specials::Ieee => Float::raw(format, format.infinity_bits()),
            Specials::None => Float::largest(format, false),
            _ => Float::nan(format),
        }
        .with_sign(negative)
    }

    /// The default quiet NaN, or zero in a format that has no NaN.
    pub fn nan(format: FloatFormat) -> Float {
        let bits = match format.layout().specials {
            Specials::Ieee => format.infinity_bits() | format.quiet_bit(),
            Specials::NanIsAllOnes => format.magnitude_mask(),
            Specials::NanIsNegativeZero => format.sign_mask(),
            Specials::None => 0,
        };
        Float::raw(format, bits)
    }

    /// The finite value furthest from zero.
    pub fn largest(format: FloatFormat, negative: bool) -> Float {
        Float::raw(format, format.largest_bits()).with_sign(negative)
    }

    /// The smallest positive normal value.
    pub fn smallest_normal(format: FloatFormat) -> Float {
        Float::round(format, false, 1, format.min_exponent(), Rounding::TowardZero).0
    }

    #[inline]
    pub(crate) fn magnitude(self) -> u128 {
        self.bits() & self.format.magnitude_mask()
    }

    /// Sets the sign, where the format has such a value.
    #[inline]
    pub fn with_sign(self, negative: bool) -> Float {
        if self.format.layout().specials == Specials::NanIsNegativeZero && self.magnitude() == 0 {
            return self;
        }
        Float::raw(self.format, self.magnitude() | if negative { self.format.sign_mask() } else { 0 })
    }

    /// Whether the sign bit is set, also for zero and NaN.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.bits() & self.format.sign_mask() != 0
    }

    #[inline]
    pub fn is_nan(self) -> bool {
        let infinity = self.format.infinity_bits();
        match self.format.layout().specials {
            Specials::Ieee => self.magnitude() != infinity && self.magnitude() > self.format.largest_bits(),
            Specials::NanIsAllOnes => self.magnitude() == self.format.magnitude_mask(),
            Specials::NanIsNegativeZero => self.bits() == self.format.sign_mask(),
            Specials::None => false,
        }
    }

    pub fn is_signaling(self) -> bool {
        self.is_nan() && self.quiet() != self
    }

    /// The quiet form of this NaN.
    pub(crate) fn quiet(self) -> Float {
        Float::raw(self.format, self.bits() | self.format.quiet_bit())
    }

    #[inline]
    pub fn is_infinite(self) -> bool {
        self.format.has_infinity() && self.magnitude() == self.format.infinity_bits()
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        !self.is_nan() && !self.is_infinite()
    }

    /// Whether this is a zero of either sign.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.magnitude() == 0 && self.format.has_sign() && !self.is_nan()
    }

    pub fn is_positive_zero(self) -> bool {
        self.is_zero() && !self.is_negative()
    }

    pub fn is_negative_zero(self) -> bool {
        self.is_zero() && self.is_negative()
    }

    pub fn is_one(self) -> bool {
        self == Float::one(self.format)
    }

    pub fn is_normal(self) -> bool {
        self.is_finite() && self.magnitude() >= Float::smallest_normal(self.format).magnitude()
    }

    pub fn is_integer(self) -> bool {
        self.is_finite() && self.round_to_integral(Rounding::TowardZero) == self
    }

    /// The magnitude of a finite value as `significand * 2^exponent`.
    #[inline]
    pub(crate) fn decompose(self) -> (u128, i32) {
        let layout = self.format.layout();
        let point = self.format.precision() - 1;
        let field = (self.magnitude() >> layout.fraction_bits) as i32;
        let normal = field > 0 || !self.format.has_sign();
        let significand = self.bits() & ((1 << point) - 1) | u128::from(normal) << point;
        (significand, (field - layout.bias).max(self.format.min_exponent()) - point as i32)
    }

    /// Rounds `significand * 2^exponent` into `format`, and says whether that changed it.
    fn round(format: FloatFormat, negative: bool, significand: u128, exponent: i32, mode: Rounding) -> (Float, bool) {
        if !format.has_sign() && negative && significand != 0 {
            return (Float::nan(format), true);
        }
        if significand == 0 {
            let zero = Float::zero(format).with_sign(negative);
            return (zero, !zero.is_zero() || zero.is_negative() != negative);
        }
        let layout = format.layout();
        let point = format.precision() - 1;
        let mut leading = (exponent + significand.ilog2() as i32).max(format.min_exponent());
        let (mut rounded, inexact) = match leading - point as i32 - exponent {
            excess @ 1.. => mode.shift_right(negative, significand, excess as u32),
            excess => (significand << -excess, false),
        };
        if rounded >> point > 1 {
            rounded >>= 1;
            leading += 1;
        }
        let field = if rounded >> point == 0 { 0 } else { (leading + layout.bias) as u128 };
        let magnitude = field << layout.fraction_bits | rounded & ((1 << layout.fraction_bits) - 1);
        if field > format.magnitude_mask() >> layout.fraction_bits || magnitude > format.largest_bits() {
            let limit = if mode.may_grow(negative) { Float::infinity } else { Float::largest };
            return (limit(format, negative), true);
        }
        (Float::raw(format, magnitude).with_sign(negative), inexact)
    }

    /// Rounds to nearest, and says whether information was lost. Quieting a signaling NaN counts as a loss.
    pub fn convert(self, format: FloatFormat) -> (Float, bool) {
        self.convert_rounding(format, Rounding::NearestTiesToEven)
    }

    /// Like [`Float::convert`], with a choice of rounding.
    pub fn convert_rounding(self, format: FloatFormat, mode: Rounding) -> (Float, bool) {
        if format == self.format {
            (self, false)
        } else if self.is_nan() {
            self.convert_nan(format)
        } else if self.is_infinite() {
            (Float::infinity(format, self.is_negative()), !format.has_infinity())
        } else {
            let (significand, exponent) = self.decompose();
            Float::round(format, self.is_negative(), significand, exponent, mode)
        }
    }

    fn convert_nan(self, format: FloatFormat) -> (Float, bool) {
        let signed = self.format.layout().specials != Specials::NanIsNegativeZero;
        let nan = Float::nan(format).with_sign(signed && self.is_negative());
        if self.format.precision() == 1 || !format.has_infinity() {
            return (nan, self.format.has_infinity() || !format.has_nan());
        }
        // The payload keeps its leading bits.
        let payload = self.bits() << (129 - self.format.precision());
        let lost = payload << (format.precision() - 1) != 0 || !self.bits() & self.format.stored_leading_one() != 0;
        (Float::raw(format, nan.bits() | payload >> (129 - format.precision())), lost || self.is_signaling())
    }

    pub fn round_to_integral(self, mode: Rounding) -> Float {
        if !self.is_finite() {
            return if self.is_nan() { self.quiet() } else { self };
        }
        let (significand, exponent) = self.decompose();
        if exponent >= 0 {
            return self;
        }
        let (integer, _) = mode.shift_right(self.is_negative(), significand, exponent.unsigned_abs());
        Float::round(self.format, self.is_negative(), integer, 0, mode).0
    }

    /// Rounds to nearest. An integer beyond the format's range overflows, which is [`Conversion::Inexact`].
    pub fn from_int(format: FloatFormat, value: &Int, signed: bool) -> (Float, Conversion) {
        let negative = signed && value.is_negative();
        let magnitude = if negative { value.wrapping_neg() } else { value.clone() };
        // Of the bits far below any format's precision, rounding needs to know only whether one is set.
        let dropped = magnitude.active_bits().saturating_sub(128);
        let significand = magnitude.lshr(dropped).to_u128() | u128::from(magnitude.trailing_zeros() < dropped);
        let (float, inexact) = Float::round(format, negative, significand, dropped as i32, Rounding::NearestTiesToEven);
        (float, if inexact { Conversion::Inexact } else { Conversion::Exact })
    }

    /// Rounds toward zero. For another mode, call [`Float::round_to_integral`] first.
    pub fn to_int(self, width: u32, signed: bool) -> (Int, Conversion) {
        let negative = self.is_negative();
        let limit = || match (signed, negative) {
            (true, true) => Int::signed_min(width),
            (true, false) => Int::signed_max(width),
            (false, true) => Int::zero(width),
            (false, false) => Int::ones(width),
        };
        if !self.is_finite() {
            return (if self.is_nan() { Int::zero(width) } else { limit() }, Conversion::Invalid);
        }
        let (significand, exponent) = self.decompose();
        let (integer, inexact) = match exponent {
            0.. => (significand, false),
            _ => Rounding::TowardZero.shift_right(negative, significand, exponent.unsigned_abs()),
        };
        let shift = exponent.max(0) as u32;
        let magnitude = Int::from_u128(width, integer).shl(shift);
        let value = if negative { magnitude.wrapping_neg() } else { magnitude };
        if integer != 0 && (integer.ilog2() + shift >= width || negative != (signed && value.is_negative())) {
            return (limit(), Conversion::Invalid);
        }
        (value, if inexact { Conversion::Inexact } else { Conversion::Exact })
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format.name())
    }
}

impl FloatFormat {
    /// Whether every value of `other` is a value of this format.
    pub fn holds(self, other: FloatFormat) -> bool {
        let (smallest, is_lossy) = Float::smallest_normal(other).convert(self);
        other.precision() <= self.precision()
            && (self.has_infinity() || !other.has_infinity())
            && !Float::largest(other, false).convert(self).1
            && !is_lossy
            && smallest.is_normal()
    }
}
