//! What the ops compute, and when that is poison or undefined.

use relit_eval::{Datum, Operands, OrFault, Result};
use relit_ir::tensor::{BinaryOp, Tensor};
use relit_ir::{Conversion, Float, FloatFormat, Int, Ir, Op, Rounding, View};

use super::casts::{rounding, width};
use super::{AddI, AddUIExtended, Bitcast, CmpF, CmpI, DivSI, MulSIExtended, Overflow, Select, ShLI, TruncF, TruncI};
use crate::elementwise::{alike, each, each_for, keeping_promises};

type Computed = Result<Tensor<'static>>;

/// Poison if the op has a flag that rules out a way in which it `wraps`.
fn check_wrapping(flags: Overflow, wraps: impl Fn(bool) -> bool) -> Result<()> {
    let is_broken = flags.contains(Overflow::NSW) && wraps(true) || flags.contains(Overflow::NUW) && wraps(false);
    (!is_broken).or_poison("it overflows")
}

pub(super) fn wrapping(op: AddI, ir: &Ir, args: &Operands, compute: fn(&Int, &Int, bool) -> (Int, bool)) -> Computed {
    let flags = op.overflow_flags(ir);
    each(*op, ir, args, |[a, b]: [Int; 2]| {
        check_wrapping(flags, |signed| compute(&a, &b, signed).1)?;
        Ok(compute(&a, &b, false).0)
    })
}

fn shift_amount(amount: &Int) -> Result<u32> {
    amount.shift_amount().or_poison("it shifts by the width or more")
}

pub(super) fn shift_left(op: ShLI, ir: &Ir, args: &Operands) -> Computed {
    each(*op, ir, args, |[value, amount]: [Int; 2]| {
        let amount = shift_amount(&amount)?;
        let shifted = value.shl(amount);
        let shifted_back = |signed| if signed { shifted.ashr(amount) } else { shifted.lshr(amount) };
        check_wrapping(op.overflow_flags(ir), |signed| shifted_back(signed) != value)?;
        Ok(shifted)
    })
}

pub(super) fn shift_right(op: DivSI, ir: &Ir, args: &Operands, shift: fn(&Int, u32) -> Int) -> Computed {
    each(*op, ir, args, |[value, amount]: [Int; 2]| {
        let amount = shift_amount(&amount)?;
        let shifted = shift(&value, amount);
        (!op.is_exact(ir) || shifted.shl(amount) == value).or_poison("it is not exact")?;
        Ok(shifted)
    })
}

pub(super) fn divide(
    op: DivSI,
    ir: &Ir,
    args: &Operands,
    divide: fn(&Int, &Int) -> Option<Int>,
    signed: bool,
) -> Computed {
    each(*op, ir, args, |[a, b]: [Int; 2]| {
        (!(signed && a.is_signed_min() && b.is_all_ones())).or_undefined("the quotient overflows")?;
        let quotient = divide(&a, &b).or_undefined("it divides by zero")?;
        (!op.is_exact(ir) || quotient.wrapping_mul(&b) == a).or_poison("it is not exact")?;
        Ok(quotient)
    })
}

pub(super) fn remainder(op: Op, ir: &Ir, args: &Operands, signed: bool) -> Computed {
    each(op, ir, args, |[a, b]: [Int; 2]| {
        let remainder = match signed {
            true if b.is_all_ones() => Some(Int::zero(a.width())),
            true => a.srem(&b),
            false => a.urem(&b),
        };
        remainder.or_undefined("it divides by zero")
    })
}

pub(super) fn max<const SIGNED: bool>(a: &Int, b: &Int) -> Int {
    a.max(b, SIGNED)
}

pub(super) fn min<const SIGNED: bool>(a: &Int, b: &Int) -> Int {
    a.min(b, SIGNED)
}

pub(super) fn integers(op: Op, ir: &Ir, args: &Operands, compute: fn(&Int, &Int) -> Int) -> Computed {
    each(op, ir, args, |[a, b]| Ok(compute(&a, &b)))
}

pub(super) fn add_extended(op: AddUIExtended, ir: &Ir, args: &Operands) -> Result<[Tensor<'static>; 2]> {
    Ok([
        each_for(*op, op.sum(ir), ir, args, |[a, b]: [Int; 2]| Ok(a.wrapping_add(&b)))?,
        each_for(*op, op.overflow(ir), ir, args, |[a, b]: [Int; 2]| Ok(a.overflowing_add(&b, false).1))?,
    ])
}

