//! Arithmetic on [`Int`]. A leading `s` or `u` in a name says how the operands are read.

use crate::Int;
use std::cmp::Ordering;

/// Evaluates one formula on the operands' true values, in `i128` if they are inline and in `BigInt` if not.
/// Gives the wrapped result, and whether wrapping changed it.
macro_rules! exactly {
    ($lhs:expr, $rhs:expr, $signed:expr, |$a:ident, $b:ident| $formula:expr) => {{
        debug_assert_eq!($lhs.width(), $rhs.width());
        if $lhs.is_inline() {
            let ($a, $b) = ($lhs.inline_value($signed), $rhs.inline_value($signed));
            let exact: i128 = $formula;
            let wrapped = Int::from_u64($lhs.width(), exact as u64);
            let overflow = wrapped.inline_value($signed) != exact;
            (wrapped, overflow)
        } else {
            let ($a, $b) = ($lhs.value($signed), $rhs.value($signed));
            let exact = $formula;
            let wrapped = Int::from_signed($lhs.width(), exact.clone());
            let overflow = wrapped.value($signed) != exact;
            (wrapped, overflow)
        }
    }};
}

impl Int {
    #[inline]
    fn inline_value(&self, signed: bool) -> i128 {
        if signed { self.to_i64().into() } else { self.to_u64().into() }
    }

    #[inline]
    pub fn wrapping_add(&self, rhs: &Int) -> Int {
        self.overflowing_add(rhs, true).0
    }

    #[inline]
    pub fn wrapping_sub(&self, rhs: &Int) -> Int {
        self.overflowing_sub(rhs, true).0
    }

    #[inline]
    pub fn wrapping_mul(&self, rhs: &Int) -> Int {
        self.overflowing_mul(rhs, true).0
    }

    pub fn wrapping_neg(&self) -> Int {
        Int::zero(self.width()).wrapping_sub(self)
    }

    /// Raises to the unsigned power `exponent`, which may have any width.
    pub fn wrapping_pow(&self, exponent: &Int) -> Int {
        let bits = exponent.unsigned();
        (0..bits.bits()).rev().fold(Int::new(self.width(), 1), |power, bit| {
            let square = power.wrapping_mul(&power);
            if bits.bit(bit) { square.wrapping_mul(self) } else { square }
        })
    }

    /// The wrapped sum, and whether it overflowed.
    #[inline]
    pub fn overflowing_add(&self, rhs: &Int, signed: bool) -> (Int, bool) {
        exactly!(self, rhs, signed, |a, b| a + b)
    }

    /// The wrapped difference, and whether it overflowed.
    #[inline]
    pub fn overflowing_sub(&self, rhs: &Int, signed: bool) -> (Int, bool) {
        exactly!(self, rhs, signed, |a, b| a - b)
    }

    /// The wrapped product, and whether it overflowed.
    #[inline]
    pub fn overflowing_mul(&self, rhs: &Int, signed: bool) -> (Int, bool) {
        // The product of two `u64`s is the one result that `i128` cannot hold.
        if !signed && self.width() == 64 {
            let (product, overflow) = self.to_u64().overflowing_mul(rhs.to_u64());
            return (Int::from_u64(64, product), overflow);
        }
        exactly!(self, rhs, signed, |a, b| a * b)
    }

    /// The high half of the double-width product.
    pub fn mul_high(&self, rhs: &Int, signed: bool) -> Int {
        let width = self.width();
        self.resize(2 * width, signed).wrapping_mul(&rhs.resize(2 * width, signed)).lshr(width).trunc(width)
    }

    /// Rounds toward zero. `None` for a zero divisor, and for the smallest value divided by -1.
    pub fn sdiv(&self, rhs: &Int) -> Option<Int> {
        let (quotient, overflow) = (!rhs.is_zero()).then(|| exactly!(self, rhs, true, |a, b| a / b))?;
        (!overflow).then_some(quotient)
    }

