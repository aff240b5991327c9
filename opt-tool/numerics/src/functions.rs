//! Elementwise functions of real and complex floats, computed in `f64` and then rounded.

use crate::{Output, complex_functions, require, special};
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
        Some(match self {
            Exp => Complex64::exp,
            Expm1 => |z| {
                let half_sine = (z.im / 2.0).sin();
                Complex64::new(z.re.exp_m1() * z.im.cos() - 2.0 * half_sine * half_sine, z.re.exp() * z.im.sin())
            },
            Exp2 => |z| (z * LN_2).exp(),
            Log => complex_functions::log,
            Log1p => complex_functions::log1p,
            Log2 => |z| z.ln() / LN_2,
            Log10 => |z| z.ln() / LN_10,
            Sqrt => complex_functions::sqrt,
            Rsqrt => |z| divide(1.0.into(), complex_functions::sqrt(z)),
            Cbrt => Complex64::cbrt,
            Sin => Complex64::sin,
            Cos => Complex64::cos,
            Tan => |z| complex_functions::turned(complex_functions::tanh, z),
            Asin => complex_functions::asin,
            Acos => complex_functions::acos,
            Atan => |z| complex_functions::turned(complex_functions::atanh, z),
            Sinh => Complex64::sinh,
            Cosh => Complex64::cosh,
            Tanh => complex_functions::tanh,
            Asinh => |z| complex_functions::turned(complex_functions::asin, z),
            Acosh => complex_functions::acosh,
            Atanh => complex_functions::atanh,
            Logistic => |z| divide(1.0.into(), 1.0 + (-z).exp()),
            Sign => |z| if z == Complex64::ZERO { z } else { z / z.norm() },
            Erf | Erfc | ErfInv | Lgamma | Digamma | BesselI0e | BesselI1e => return None,
        })
    }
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
