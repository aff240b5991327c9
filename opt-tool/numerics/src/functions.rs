//! Elementwise functions of real and complex floats, computed in `f64` and then rounded.

use crate::{Output, require, special};
use relit_number::Float;
use relit_tensor::{BinaryOp, Complex64, Scalar, Tensor, UnaryOp};
use std::f64::consts::{LN_2, LN_10};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Function {
    Exp,
    Expm1,
    Exp2,
    Log,
    Log1p,
    Log2,
    Log10,
    Sqrt,
    Rsqrt,
    Cbrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Logistic,
    /// Also of integers.
    Sign,
    Erf,
    Erfc,
    ErfInv,
    Lgamma,
    Digamma,
    BesselI0e,
    BesselI1e,
}

impl Function {
    pub fn apply(self, x: &Tensor) -> Output {
        use Function::*;
        if x.element().is_complex() {
            x.element().lane()?;
            return x.map_values(self.of_complex()?);
        }
        let function: fn(f64) -> f64 = match self {
            Exp => return x.unary(UnaryOp::Exp),
            Expm1 => return x.unary(UnaryOp::Expm1),
            Log => return x.unary(UnaryOp::Log),
            Log1p => return x.unary(UnaryOp::Log1p),
            Sqrt => return x.unary(UnaryOp::Sqrt),
            Rsqrt => return x.unary(UnaryOp::Rsqrt),
            Sin => return x.unary(UnaryOp::Sin),
            Cos => return x.unary(UnaryOp::Cos),
            Tanh => return x.unary(UnaryOp::Tanh),
            Logistic => return x.unary(UnaryOp::Logistic),
            Sign => return x.unary(UnaryOp::Sign),
            Exp2 => f64::exp2,
            Log2 => f64::log2,
            Log10 => f64::log10,
            Cbrt => f64::cbrt,
            Tan => f64::tan,
            Asin => f64::asin,
            Acos => f64::acos,
            Atan => f64::atan,
            Sinh => f64::sinh,
            Cosh => f64::cosh,
            Asinh => libm::asinh,
            Acosh => |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) },
            Atanh => libm::atanh,
            Erf => libm::erf,
            Erfc => libm::erfc,
            ErfInv => special::erf_inv,
            Lgamma => libm::lgamma,
            Digamma => special::digamma,
            BesselI0e => |x| special::scaled_bessel_i(0.0, x.abs()),
            BesselI1e => |x| special::scaled_bessel_i(1.0, x.abs()).copysign(x),
        };
        x.map_f64(&function)
    }

    fn of_complex(self) -> Option<fn(Complex64) -> Complex64> {
        use Function::*;
        const I: Complex64 = Complex64::I;
        Some(match self {
            Exp => Complex64::exp,
            Expm1 => |z| {
                let half_sine = (z.im / 2.0).sin();
                Complex64::new(z.re.exp_m1() * z.im.cos() - 2.0 * half_sine * half_sine, z.re.exp() * z.im.sin())
            },
            Exp2 => |z| (z * LN_2).exp(),
            Log => Complex64::ln,
            Log1p => complex_log1p,
            Log2 => |z| z.ln() / LN_2,
            Log10 => |z| z.ln() / LN_10,
            Sqrt => Complex64::sqrt,
            Rsqrt => |z| divide(1.0.into(), z.sqrt()),
            Cbrt => Complex64::cbrt,
            Sin => Complex64::sin,
            Cos => Complex64::cos,
            Tan => |z| -I * complex_tanh(I * z),
            Asin => complex_asin,
            Acos => |z| {
                let (below, above) = roots_around(z);
                Complex64::new(2.0 * below.re.atan2(above.re), libm::asinh((above.conj() * below).im))
            },
            Atan => |z| turned(complex_atanh, z),
            Sinh => Complex64::sinh,
            Cosh => Complex64::cosh,
            Tanh => complex_tanh,
            Asinh => |z| turned(complex_asin, z),
            Acosh => |z| {
                let (below, above) = ((z - 1.0).sqrt(), (z + 1.0).sqrt());
                Complex64::new(libm::asinh((below.conj() * above).re), 2.0 * below.im.atan2(above.re))
            },
            Atanh => complex_atanh,
            Logistic => |z| divide(1.0.into(), 1.0 + (-z).exp()),
            Sign => |z| if z == Complex64::ZERO { z } else { z / z.norm() },
            Erf | Erfc | ErfInv | Lgamma | Digamma | BesselI0e | BesselI1e => return None,
        })
    }
}

