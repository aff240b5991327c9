//! Functions of complex numbers that are accurate over the whole plane.

use std::f64::consts::PI;

use relit_ir::Float;

use super::*;
use crate::stablehlo::Numbers;

pub fn conj(z: Term) -> Term {
    z.real().complex(-z.imag())
}

/// `(x - y)(x + y) + 2xyi`. On the diagonals the real part is 0 even if a factor overflows.
pub fn square(z: Term) -> Term {
    let x = z.real();
    let (is_finite, x_size, y) = (x.finite(), x.abs(), z.imag());
    let real = (is_finite & x_size.equals(y.abs())).select(x.filled(0.0), (x - y) * (x + y));
    real.complex(x.filled(2.0) * (x * y))
}

/// What the inverse sines and cosines have in common, after Hull, Fairgrieve and Tang (1997).
/// With `a = (|z + 1| + |z - 1|) / 2`, it is `sqrt(a² - x²) + i log(a + sqrt(a² - 1))`.
pub fn asin_acos_kernel(z: Term) -> Term {
    let signed_x = z.real();
    let k = Numbers::like(signed_x);
    let (x, signed_y) = (signed_x.abs(), z.imag());
    let y = signed_y.abs();
    let (larger, safe_max) = (x.max(y), signed_x.largest().sqrt() / k.of(8.0));
    let (is_huge, one) = (larger.ge(safe_max), k.of(1.0));
    let (is_inside, half) = (x.le(one), k.of(0.5));
    let above = x + one;
    let r = k.hypot(above, y);
    let below = x - one;
    let s = k.hypot(below, y);
    let a = half * (r + s);

    // Differences such as `r - (x + 1)` would cancel, so they are written as `y² / (r + x + 1)`.
    let (mean, yy, r_sum) = (half * (a + x), y * y, r + above);
    let (r_gap, s_gap) = (yy / r_sum, s - below);
    let inside = (mean * (r_gap + s_gap)).sqrt();
    let (r_share, s_sum) = (mean / r_sum, s + below);
    let real = is_huge.select(y, is_inside.select(inside, y * (r_share + mean / s_sum).sqrt()));

    // Far out, the logarithm is that of `2|z|`.
    let y_limit = x.lt(safe_max * k.of(1e12)).select(safe_max * k.of(1e-6), safe_max * k.of(100.0));
    let is_y_large = y.ge(y_limit);
    let leading = is_y_large.select(y, x);
    let is_far = leading.ge(is_y_large.select(y_limit, safe_max));
    let rough = k.of(2.0).log() + leading.log();
    let ratio = (is_y_large & y.equals(signed_y.filled(f64::INFINITY)).not()).select(x / y, k.of(0.0));
    let far = rough + half * (ratio * ratio).log1p();

    // Elsewhere it needs `a - 1`, again without cancellation.
    let is_flat = y.lt(signed_x.extreme(Float::smallest_normal).sqrt() * k.of(4.0)) & x.lt(one);
    let (product, a_above) = (above * below, a + one);
    let (flat, is_outside, half_yy) = (-(product / a_above), x.ge(one), half * yy);
    let r_part = half_yy / r_sum;
    let outside = r_part + half * s_sum;
    let within = a.le(k.of(1.5)).select(r_part + half_yy / s_gap, a - one);
    let a_below = is_flat.select(flat, is_outside.select(outside, within));
    let root = (a_below * a_above).sqrt();
    real.complex(is_far.select(far, is_flat.select(y / root, (a_below + root).log1p())))
}

fn is_negative(x: Term) -> Term {
    x.lt(x.filled(0.0))
}

pub fn asin(z: Term) -> Term {
    let (x, w) = (z.real(), asin_acos_kernel(z));
    let real = x.atan2(w.real());
    let (is_below, size) = (z.imag().lt(x.filled(0.0)), w.imag());
    real.complex(is_below.select(-size, size))
}

pub fn acos(z: Term) -> Term {
    let w = asin_acos_kernel(z);
    let real = w.real().atan2(z.real());
    let (is_below, size) = (is_negative(z.imag()), w.imag());
    real.complex(is_below.select(size, -size))
}

/// `-i asin(iz)`.
pub fn asinh(z: Term) -> Term {
    let x = z.real();
    let (is_left, y) = (is_negative(x), z.imag());
    let w = asin_acos_kernel((-y).complex(x));
    let size = w.imag();
    is_left.select(-size, size).complex(y.atan2(w.real()))
}

/// `±i acos(z)`.
pub fn acosh(z: Term) -> Term {
    let w = asin_acos_kernel(z);
    let (size, is_below) = (w.imag(), is_negative(z.imag()));
    let angle = w.real().atan2(z.real());
    size.complex(is_below.select(-angle, angle))
}

/// `log1p(4x / ((1 - x)² + y²)) / 4 + i atan2(2y, 1 - x² - y²) / 2`. Far out, the ones are left out.
pub fn atanh<'a>(z: Term<'a>) -> Term<'a> {
    let signed_x = z.real();
    let k = Numbers::like(signed_x);
    let sign = signed_x.ge(k.of(0.0)).select(k.of(1.0), k.of(-1.0));
    let (one, four, x) = (k.of(1.0), k.of(4.0), signed_x.abs());

    // The first number whose neighbours are 2 away, for `f64`, `f32` and `f16`.
    let largest = x.largest();
    let coarse = largest.gt(x.filled(1e308)).select(
        k.of(2f64.powi(53) + 2.0),
        largest.gt(k.of(1e38)).select(k.of(2f64.powi(24) + 2.0), k.of(2f64.powi(11) + 2.0)),
    );
    let safe_max = coarse * coarse;
    let (is_x_safe, y) = (x.lt(safe_max), z.imag());
    let y_size = y.abs();
    let (is_safe, gap) = (is_x_safe & y_size.lt(safe_max), one - x);
    let (gap_square, yy) = (gap * gap, y * y);
    let near = x / (gap_square + yy);

    let (is_flat, flat) = ((y_size * coarse).lt(x), one / x);
    let is_infinite = |part: Term<'a>| part.equals(k.of(f64::INFINITY)) | part.equals(k.of(f64::NEG_INFINITY));
    let far = (is_infinite(signed_x) | is_infinite(y)).select(k.of(0.0), one / (x / y + y / x) / y);
    let real = sign * (four * is_safe.select(near, is_flat.select(flat, far))).log1p() * k.of(0.25);

    let angle = (y + y).atan2(gap * (one + x) - yy);
    let far_angle = y.ge(y.filled(0.0)).select(one, k.of(-1.0)) * k.of(PI);
    real.complex(is_safe.select(angle, far_angle) * k.of(0.5))
}

/// `-i atanh(iz)`.
pub fn atan(z: Term) -> Term {
    let w = atanh((-z.imag()).complex(z.real()));
    w.imag().complex(-w.real())
}
