//! How an integer is stored, built, read and resized.

use num_bigint::{BigInt, BigUint, Sign};
use std::borrow::Cow;
use std::fmt;

/// A two's complement integer of a fixed width. It has no signedness: each operation says how it reads the bits.
///
/// The two operands of an operation must have the same width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// The bits above `width` are always zero, and the width alone picks the variant.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Inline { width: u32, bits: u64 },
    Wide { width: u32, bits: Box<BigUint> },
}

fn low_ones(width: u32) -> BigUint {
    (BigUint::from(1u8) << width) - 1u8
}

impl Int {
    /// The widest integer type of MLIR.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// Sign-extends or truncates `value`.
    #[inline]
    pub fn new(width: u32, value: i64) -> Int {
        if width <= 64 { Int::from_u64(width, value as u64) } else { Int::from_signed(width, value.into()) }
    }

    /// Zero-extends or truncates `value`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Int {
        if width > 64 {
            return Int::from_unsigned(width, value.into());
        }
        Int(Repr::Inline { width, bits: value & u64::MAX.unbounded_shr(64 - width) })
    }

    /// Zero-extends or truncates `value`.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> Int {
        if width <= 64 { Int::from_u64(width, value as u64) } else { Int::from_unsigned(width, value.into()) }
    }

    /// An `i1`.
    #[inline]
    pub fn from_bool(value: bool) -> Int {
        Int::from_u64(1, value.into())
    }

    pub fn zero(width: u32) -> Int {
        Int::new(width, 0)
    }

    /// Every bit set: -1, or the largest unsigned value.
    pub fn ones(width: u32) -> Int {
        Int::new(width, -1)
    }

    pub fn signed_min(width: u32) -> Int {
        Int::new(width, 1).shl(width.saturating_sub(1))
    }

    pub fn signed_max(width: u32) -> Int {
        Int::ones(width).lshr(1)
    }

    /// Zero-extends or truncates little-endian `bytes`.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Int {
        if width > 64 {
            return Int::from_unsigned(width, BigUint::from_bytes_le(bytes));
        }
        Int::from_u64(width, bytes.iter().take(8).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// Fills all of `out`, zero-extending or truncating.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut [u8]) {
        let mut write = |bytes: &[u8]| {
            for (index, slot) in out.iter_mut().enumerate() {
                *slot = bytes.get(index).copied().unwrap_or(0);
            }
        };
        match &self.0 {
            Repr::Inline { bits, .. } => write(&bits.to_le_bytes()),
            Repr::Wide { bits, .. } => write(&bits.to_bytes_le()),
        }
    }

    /// Reads ASCII `digits` as an unsigned number, 64 bits wide or as much wider as it needs.
    ///
    /// # Panics
    /// If a byte is not a digit of `radix`. The lexer has checked that.
    pub fn parse_magnitude(digits: &[u8], radix: u32) -> Int {
        let small = digits.iter().try_fold(0u64, |value, &digit| {
            value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        });
        if let Some(value) = small {
            return Int::from_u64(64, value);
        }
        let value = parse_wide(digits, radix);
        Int::from_unsigned(u32::try_from(value.bits()).unwrap_or(u32::MAX), value)
    }

    pub(crate) fn from_unsigned(width: u32, mut value: BigUint) -> Int {
        if width <= 64 {
            return Int::from_u64(width, value.iter_u64_digits().next().unwrap_or(0));
        }
        if value.bits() > width.into() {
            value &= low_ones(width);
        }
        Int(Repr::Wide { width, bits: Box::new(value) })
    }

    pub(crate) fn from_signed(width: u32, value: BigInt) -> Int {
        let value = if value.sign() == Sign::Minus { value & BigInt::from(low_ones(width)) } else { value };
        Int::from_unsigned(width, value.into_parts().1)
    }

    pub(crate) fn unsigned(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Repr::Inline { bits, .. } => Cow::Owned((*bits).into()),
            Repr::Wide { bits, .. } => Cow::Borrowed(bits),
        }
    }

    /// The number that the bits stand for.
    pub(crate) fn value(&self, signed: bool) -> BigInt {
        let value = BigInt::from(self.unsigned().into_owned());
        if signed && self.is_negative() { value - (BigInt::from(1u8) << self.width()) } else { value }
    }

    #[inline]
    pub(crate) fn is_inline(&self) -> bool {
        matches!(self.0, Repr::Inline { .. })
    }

    #[inline]
    pub fn width(&self) -> u32 {
        let (Repr::Inline { width, .. } | Repr::Wide { width, .. }) = self.0;
        width
    }

    /// The bits needed to hold the unsigned value.
    #[inline]
    pub fn active_bits(&self) -> u32 {
        match &self.0 {
            Repr::Inline { bits, .. } => 64 - bits.leading_zeros(),
            Repr::Wide { bits, .. } => bits.bits() as u32,
        }
    }

    /// The bits needed to hold the signed value, its sign included.
    pub fn significant_bits(&self) -> u32 {
        1 + if self.is_negative() { self.not().active_bits() } else { self.active_bits() }
    }

    /// The low 64 bits of the sign-extended value.
    #[inline]
    pub fn to_i64(&self) -> i64 {
        let unused = 64u32.saturating_sub(self.width());
        (self.to_u64() as i64).unbounded_shl(unused).unbounded_shr(unused)
    }

    /// The low 64 bits of the zero-extended value.
    #[inline]
    pub fn to_u64(&self) -> u64 {
        match &self.0 {
            Repr::Inline { bits, .. } => *bits,
            Repr::Wide { bits, .. } => bits.iter_u64_digits().next().unwrap_or(0),
        }
    }

    /// The low 128 bits of the zero-extended value.
    #[inline]
    pub fn to_u128(&self) -> u128 {
        let high = match &self.0 {
            Repr::Inline { .. } => 0,
            Repr::Wide { bits, .. } => bits.iter_u64_digits().nth(1).unwrap_or(0),
        };
        u128::from(high) << 64 | u128::from(self.to_u64())
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn checked_i64(&self) -> Option<i64> {
        (self.is_inline() || self.significant_bits() <= 64).then(|| self.to_i64())
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn checked_u64(&self) -> Option<u64> {
        (self.active_bits() <= 64).then(|| self.to_u64())
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.active_bits() == 0
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        self.active_bits() == 1
    }

    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.width() > 0 && self.active_bits() == self.width()
    }

    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.count_ones() == 1
    }

    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.count_ones() + 1 == self.width()
    }

    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Repr::Inline { bits, .. } => bits.count_ones(),
            Repr::Wide { bits, .. } => bits.count_ones() as u32,
        }
    }

    pub fn leading_zeros(&self) -> u32 {
        self.width() - self.active_bits()
    }

    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Inline { width, bits } => bits.trailing_zeros().min(*width),
            Repr::Wide { width, bits } => bits.trailing_zeros().map_or(*width, |count| count as u32),
        }
    }

    pub fn sext(&self, width: u32) -> Int {
        self.resize(width, true)
    }

    pub fn trunc(&self, width: u32) -> Int {
        self.resize(width, false)
    }

    /// Extends or truncates.
    #[inline]
    pub fn resize(&self, width: u32, signed: bool) -> Int {
        match (self.is_inline(), signed) {
            (true, true) => Int::new(width, self.to_i64()),
            (true, false) => Int::from_u64(width, self.to_u64()),
            (false, _) => Int::from_signed(width, self.value(signed)),
        }
    }

    pub fn write_decimal(&self, out: &mut Vec<u8>, signed: bool) {
        match (self.is_inline(), signed) {
            (true, true) => out.extend_from_slice(itoa::Buffer::new().format(self.to_i64()).as_bytes()),
            (true, false) => out.extend_from_slice(itoa::Buffer::new().format(self.to_u64()).as_bytes()),
            (false, _) => out.extend_from_slice(self.value(signed).to_string().as_bytes()),
        }
    }
}

/// Reads long numbers by halves, because one digit at a time is quadratic.
fn parse_wide(digits: &[u8], radix: u32) -> BigUint {
    if digits.len() <= 4096 || radix.is_power_of_two() {
        return BigUint::parse_bytes(digits, radix).expect("only digits are passed");
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    parse_wide(high, radix) * BigUint::from(radix).pow(low.len() as u32) + parse_wide(low, radix)
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.value(self.width() > 1), self.width())
    }
}
