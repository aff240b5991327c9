//! The special functions that `libm` lacks.

use std::f64::consts::{FRAC_2_SQRT_PI, PI, TAU};

/// The Bernoulli numbers B2, B4 and so on, for asymptotic series.
const BERNOULLI: [f64; 8] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0, 7.0 / 6.0, -3617.0 / 510.0];
/// From here on, those series reach the precision of `f64`.
const ASYMPTOTIC: f64 = 16.0;
/// A bound on the terms of a series, far above what ordinary arguments take.
const MAX_TERMS: u32 = 1 << 16;

pub fn erf_inv(y: f64) -> f64 {
    let rest = 1.0 - y.abs();
    if rest <= 0.0 || y.is_nan() {
        return if rest == 0.0 { y * f64::INFINITY } else { f64::NAN };
    }
    // Halley's method, from a guess that is right in the middle and in the tails.
    let mut x = (-(-y * y).ln_1p()).sqrt() * 0.9;
    for _ in 0..8 {
        let error = if rest > 0.5 { libm::erf(x) - y.abs() } else { rest - libm::erfc(x) };
        x -= error / (FRAC_2_SQRT_PI * (-x * x).exp() + x * error);
    }
    x.copysign(y)
}

pub fn digamma(mut x: f64) -> f64 {
    if x <= 0.0 {
        return if x == x.floor() { f64::NAN } else { digamma(1.0 - x) - PI / (PI * (x - x.round())).tan() };
    }
    let mut sum = 0.0;
    while x < ASYMPTOTIC {
        (sum, x) = (sum - x.recip(), x + 1.0);
    }
    let series: f64 = (1..).zip(BERNOULLI).map(|(k, bernoulli)| bernoulli / f64::from(2 * k) / x.powi(2 * k)).sum();
    sum + x.ln() - 0.5 / x - series
}

/// The sum of `(q + k)^-s` over all `k` from zero, by the Euler-Maclaurin formula.
pub fn zeta(s: f64, mut q: f64) -> f64 {
    if s == 1.0 {
        return f64::INFINITY;
    }
    if s < 1.0 || s.is_nan() || q.is_nan() || q <= 0.0 && s != s.floor() || q < -f64::from(MAX_TERMS) {
        return f64::NAN;
    }
    if q <= 0.0 && q == q.floor() {
        return if s % 2.0 == 0.0 { f64::INFINITY } else { f64::NAN };
    }
    let mut sum = 0.0;
    while q < ASYMPTOTIC + s.min(1000.0) {
        (sum, q) = (sum + q.powf(-s), q + 1.0);
    }
    let power = q.powf(-s);
    if power == 0.0 {
        return sum + q.powf(1.0 - s) / (s - 1.0);
    }
    sum += power * (q / (s - 1.0) + 0.5);
    let mut factor = power * s / q / 2.0;
    for (k, bernoulli) in (2..).step_by(2).map(f64::from).zip(BERNOULLI) {
        sum += bernoulli * factor;
        factor *= (s + k - 1.0) * (s + k) / ((k + 1.0) * (k + 2.0) * q * q);
    }
    sum
}

pub fn polygamma(n: f64, x: f64) -> f64 {
    if n == 0.0 {
        return digamma(x);
    }
    if n < 0.0 || n != n.floor() {
        return f64::NAN;
    }
    libm::tgamma(n + 1.0) * zeta(n + 1.0, x) * if n % 2.0 == 0.0 { -1.0 } else { 1.0 }
}

/// The regularized lower and upper incomplete gamma functions.
pub fn incomplete_gammas(a: f64, x: f64) -> (f64, f64) {
    if !(a > 0.0 && x >= 0.0) {
        return (f64::NAN, f64::NAN);
    }
    if x == f64::INFINITY {
        return (1.0, 0.0);
    }
    let scale = (a * x.ln() - x - libm::lgamma(a)).exp();
    if x < a + 1.0 {
        let (mut term, mut sum) = (a.recip(), a.recip());
        for k in (1..MAX_TERMS).map(f64::from) {
            term *= x / (a + k);
            sum += term;
            if term < sum * f64::EPSILON {
                break;
            }
        }
        return (scale * sum, 1.0 - scale * sum);
    }
    let fraction = reciprocal_fraction(x + 1.0 - a, &|k| (k * (a - k), x + 1.0 - a + 2.0 * k));
    (1.0 - scale * fraction, scale * fraction)
}

/// One over the continued fraction that starts with `first`, by Lentz's method. `term` gives each further numerator and
/// denominator.
fn reciprocal_fraction(first: f64, term: &dyn Fn(f64) -> (f64, f64)) -> f64 {
    let (mut upper, mut lower, mut fraction) = (f64::MAX, first.recip(), first.recip());
    for (numerator, denominator) in (1..MAX_TERMS).map(f64::from).map(term) {
        (upper, lower) = (denominator + numerator / upper, (denominator + numerator * lower).recip());
        fraction *= upper * lower;
        if (upper * lower - 1.0).abs() < 2.0 * f64::EPSILON || fraction.is_nan() {
            break;
        }
    }
    fraction
}

/// The regularized incomplete beta function.
pub fn incomplete_beta(a: f64, b: f64, x: f64) -> f64 {
    if !(a > 0.0 && b > 0.0 && (0.0..=1.0).contains(&x)) {
        return f64::NAN;
    }
    // The fraction converges fast only below the mode.
    let is_mirrored = x > (a + 1.0) / (a + b + 2.0);
    let (a, b, x) = if is_mirrored { (b, a, 1.0 - x) } else { (a, b, x) };
    let term = |k: f64| {
        let m = (k / 2.0).floor();
        let factor = if k % 2.0 == 0.0 { m * (b - m) } else { -(a + m) * (a + b + m) };
        (factor * x / ((a + k - 1.0) * (a + k)), 1.0)
    };
    let scale = (libm::lgamma(a + b) - libm::lgamma(a) - libm::lgamma(b) + a * x.ln() + b * (-x).ln_1p()).exp();
    let below = scale / a * reciprocal_fraction(1.0, &term);
    if is_mirrored { 1.0 - below } else { below }
}

/// The modified Bessel function of the first kind, of order 0 or 1, times `exp(-x)`. `x` is not negative.
pub fn scaled_bessel_i(order: f64, x: f64) -> f64 {
    let series = |first: f64, terms: u32, ratio: &dyn Fn(f64) -> f64| {
        (1..terms).map(f64::from).fold((first, first), |(sum, term), k| (sum + term * ratio(k), term * ratio(k))).0
    };
    if x < 25.0 {
        series((x / 2.0).powf(order), 64, &|k| x * x / (4.0 * k * (k + order))) * (-x).exp()
    } else {
        series(1.0, 24, &|k| ((2.0 * k - 1.0).powi(2) - 4.0 * order) / (8.0 * k * x)) / (TAU * x).sqrt()
    }
}
