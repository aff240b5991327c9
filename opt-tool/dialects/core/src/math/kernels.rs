//! What the ops compute. Formats that the host lacks are computed in `f64` and rounded.

use relit_eval::{Operands, OrFault, Result};
use relit_ir::tensor::{Element, Scalar, Tensor, UnaryOp};
use relit_ir::{Float, Int, Ir, Op};

use super::fold::{Library, on_host};
use super::{AbsF, Sincos};
use crate::elementwise::{each, keeping_promises};

type Computed = Result<Tensor<'static>>;

fn in_any_format(a: Float, b: Float, single: impl Fn(f32, f32) -> f32, double: impl Fn(f64, f64) -> f64) -> Float {
    on_host(a, b, single, &double).unwrap_or_else(|| Float::from_host(a.format(), double(a.to_f64(), b.to_f64())))
}

pub(super) fn library(op: Op, ir: &Ir, args: &Operands, (single, double): Library) -> Computed {
    each(op, ir, args, |[x]| Ok(in_any_format(x, x, |x, _| single(x), |x, _| double(x))))
}

pub(super) fn unary(op: AbsF, ir: &Ir, args: &Operands, function: UnaryOp) -> Computed {
    let operand = args.tensor(op.operand(ir))?;
    keeping_promises(*op, ir, &[operand.borrowed()], operand.unary(function).valid()?)
}

/// The second operand may be an integer.
pub(super) fn binary(
    op: Op,
    ir: &Ir,
    args: &Operands,
    single: fn(f32, f32) -> f32,
    double: fn(f64, f64) -> f64,
) -> Computed {
    each(op, ir, args, |[a, b]: [Scalar; 2]| {
        let a = a.as_float().valid()?;
        Ok(in_any_format(a, b.cast(Element::Float(a.format())).as_float().valid()?, single, double))
    })
}

pub(super) fn copy_sign(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[magnitude, sign]: [Float; 2]| Ok(magnitude.copysign(sign)))
}

pub(super) fn clamp(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[value, min, max]: [Float; 3]| {
        min.compare(max).is_some_and(|order| order.is_le()).or_poison("its bounds are out of order")?;
        Ok(value.minimum(max).maximum(min))
    })
}

pub(super) fn multiply_add(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[a, b, c]: [Float; 3]| {
        Ok(Float::from_host(a.format(), a.to_f64().mul_add(b.to_f64(), c.to_f64())))
    })
}

pub(super) fn sine_and_cosine(op: Sincos, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 2]> {
    let operand = args.tensor(op.operand(ir))?;
    Ok([operand.unary(UnaryOp::Sin).valid()?, operand.unary(UnaryOp::Cos).valid()?])
}

pub(super) fn classify(op: Op, ir: &Ir, args: &Operands, test: fn(Float) -> bool) -> Computed {
    each(op, ir, args, |[x]| Ok(test(x)))
}

pub(super) fn absolute(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[x]: [Int; 1]| Ok(x.abs()))
}

pub(super) fn count_bits(op: Op, ir: &Ir, args: &Operands, count: fn(&Int) -> u32) -> Computed {
    each(op, ir, args, |[x]: [Int; 1]| Ok(Int::from_u64(x.width(), count(&x).into())))
}

pub(super) fn integer_power(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[base, exponent]| signed_power(base, exponent).or_poison("it raises 0 to a negative power"))
}

/// A negative power is a quotient rounded toward zero, and so has no result for a base of 0.
pub(super) fn signed_power(base: Int, exponent: Int) -> Option<Int> {
    if !exponent.is_negative() || base.is_one() || base.is_all_ones() {
        return Some(base.wrapping_pow(&exponent));
    }
    (!base.is_zero()).then(|| Int::zero(base.width()))
}
