//! The functions of complex numbers whose textbook formulas cancel or overflow. Most follow Kahan, "Branch cuts for
//! complex elementary functions" (1987).

use std::f64::consts::{FRAC_PI_2, LN_2};

use relit_tensor::Complex64;

/// `-i f(iz)`, which keeps the signs of zeros.
pub fn turned(function: fn(Complex64) -> Complex64, z: Complex64) -> Complex64 {
    let result = function(Complex64::new(-z.im, z.re));
    Complex64::new(result.im, -result.re)
}

/// Whether 1 is nothing beside `z`, and its square may overflow.
fn is_huge(z: Complex64) -> bool {
    z.re.abs().max(z.im.abs()) > 1e150
}

/// `log |z|`, even where `|z|` overflows.
fn log_of_size(z: Complex64) -> f64 {
    if is_huge(z) { (z / 2.0).norm().ln() + LN_2 } else { z.norm().ln() }
}

/// `first + x² + y²`, where these cancel. The errors of the squares and of the sums are added too.
fn plus_square(first: f64, z: Complex64) -> f64 {
    let (mut sum, mut errors) = (first, 0.0);
    for part in [z.re, z.im] {
        let (square, before) = (part * part, sum);
        sum += square;
        let added = sum - before;
        errors += (before - (sum - added)) + (square - added) + part.mul_add(part, -square);
    }
    sum + errors
}

fn is_near_unit_circle(z: Complex64) -> bool {
    (0.7..1.4).contains(&z.norm())
}

pub fn log(z: Complex64) -> Complex64 {
    Complex64::new(if is_near_unit_circle(z) { plus_square(-1.0, z).ln_1p() / 2.0 } else { log_of_size(z) }, z.arg())
}

pub fn log1p(z: Complex64) -> Complex64 {
    let shifted = z + 1.0;
    let real =
        if is_near_unit_circle(shifted) { plus_square(2.0 * z.re, z).ln_1p() / 2.0 } else { log_of_size(shifted) };
    Complex64::new(real, shifted.arg())
}

pub fn sqrt(z: Complex64) -> Complex64 {
    if !z.is_finite() || z.im == 0.0 {
        return z.sqrt();
    }
    let larger = match is_huge(z) {
        true => 2.0 * (z.re.abs() / 8.0 + (z / 8.0).norm()).sqrt(),
        false => (2.0 * (z.re.abs() + z.norm())).sqrt() / 2.0,
    };
    let smaller = z.im.abs() / (2.0 * larger);
    let (real, imaginary) = if z.re >= 0.0 { (larger, smaller) } else { (smaller, larger) };
    Complex64::new(real, imaginary.copysign(z.im))
}

/// The square roots of `1 - z` and `1 + z`.
fn roots_around(z: Complex64) -> (Complex64, Complex64) {
    (sqrt(Complex64::new(1.0 - z.re, -z.im)), sqrt(Complex64::new(1.0 + z.re, z.im)))
}

pub fn asin(z: Complex64) -> Complex64 {
    if is_huge(z) {
        return Complex64::new(z.re.atan2(z.im.abs()), (log_of_size(z) + LN_2).copysign(z.im));
    }
    let (below, above) = roots_around(z);
    Complex64::new(z.re.atan2((below * above).re), libm::asinh((below.conj() * above).im))
}

pub fn acos(z: Complex64) -> Complex64 {
    let (below, above) = roots_around(z);
    Complex64::new(if is_huge(z) { z.arg().abs() } else { 2.0 * below.re.atan2(above.re) }, -asin(z).im)
}

pub fn acosh(z: Complex64) -> Complex64 {
    let angle = acos(z);
    Complex64::new(angle.im.abs(), angle.re.copysign(z.im))
}

pub fn atanh(z: Complex64) -> Complex64 {
    if is_huge(z) {
        let half_size = (z / 2.0).norm();
        let real = if half_size.is_infinite() { 0.0f64.copysign(z.re) } else { z.re / half_size / half_size / 4.0 };
        return Complex64::new(real, FRAC_PI_2.copysign(z.im));
    }
    let (x, yy) = (z.re.abs(), z.im * z.im);
    let real = (4.0 * x / ((1.0 - x) * (1.0 - x) + yy)).ln_1p() / 4.0;
    Complex64::new(real.copysign(z.re), (2.0 * z.im).atan2((1.0 - x) * (1.0 + x) - yy) / 2.0)
}

pub fn tanh(z: Complex64) -> Complex64 {
    // Further out, the formula divides two infinities.
    if z.re.abs() > 300.0 {
        return Complex64::new(z.re.signum(), 0.0);
    }
    let (tangent, sinh) = (z.im.tan(), z.re.sinh());
    let secant_square = 1.0 + tangent * tangent;
    Complex64::new(secant_square * z.re.cosh() * sinh, tangent) / (1.0 + secant_square * sinh * sinh)
}
