//! The logarithm of the gamma function, its derivatives, and Hurwitz's zeta function.

use std::f64::consts::{PI, TAU};

use relit_ir::Float;

use relit_numerics::lanczos::{BASE, G, NUMERATORS};

use super::*;

/// `(2k)! / B(2k)` for the Bernoulli numbers `B`, from `k = 12` down to 1.
const EULER_MACLAURIN: [f64; 12] = [
    -7.166_165_256_175_667e18,
    1.815_210_540_194_354_6e17,
    -4.597_978_722_407_473e15,
    1.164_678_281_435_006_7e14,
    -2.950_130_727_918_164e12,
    7.472_424_96e10,
    -1.892_437_580_318_379_2e9,
    47_900_160.0,
    -1_209_600.0,
    30_240.0,
    -720.0,
    12.0,
];

/// The argument of the approximation, which holds from 1/2 on. Below that, it is evaluated at `1 - x`.
struct Argument<'a> {
    half: Term<'a>,
    one: Term<'a>,
    is_reflected: Term<'a>,
    z: Term<'a>,
}

impl<'a> Argument<'a> {
    fn of(x: Term<'a>) -> Self {
        let half = x.filled(0.5);
        let (is_reflected, negated, one) = (x.lt(half), -x, x.filled(1.0));
        Argument { half, one, is_reflected, z: is_reflected.select(negated, x - one) }
    }

    /// The numerator and the denominator of each fraction in `A(z)`.
    fn fractions(&self) -> impl Iterator<Item = (Term<'a>, Term<'a>)> {
        let z = self.z;
        (1..).zip(NUMERATORS).map(move |(k, numerator)| (z.filled(numerator), z + z.filled(k.into())))
    }

    /// `t` and its logarithm.
    fn t(&self) -> (Term<'a>, Term<'a>) {
        let offset = self.z.filled(G + 0.5);
        (offset + self.z, self.z.filled((G + 0.5).ln()) + (self.z / offset).log1p())
    }
}

pub fn lgamma(x: Term) -> Term {
    let argument = Argument::of(x);
    let Argument { half, one, is_reflected, z } = argument;
    let a = argument.fractions().fold(x.filled(BASE), |sum, (numerator, denominator)| sum + numerator / denominator);
    let (t, log_t) = argument.t();
    // Taking out the logarithm keeps `(z + 1/2) log(t)` from overflowing before `t` is subtracted.
    let quotient = t / log_t;
    let (main, log_a) = ((z + half - quotient) * log_t, a.log());
    let direct = x.filled(TAU.ln() / 2.0) + main + log_a;

    // `Γ(x) Γ(1 - x) = π / sin(πx)`. The sine is exact only for the distance to the nearest integer.
    let size = x.abs();
    let fraction = size - size.floor();
    let distance = half.lt(fraction).select(one - fraction, fraction);
    let log_sine = (x.filled(PI) * distance).sin().log();
    let reflected = x.filled(PI.ln()) - log_sine - direct;
    let finite = is_reflected.select(log_sine.finite().select(reflected, -log_sine), direct);
    elementary::is_infinity(x.abs(), f64::INFINITY).select(x.filled(f64::INFINITY), finite)
}

/// `log(t) + A'(z) / A(z) - G / t`, with `ψ(x) = ψ(1 - x) - π cot(πx)` for the reflection, and NaN at the poles.
pub fn digamma(x: Term) -> Term {
    let argument = Argument::of(x);
    let zero = x.filled(0.0);
    let (mut slope, mut a) = (zero, x.filled(BASE));
    for (numerator, denominator) in argument.fractions() {
        slope = slope - numerator / (denominator * denominator);
        a = a + numerator / denominator;
    }
    let (t, log_t) = argument.t();
    let (ratio, correction) = (slope / a, x.filled(G) / t);
    let direct = log_t + ratio - correction;

    let (reduced, pi) = (x + (x + x.filled(0.5)).floor().abs(), x.filled(PI));
    let angle = pi * reduced;
    let (cosine, sine) = (angle.cos(), angle.sin());
    let regular = argument.is_reflected.select(direct - pi * cosine / sine, direct);
    (x.le(zero) & x.equals(x.floor())).select(x.filled(f64::NAN), regular)
}

/// `Σ (q + k)^-x`: ten terms, and the formula of Euler and Maclaurin for the rest.
pub fn zeta<'a>([x, q]: [Term<'a>; 2]) -> Term<'a> {
    let (zero, one, exponent) = (q.filled(0.0), q.filled(1.0), -x);
    let (mut a, mut head) = (q, q.pow(exponent));
    for _ in 0..9 {
        a = a + one;
        head = head + a.pow(exponent);
    }
    a = a + one;
    let (power, x_one) = (a.pow(exponent), x.filled(1.0));
    let integral = power * a / (x - x_one);

    let inverse_square = one / (a * a);
    let mut series = zero;
    for (k, divisor) in (1..12).rev().zip(EULER_MACLAURIN) {
        let rising = (x + x.filled(f64::from(2 * k))) * (x + x.filled(f64::from(2 * k - 1)));
        series = rising * (inverse_square * (series + a.filled(1.0 / divisor)));
    }
    let correction = power * (a.filled(0.5) + x / a * (a.filled(1.0 / EULER_MACLAURIN[11]) + series));
    let whole = head + integral + correction;
    let is_negligible = power.abs().lt(head.abs() * a.extreme(|format| Float::from_bits(format, 1)));
    let sum = is_negligible.select(head, whole);

    // It diverges for `x < 1`, and is not real for negative `q` and fractional `x`.
    let nan = x.filled(f64::NAN);
    let sum = x.lt(x_one).select(nan, sum);
    let is_q_low = q.le(zero);
    let sum = (is_q_low & x.differs(x.floor())).select(nan, sum);

    // Where a term divides by zero, only an even power has a limit.
    let infinity = x.filled(f64::INFINITY);
    let (is_pole, two) = (is_q_low & q.equals(q.floor()), x.filled(2.0));
    let is_even = x.equals(x.floor()) & x.rem(two).equals(zero);
    let sum = is_pole.select(is_even.select(infinity, nan), sum);
    x.equals(one).select(infinity, sum)
}

/// `(-1)^(n + 1) n! ζ(n + 1, x)` for a positive integer `n`, and the digamma function for 0.
pub fn polygamma<'a>([n, x]: [Term<'a>; 2]) -> Term<'a> {
    let (one, two) = (n.filled(1.0), n.filled(2.0));
    let (sign, next) = (two * n.rem(two) - one, n + one);
    let (factorial, sum) = (lgamma(next).exp(), zeta([next, x]));
    let (derivative, zero) = (sign * factorial * sum, n.filled(0.0));
    let natural = n.equals(zero).select(digamma(x), derivative);
    (n.differs(n.floor()) | n.lt(zero)).select(x.filled(f64::NAN), natural)
}