    /// `None` for a zero divisor.
    pub fn udiv(&self, rhs: &Int) -> Option<Int> {
        (!rhs.is_zero()).then(|| exactly!(self, rhs, false, |a, b| a / b).0)
    }

    /// Has the sign of `self`. `None` for a zero divisor.
    pub fn srem(&self, rhs: &Int) -> Option<Int> {
        (!rhs.is_zero()).then(|| exactly!(self, rhs, true, |a, b| a % b).0)
    }

    /// `None` for a zero divisor.
    pub fn urem(&self, rhs: &Int) -> Option<Int> {
        (!rhs.is_zero()).then(|| exactly!(self, rhs, false, |a, b| a % b).0)
    }

    /// Like [`Int::sdiv`], but rounds down.
    pub fn floor_sdiv(&self, rhs: &Int) -> Option<Int> {
        let rounded_up = !self.srem(rhs)?.is_zero() && self.is_negative() != rhs.is_negative();
        Some(self.sdiv(rhs)?.wrapping_sub(&Int::new(self.width(), rounded_up.into())))
    }

    /// Like [`Int::sdiv`], but rounds up.
    pub fn ceil_sdiv(&self, rhs: &Int) -> Option<Int> {
        let rounded_down = !self.srem(rhs)?.is_zero() && self.is_negative() == rhs.is_negative();
        Some(self.sdiv(rhs)?.wrapping_add(&Int::new(self.width(), rounded_down.into())))
    }

    /// Like [`Int::udiv`], but rounds up.
    pub fn ceil_udiv(&self, rhs: &Int) -> Option<Int> {
        let rounded_down = !self.urem(rhs)?.is_zero();
        Some(self.udiv(rhs)?.wrapping_add(&Int::new(self.width(), rounded_down.into())))
    }

    #[inline]
    pub fn and(&self, rhs: &Int) -> Int {
        exactly!(self, rhs, false, |a, b| a & b).0
    }

    #[inline]
    pub fn or(&self, rhs: &Int) -> Int {
        exactly!(self, rhs, false, |a, b| a | b).0
    }

    #[inline]
    pub fn xor(&self, rhs: &Int) -> Int {
        exactly!(self, rhs, false, |a, b| a ^ b).0
    }

    pub fn not(&self) -> Int {
        self.xor(&Int::ones(self.width()))
    }

    /// Shifting by the width or more gives zero.
    pub fn shl(&self, amount: u32) -> Int {
        if self.is_inline() {
            return Int::from_u64(self.width(), self.to_u64().unbounded_shl(amount));
        }
        Int::from_unsigned(self.width(), &*self.unsigned() << amount.min(self.width()))
    }

    /// Shifts zeros in.
    pub fn lshr(&self, amount: u32) -> Int {
        if self.is_inline() {
            return Int::from_u64(self.width(), self.to_u64().unbounded_shr(amount));
        }
        Int::from_unsigned(self.width(), &*self.unsigned() >> amount)
    }

    /// Shifts copies of the sign in.
    pub fn ashr(&self, amount: u32) -> Int {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    /// This value as a shift amount, if it is less than the width.
    pub fn shift_amount(&self) -> Option<u32> {
        u32::try_from(self.checked_u64()?).ok().filter(|&amount| amount < self.width())
    }

    #[inline]
    pub fn compare(&self, rhs: &Int, signed: bool) -> Ordering {
        if self.is_inline() && rhs.is_inline() {
            return self.inline_value(signed).cmp(&rhs.inline_value(signed));
        }
        self.value(signed).cmp(&rhs.value(signed))
    }

    pub fn min(&self, rhs: &Int, signed: bool) -> Int {
        if self.compare(rhs, signed).is_le() { self.clone() } else { rhs.clone() }
    }

    pub fn max(&self, rhs: &Int, signed: bool) -> Int {
        if self.compare(rhs, signed).is_ge() { self.clone() } else { rhs.clone() }
    }

    /// The smallest signed value is its own absolute value.
    pub fn abs(&self) -> Int {
        if self.is_negative() { self.wrapping_neg() } else { self.clone() }
    }
}
