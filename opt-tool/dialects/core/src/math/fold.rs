//! Folding. Transcendental functions come from the host's C library, as those of mlir-opt do.

use relit_ir::{Float, FloatFormat, Int, Rounding};
use relit_rewrite::prelude::*;

use crate::arith::evaluate;

/// One function of the C library, for `float` and for `double`.
pub(super) type Library = (extern "C" fn(f32) -> f32, extern "C" fn(f64) -> f64);

/// The function of this name in the C library, for `float` and for `double`.
/// Rust's own lack some, and compute others less exactly.
macro_rules! library {
    ($name:ident) => {{
        unsafe extern "C" {
            #[link_name = concat!(stringify!($name), "f")]
            safe fn single(x: f32) -> f32;
            #[link_name = stringify!($name)]
            safe fn double(x: f64) -> f64;
        }
        (single, double)
    }};
}
pub(super) use library;

pub(super) fn anywhere(_: Float) -> bool {
    true
}

pub(super) fn not_negative(x: Float) -> bool {
    !x.is_negative()
}

pub(super) fn not_below_minus_one(x: Float) -> bool {
    not_negative(Float::one(x.format()) + x)
}

/// Computes in the host's type for the format of `a` and `b`, if it has one.
pub(super) fn on_host(
    a: Float,
    b: Float,
    single: impl Fn(f32, f32) -> f32,
    double: impl Fn(f64, f64) -> f64,
) -> Option<Float> {
    let bits = match a.format() {
        FloatFormat::F32 => single(f32::from_bits(a.bits() as u32), f32::from_bits(b.bits() as u32)).to_bits().into(),
        FloatFormat::F64 => double(f64::from_bits(a.bits() as u64), f64::from_bits(b.bits() as u64)).to_bits().into(),
        _ => return None,
    };
    Some(Float::from_bits(a.format(), bits))
}

pub(super) fn unary(
    op: Op,
    constants: &[Option<Attr>],
    ir: &mut Ir,
    function: Library,
    domain: fn(Float) -> bool,
) -> Fold {
    evaluate::unary(op, constants, ir, |x| {
        domain(x).then(|| on_host(x, x, |x, _| function.0(x), |x, _| function.1(x)))?
    })
}

pub(super) fn atan2(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    evaluate::binary(op, constants, ir, |y, x| on_host(y, x, f32::atan2, f64::atan2))
}

pub(super) fn power(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    evaluate::binary(op, constants, ir, |base, exponent| on_host(base, exponent, f32::powf, f64::powf))
}

pub(super) fn exact(op: Op, constants: &[Option<Attr>], ir: &mut Ir, function: fn(Float) -> Float) -> Fold {
    evaluate::unary(op, constants, ir, |x| Some(function(x)))
}

pub(super) fn to_integral(op: Op, constants: &[Option<Attr>], ir: &mut Ir, mode: Rounding) -> Fold {
    evaluate::unary(op, constants, ir, |x: Float| Some(x.round_to_integral(mode)))
}

pub(super) fn copy_sign(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    evaluate::binary(op, constants, ir, |magnitude: Float, sign| Some(magnitude.copysign(sign)))
}

pub(super) fn classify(op: Op, constants: &[Option<Attr>], ir: &mut Ir, test: fn(Float) -> bool) -> Fold {
    let x = evaluate::uniform(constants[0])?;
    evaluate::splat(op.result_type(ir), test(x).into()).map(Folded::from)
}

pub(super) fn absolute(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    evaluate::unary(op, constants, ir, |x: Int| Some(x.abs()))
}

pub(super) fn count_bits(op: Op, constants: &[Option<Attr>], ir: &mut Ir, count: fn(&Int) -> u32) -> Fold {
    evaluate::unary(op, constants, ir, |x: Int| Some(Int::from_u64(x.width(), count(&x).into())))
}

pub(super) fn integer_power(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    evaluate::binary(op, constants, ir, super::kernels::signed_power)
}
