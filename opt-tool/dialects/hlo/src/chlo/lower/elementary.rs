//! Elementary functions of real numbers, and functions of their bits.

use relit_ir::{Float, Int};

use super::*;

/// `2 atan2(x, 1 + sqrt(1 - x²))`.
pub fn asin(x: Term) -> Term {
    let one = x.filled(1.0);
    let half = x.atan2(one + ((one - x) * (one + x)).sqrt());
    half + half
}

/// `atan2(sqrt(1 - x²), x)`.
pub fn acos(x: Term) -> Term {
    let one = x.filled(1.0);
    ((one - x) * (one + x)).sqrt().atan2(x)
}

pub fn atan(x: Term) -> Term {
    x.atan2(x.filled(1.0))
}

/// `log(x + sqrt(x² + 1))`, which is `log(2x)` where `x²` overflows.
pub fn asinh(x: Term) -> Term {
    let (sign, size) = (x.sign(), x.abs());
    let is_large = size.ge(x.largest().sqrt());
    let large = x.filled(2.0).log() + size.log();
    let (square, one) = (size * size, x.filled(1.0));
    sign * is_large.select(large, (size + square / (one + (one + square).sqrt())).log1p())
}

/// `log(x + sqrt(x² - 1))`, which is `log(2x)` where that overflows.
pub fn acosh(x: Term) -> Term {
    let (largest, two) = (x.largest(), x.filled(2.0));
    let (is_large, large) = (x.ge(largest / two), two.log() + x.log());
    let one = x.filled(1.0);
    let below = (x - one).sqrt();
    is_large.select(large, (below * ((x + one).sqrt() + below)).log1p())
}

/// `(log(1 + x) - log(1 - x)) / 2`.
pub fn atanh(x: Term) -> Term {
    x.abs().gt(x.filled(1.0)).select(x.filled(f64::NAN), (x.log1p() - (-x).log1p()) * x.filled(0.5))
}

/// `e^x / 2` and `e^-x / 2`. Halving in the exponent puts off the overflow.
fn half_exponentials(x: Term) -> (Term, Term) {
    let log_half = x.filled(0.5).log();
    ((x + log_half).exp(), (log_half - x).exp())
}

pub fn cosh(x: Term) -> Term {
    let (rising, falling) = half_exponentials(x);
    rising + falling
}

pub fn large_sinh(x: Term) -> Term {
    let (rising, falling) = half_exponentials(x);
    rising - falling
}

/// Below 1 the exponentials cancel, so it is `(m + m / (m + 1)) / 2` for `m = e^x - 1`.
pub fn sinh(x: Term) -> Term {
    let (large, m) = (large_sinh(x), x.expm1());
    let (one, half) = (x.filled(1.0), x.filled(0.5));
    let small = half * (m + m / (m + one));
    x.abs().lt(one).select(small, large)
}

pub fn is_infinity(x: Term, infinity: f64) -> Term {
    match x.element().as_float().is_some_and(|format| format.has_infinity()) {
        true => x.equals(x.filled(infinity)),
        false => x.filled_with(Dense::from_i64s(Type::tensor(&[], Type::i1()), [0])),
    }
}

/// The floats of one sign are ordered as their bits are, so the next one is a step of 1 away.
pub fn next_after<'a>([from, to]: [Term<'a>; 2]) -> Term<'a> {
    let width = from.element().bit_width().unwrap_or(0);
    let int = Type::int(width);
    let (from_bits, to_bits) = (from.bitcast(int), to.bitcast(int));
    let number = |value: i64| from_bits.filled_with(Dense::from_i64s(Type::tensor(&[], int), [value]));
    let (has_nan, nan) = (from.differs(from) | to.differs(to), from.extreme(Float::nan).bitcast(int));
    let least = i64::MIN >> (64 - width);
    let (sign_mask, size_mask) = (number(least), number(!least));
    let (from_size, to_size) = (from_bits & size_mask, to_bits & size_mask);
    let (are_equal, zero) = (from.equals(to), number(0));
    let (is_from_zero, is_to_zero) = (from_size.equals(zero), to_size.equals(zero));
    let (from_sign, to_sign, one) = (from_bits & sign_mask, to_bits & sign_mask, number(1));
    let (tiniest, signs_differ) = (to_sign | one, from_sign.differs(to_sign));
    let stepped = from_bits + (from_size.gt(to_size) | signs_differ).select(number(-1), one);
    let moved = is_from_zero.select(is_to_zero.select(to_bits, tiniest), stepped);
    has_nan.select(nan, are_equal.select(to_bits, moved)).bitcast(from.element())
}

/// The upper half of the product of integers.
pub fn high_product<'a>([a, b]: [Term<'a>; 2]) -> Term<'a> {
    let (element, (width, sign)) = (a.element(), a.element().as_integer().expect("the op takes integers"));
    let number = |like: Term<'a>, value: u64| {
        let scalar = Type::tensor(&[], like.element());
        like.filled_with(Dense::from_ints(scalar, [Int::from_u64(like.element().bit_width().unwrap_or(0), value)]))
    };
    let down = |x: Term<'a>, bits: u64| x.binary(stablehlo::ShiftRightLogical::new, number(x, bits));
    if width < 64 {
        let wide = Type::integer(2 * width, sign);
        return down(a.cast(wide) * b.cast(wide), width.into()).cast(element);
    }
    // There is no wider type, so this is long multiplication of halves, as unsigned numbers.
    let low = |x: Term<'a>| x & number(x, u32::MAX.into());
    let (a_low, a_high, b_low, b_high) = (low(a), down(a, 32), low(b), down(b, 32));
    let first = a_high * b_low + down(a_low * b_low, 32);
    let second = a_low * b_high + low(first);
    let unsigned = a_high * b_high + down(first, 32) + down(second, 32);
    if element.is_unsigned() {
        return unsigned;
    }
    // A negative factor was taken for 2^64 more than it is.
    unsigned - down(a, 63) * b - down(b, 63) * a
}