pub(super) fn multiply_extended(
    op: MulSIExtended,
    ir: &Ir,
    args: &Operands,
    signed: bool,
) -> Result<[Tensor<'static>; 2]> {
    Ok([
        each_for(*op, op.low(ir), ir, args, |[a, b]: [Int; 2]| Ok(a.wrapping_mul(&b)))?,
        each_for(*op, op.high(ir), ir, args, |[a, b]: [Int; 2]| Ok(a.mul_high(&b, signed)))?,
    ])
}

pub(super) fn floats(op: Op, ir: &Ir, args: &Operands, function: BinaryOp) -> Computed {
    let operands = alike(op, ir, args)?;
    keeping_promises(op, ir, &operands, operands[0].binary(function, &operands[1]).valid()?)
}

pub(super) fn number_extremum(op: Op, ir: &Ir, args: &Operands, choose: fn(Float, Float) -> Float) -> Computed {
    each(op, ir, args, |[a, b]| Ok(choose(a, b)))
}

pub(super) fn negate(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[x]: [Float; 1]| Ok(-x))
}

pub(super) fn compare_integers(op: CmpI, ir: &Ir, args: &Operands) -> Computed {
    let predicate = op.predicate(ir);
    each(*op, ir, args, |[a, b]: [Int; 2]| Ok(predicate.holds(a.compare(&b, predicate.is_signed()))))
}

pub(super) fn compare_floats(op: CmpF, ir: &Ir, args: &Operands) -> Computed {
    let predicate = op.predicate(ir);
    each(*op, ir, args, |[a, b]: [Float; 2]| Ok(predicate.holds(a.compare(b))))
}

/// Poison in the operand that is not chosen does no harm.
pub(super) fn select(op: Select, ir: &Ir, args: &Operands) -> Result<Datum> {
    if let Some(condition) = args.tensor(op.condition(ir))?.splat_value() {
        return Ok(args.datum(if condition.is_zero() { op.false_value(ir) } else { op.true_value(ir) }).clone());
    }
    let operands = alike(*op, ir, args)?;
    operands[0].select(&operands[1], &operands[2]).valid().map(Datum::from)
}

pub(super) fn resize(op: Op, ir: &Ir, args: &Operands, signed: bool) -> Computed {
    each(op, ir, args, |[value]: [Int; 1]| Ok(value.resize(width(op.result_type(ir)), signed)))
}

pub(super) fn truncate(op: TruncI, ir: &Ir, args: &Operands) -> Computed {
    each(*op, ir, args, |[value]: [Int; 1]| {
        let narrow = value.trunc(width(op.result_type(ir)));
        check_wrapping(op.overflow_flags(ir), |signed| narrow.resize(value.width(), signed) != value)?;
        Ok(narrow)
    })
}

fn result_format(op: Op, ir: &Ir) -> FloatFormat {
    op.result_type(ir).element().as_float().expect("the verifier checks the type")
}

fn convert(op: Op, ir: &Ir, value: Float) -> Float {
    let mode = TruncF::wrap(op).roundingmode(ir).map_or(Rounding::NearestTiesToEven, rounding);
    value.convert_rounding(result_format(op, ir), mode).0
}

pub(super) fn convert_float(op: Op, ir: &Ir, args: &Operands) -> Computed {
    each(op, ir, args, |[value]| Ok(convert(op, ir, value)))
}

/// Only the exponent of the scale counts.
pub(super) fn scale(op: Op, ir: &Ir, args: &Operands, apply: fn(Float, Float) -> Float) -> Computed {
    each(op, ir, args, |[value, scale]: [Float; 2]| {
        let power = Float::from_f64(FloatFormat::F64, scale.to_f64().abs().log2().floor().exp2());
        Ok(convert(op, ir, apply(value.convert(FloatFormat::F64).0, power)))
    })
}

pub(super) fn int_to_float(op: Op, ir: &Ir, args: &Operands, signed: bool) -> Computed {
    each(op, ir, args, |[value]| Ok(Float::from_int(result_format(op, ir), &value, signed).0))
}

pub(super) fn float_to_int(op: Op, ir: &Ir, args: &Operands, signed: bool) -> Computed {
    each(op, ir, args, |[value]: [Float; 1]| {
        let (converted, exactness) = value.to_int(width(op.result_type(ir)), signed);
        (exactness != Conversion::Invalid).then_some(converted).or_poison("the value is out of range")
    })
}

pub(crate) fn bitcast(op: Bitcast, ir: &Ir, args: &mut Operands) -> Computed {
    let element = args.element(op.out(ir))?;
    args.take(op.r#in(ir))?.bitcast(element).valid()
}