/// `-i f(iz)`, which keeps the signs of zeros.
fn turned(function: fn(Complex64) -> Complex64, z: Complex64) -> Complex64 {
    let result = function(Complex64::new(-z.im, z.re));
    Complex64::new(result.im, -result.re)
}

/// The square roots of `1 - z` and `1 + z`. Kahan's formulas on them avoid cancellation.
fn roots_around(z: Complex64) -> (Complex64, Complex64) {
    (Complex64::new(1.0 - z.re, -z.im).sqrt(), Complex64::new(1.0 + z.re, z.im).sqrt())
}

fn complex_asin(z: Complex64) -> Complex64 {
    let (below, above) = roots_around(z);
    Complex64::new(z.re.atan2((below * above).re), libm::asinh((below.conj() * above).im))
}

fn complex_atanh(z: Complex64) -> Complex64 {
    (complex_log1p(z) - complex_log1p(-z)) / 2.0
}

fn complex_log1p(z: Complex64) -> Complex64 {
    let real = if z.norm() < 0.5 { (z.re * (2.0 + z.re) + z.im * z.im).ln_1p() / 2.0 } else { (z + 1.0).norm().ln() };
    Complex64::new(real, z.im.atan2(1.0 + z.re))
}

fn complex_tanh(z: Complex64) -> Complex64 {
    // Further out, the textbook formula divides two infinities.
    if z.re.abs() > 300.0 { Complex64::new(z.re.signum(), 0.0) } else { z.tanh() }
}

/// Smith's division, which does not overflow in its intermediate results.
fn divide(a: Complex64, b: Complex64) -> Complex64 {
    if b == Complex64::ZERO {
        a / b.re
    } else if b.re.abs() >= b.im.abs() {
        let ratio = b.im / b.re;
        Complex64::new(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio)
    } else {
        let ratio = b.re / b.im;
        Complex64::new(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BinaryFunction {
    /// Also of integers, as [`BinaryOp::Pow`].
    Pow,
    Atan2,
    /// Also of integers, as [`BinaryOp::Div`].
    Div,
    /// Hurwitz's.
    Zeta,
    Polygamma,
    /// The regularized lower incomplete gamma function.
    Igamma,
    Igammac,
    NextAfter,
}

impl BinaryFunction {
    /// The operands broadcast.
    pub fn apply(self, a: &Tensor, b: &Tensor) -> Output {
        use BinaryFunction::*;
        require(a.element() == b.element())?;
        if a.element().is_complex() {
            a.element().lane()?;
            let function: fn(Complex64, Complex64) -> Complex64 = match self {
                Pow => |a, b| if b == Complex64::ZERO { Complex64::ONE } else { a.powc(b) },
                Atan2 => |y, x| -Complex64::I * divide(x + Complex64::I * y, (x * x + y * y).sqrt()).ln(),
                Div => divide,
                _ => return None,
            };
            return a.zip_values(b, function);
        }
        match self {
            Pow => a.binary(BinaryOp::Pow, b),
            Atan2 => a.binary(BinaryOp::Atan2, b),
            Div => a.binary(BinaryOp::Div, b),
            Zeta => a.zip_f64(b, &special::zeta),
            Polygamma => a.zip_f64(b, &special::polygamma),
            Igamma => a.zip_f64(b, &|a, x| special::incomplete_gammas(a, x).0),
            Igammac => a.zip_f64(b, &|a, x| special::incomplete_gammas(a, x).1),
            NextAfter => a.zip(b, a.element(), |from, to| Some(next_after(from.as_float()?, to.as_float()?).into())),
        }
    }
}

fn next_after(from: Float, toward: Float) -> Float {
    match from.compare(toward) {
        None => Float::nan(from.format()),
        Some(order) if order.is_eq() => toward,
        Some(_) if from.is_zero() => Float::from_bits(from.format(), 1).copysign(toward),
        Some(order) if order.is_lt() != from.is_negative() => Float::from_bits(from.format(), from.bits() + 1),
        Some(_) => Float::from_bits(from.format(), from.bits() - 1),
    }
}

/// Joins real and imaginary parts, which broadcast.
pub fn complex(real: &Tensor, imaginary: &Tensor) -> Output {
    let element = Scalar::complex(real.element().of_i64(0), imaginary.element().of_i64(0)).element()?;
    real.zip(imaginary, element, |real, imaginary| Some(Scalar::complex(real.clone(), imaginary.clone())))
}

/// A real tensor is its own conjugate.
pub fn conjugate(x: &Tensor) -> Output {
    if !x.element().is_complex() {
        return Some(x.borrowed().into_owned());
    }
    complex(&x.unary(UnaryOp::Real)?, &x.unary(UnaryOp::Imag)?.unary(UnaryOp::Neg)?)
}
