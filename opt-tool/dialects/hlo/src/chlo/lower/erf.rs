//! The error function, its complement and its inverse, in `f32` and `f64`.

use super::erf_tables::*;
use super::*;

pub fn erf(x: Term) -> Term {
    if x.element().is_f32() {
        // Beyond 4 it rounds to 1.
        let x = x.clamp(x.filled(-4.0), x.filled(4.0));
        let square = x * x;
        let (p, q) = (polynomial(square, ERF_32_P), polynomial(square, ERF_32_Q));
        return (x * p / q).clamp(x.filled(-1.0), x.filled(1.0));
    }
    let (small, one) = (small_erf(x), x.filled(1.0));
    let large = one - large_erfc(x);
    x.abs().lt(one).select(small, large)
}

pub fn erfc(x: Term) -> Term {
    let (large, one) = (large_erfc(x), x.filled(1.0));
    let small = one - small_erf(x);
    x.abs().lt(one).select(small, large)
}

/// For `|x| < 1`.
fn small_erf(x: Term) -> Term {
    let square = x * x;
    match x.element().is_f32() {
        true => x * polynomial(square, ERF_32_SMALL),
        false => x * polynomial(square, ERF_P) / polynomial(square, ERF_Q),
    }
}

/// For `|x| >= 1`. It is 0 where `exp(-x²)` underflows, and `2 - erfc(-x)` for negative `x`.
fn large_erfc(x: Term) -> Term {
    let square = x * x;
    let exponent = -square;
    let (tail, two, least_exponent) = if x.element().is_f32() {
        let (size, one) = (x.abs(), x.filled(1.0));
        let (inverse_square, scale, two) = (one / square, exponent.exp() * (one / size), x.filled(2.0));
        let series =
            size.lt(two).select(polynomial(inverse_square, ERFC_32_NEAR), polynomial(inverse_square, ERFC_32_FAR));
        (scale * series, Some(two), -f64::from(f32::MAX).ln())
    } else {
        let (scale, size) = (exponent.exp(), x.abs());
        let near = scale * polynomial(size, ERFC_NEAR_P) / polynomial(size, ERFC_NEAR_Q);
        let far = scale * polynomial(size, ERFC_FAR_P) / polynomial(size, ERFC_FAR_Q);
        (size.lt(x.filled(8.0)).select(near, far), None, -f64::MAX.ln())
    };
    let (underflows, zero) = (exponent.lt(x.filled(least_exponent)), x.filled(0.0));
    let tail = underflows.select(zero, tail);
    x.lt(zero).select(two.unwrap_or_else(|| x.filled(2.0)) - tail, tail)
}

/// `x P(w)` for `w = -log(1 - x²)`, with a polynomial for each range of `w`. At ±1 it is infinite.
pub fn inverse(x: Term) -> Term {
    let w = -(x * -x).log1p();
    let finite = if x.element().is_f32() { inverse_series_32(x, w) } else { inverse_series_64(x, w) } * x;
    x.abs().equals(x.filled(1.0)).select(x * x.filled(f64::INFINITY), finite)
}

fn inverse_series_32<'a>(x: Term<'a>, w: Term<'a>) -> Term<'a> {
    let is_near = w.lt(x.filled(5.0));
    let w = is_near.select(w - x.filled(2.5), w.sqrt() - x.filled(3.0));
    let coefficient = |at: usize| is_near.select(x.filled(INVERSE_32_NEAR[at]), x.filled(INVERSE_32_FAR[at]));
    (1..INVERSE_32_NEAR.len()).fold(coefficient(0), |sum, at| coefficient(at) + sum * w)
}

/// The polynomials differ in length, so the shorter ones sit out the last steps.
fn inverse_series_64<'a>(x: Term<'a>, w: Term<'a>) -> Term<'a> {
    let (is_near, is_not_far, root) = (w.lt(x.filled(6.25)), w.lt(x.filled(16.0)), w.sqrt());
    let w = is_near.select(w - x.filled(3.125), root - is_not_far.select(x.filled(3.25), x.filled(5.0)));
    let coefficient = |at: usize| {
        let others = [(is_near, INVERSE_MIDDLE), (is_not_far, INVERSE_FAR)];
        others.into_iter().fold(x.filled(INVERSE_NEAR[at]), |chosen, (keeps, table)| {
            table.get(at).map_or(chosen, |&other| keeps.select(chosen, x.filled(other)))
        })
    };
    (1..INVERSE_NEAR.len()).fold(coefficient(0), |sum, at| {
        let next = coefficient(at) + sum * w;
        match at {
            _ if at < INVERSE_FAR.len() => next,
            _ if at < INVERSE_MIDDLE.len() => is_not_far.select(next, sum),
            _ => is_near.select(next, sum),
        }
    })
}
