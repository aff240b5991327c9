//! What an elementwise op computes for single numbers, at the cursor.
//!
//! `arith` has only signless integers, so unsigned ones are cast on the way in and out.

use relit_codegen_dialects::complex;
use relit_core_dialects::arith::{self, CmpFPredicate, CmpIPredicate};
use relit_core_dialects::builtin::UnrealizedConversionCast;
use relit_core_dialects::math;
use relit_hlo::stablehlo::{self as hlo, ComparisonDirection, ComparisonType};
use relit_hlo::{mhlo, twins};
use relit_ir::{Int, OpDef};
use relit_rewrite::prelude::*;

use crate::twin_ops::{Kind, twin};

pub fn is_elementwise(op: Op, ir: &Ir) -> bool {
    let takes_scalars = is::<hlo::Select>(op, ir) || is::<hlo::Clamp>(op, ir);
    crate::is_hlo(op, ir) && (op.has(ir, Flags::ELEMENTWISE) || takes_scalars)
}

fn is<V: OpKind>(op: Op, ir: &Ir) -> bool {
    twins::cast::<V>(op, ir).is_some()
}

pub fn signless(ty: Type) -> Type {
    ty.as_integer().map_or(ty, |(width, _)| Type::int(width))
}

/// The same bits with another signedness.
pub fn retyped(value: Value, ty: Type, ir: &mut Ir) -> Value {
    if value.ty(ir) == ty { value } else { UnrealizedConversionCast::new([value]).result(ty).value(ir) }
}

/// `value` is an element of a dense constant.
pub fn constant(value: Attr, ty: Type, ir: &mut Ir) -> Value {
    if ty.as_complex().is_some() {
        return complex::Constant::new().with_value(value).result(ty).value(ir);
    }
    let value = value.as_int().map_or(value, |bits| Attr::wide_int(signless(ty), bits.clone()));
    retyped(arith::Constant::of(value).value(ir), ty, ir)
}

/// A small whole number of a signless integer or float type.
fn number(ir: &mut Ir, ty: Type, value: i64) -> Value {
    match ty.as_float() {
        Some(format) => arith::Constant::of(Attr::float(relit_ir::Float::from_host(format, value as f64))).value(ir),
        None => arith::Constant::int(ir, ty, value),
    }
}

fn select(ir: &mut Ir, condition: Value, then: Value, otherwise: Value) -> Value {
    arith::Select::new(condition, then, otherwise).value(ir)
}

fn equals(ir: &mut Ir, a: Value, b: Value) -> Value {
    arith::CmpI::new(a, b).predicate(CmpIPredicate::Eq).value(ir)
}

/// The op that does what `hlo` does, on numbers of this kind.
fn apply(hlo: &OpDef, kind: Kind, operands: &[Value], result: Type, ir: &mut Ir) -> Option<Value> {
    Some(NewOp::new(twin(hlo, kind)?).operands(operands).result(result).value(ir))
}

pub fn compute(op: Op, elements: &[Value], ir: &mut Ir) -> Result<Value, Failure> {
    let (&last, result) = (elements.last().ok_or("it has no operand")?, op.result_type(ir).element());
    if is::<hlo::Convert>(op, ir) {
        return convert(last, result, ir);
    }
    let given = last.ty(ir);
    let operands: Vec<Value> = elements.iter().map(|&it| retyped(it, signless(it.ty(ir)), ir)).collect();
    let computed = compute_signless(op, Kind::of(given), &operands, signless(result), ir);
    Ok(retyped(computed.ok_or_else(|| format!("it has no lowering for {given}"))?, result, ir))
}

fn compute_signless(op: Op, kind: Kind, operands: &[Value], ty: Type, ir: &mut Ir) -> Option<Value> {
    let (def, is_integer) = (op.def(ir), matches!(kind, Kind::Signed | Kind::Unsigned));
    let is_shift =
        is::<hlo::ShiftLeft>(op, ir) || is::<hlo::ShiftRightLogical>(op, ir) || is::<hlo::ShiftRightArithmetic>(op, ir);
    Some(match *operands {
        [condition, then, otherwise] if is::<hlo::Select>(op, ir) => select(ir, condition, then, otherwise),
        [least, x, most] if is::<hlo::Clamp>(op, ir) => {
            let raised = apply(hlo::Maximum::DEF, kind, &[x, least], ty, ir)?;
            apply(hlo::Minimum::DEF, kind, &[raised, most], ty, ir)?
        }
        [a, b] if is::<hlo::Compare>(op, ir) => compare(hlo::Compare::wrap(op), kind, a, b, ir)?,
        [a, b] if is_integer && (is::<hlo::Divide>(op, ir) || is::<hlo::Remainder>(op, ir)) => {
            divide(op, kind, a, b, ir)?
        }
        [x, amount] if is_shift => shift(op, kind, x, amount, ir)?,
        [x] if is::<mhlo::Copy>(op, ir) || kind == Kind::Float && is::<hlo::Real>(op, ir) => x,
        [_] if kind == Kind::Float && is::<hlo::Imag>(op, ir) => number(ir, ty, 0),
        [x] if is_integer && is::<hlo::Negate>(op, ir) => arith::SubI::new(number(ir, ty, 0), x).value(ir),
        [x] if is::<hlo::Not>(op, ir) => arith::XOrI::new(x, number(ir, ty, -1)).value(ir),
        [x] if kind != Kind::Complex && is::<hlo::Sign>(op, ir) => sign(kind, x, ir),
        [x] if kind == Kind::Float && is::<hlo::Logistic>(op, ir) => {
            let (one, negated) = (number(ir, ty, 1), arith::NegF::new(x).value(ir));
            let sum = arith::AddF::new(one, math::Exp::new(negated).value(ir)).value(ir);
            arith::DivF::new(one, sum).value(ir)
        }
        _ => apply(def, kind, operands, ty, ir)?,
    })
}

/// Only "not equal" holds of a NaN.
fn compare(op: hlo::Compare, kind: Kind, a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    use {CmpFPredicate as F, CmpIPredicate as I};
    let (float, signed, unsigned) = match op.comparison_direction(ir) {
        ComparisonDirection::Eq => (F::Oeq, I::Eq, I::Eq),
        ComparisonDirection::Ne => (F::Une, I::Ne, I::Ne),
        ComparisonDirection::Lt => (F::Olt, I::Slt, I::Ult),
        ComparisonDirection::Le => (F::Ole, I::Sle, I::Ule),
        ComparisonDirection::Gt => (F::Ogt, I::Sgt, I::Ugt),
        ComparisonDirection::Ge => (F::Oge, I::Sge, I::Uge),
    };
    require(op.compare_type(ir) != Some(ComparisonType::Totalorder))?;
    Some(match kind {
        Kind::Float => arith::CmpF::new(a, b).predicate(float).value(ir),
        Kind::Signed => arith::CmpI::new(a, b).predicate(signed).value(ir),
        Kind::Unsigned | Kind::Bool => arith::CmpI::new(a, b).predicate(unsigned).value(ir),
        Kind::Complex if signed == I::Eq => complex::Equal::new(a, b).result(Type::i1()).value(ir),
        Kind::Complex if signed == I::Ne => complex::NotEqual::new(a, b).result(Type::i1()).value(ir),
        Kind::Complex => return None,
    })
}

/// In HLO `a / 0` is -1 and `a % 0` is `a`. The one quotient that overflows wraps, as it does with a divisor of 1.
fn divide(op: Op, kind: Kind, a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    let ty = a.ty(ir);
    let [minus_one, zero, one] = [-1, 0, 1].map(|value| number(ir, ty, value));
    let is_by_zero = equals(ir, b, zero);
    let mut is_unsafe = is_by_zero;
    if kind == Kind::Signed {
        let least = arith::Constant::of(Attr::wide_int(ty, Int::signed_min(ty.bit_width()?))).value(ir);
        let overflows = arith::AndI::new(equals(ir, a, least), equals(ir, b, minus_one)).value(ir);
        is_unsafe = arith::OrI::new(is_by_zero, overflows).value(ir);
    }
    let divisor = select(ir, is_unsafe, one, b);
    let result = apply(op.def(ir), kind, &[a, divisor], ty, ir)?;
    Some(select(ir, is_by_zero, if is::<hlo::Divide>(op, ir) { minus_one } else { a }, result))
}

/// A shift by the width or more leaves only what is shifted in.
fn shift(op: Op, kind: Kind, x: Value, amount: Value, ir: &mut Ir) -> Option<Value> {
    let ty = x.ty(ir);
    let most = number(ir, ty, i64::from(ty.bit_width()?) - 1);
    let bounded = arith::MinUI::new(amount, most).value(ir);
    let shifted = apply(op.def(ir), kind, &[x, bounded], ty, ir)?;
    if is::<hlo::ShiftRightArithmetic>(op, ir) {
        return Some(shifted);
    }
    let (is_within, zero) = (equals(ir, amount, bounded), number(ir, ty, 0));
    Some(select(ir, is_within, shifted, zero))
}

/// A zero or a NaN is its own sign.
fn sign(kind: Kind, x: Value, ir: &mut Ir) -> Value {
    let [minus_one, zero, one] = [-1, 0, 1].map(|value| number(ir, x.ty(ir), value));
    if kind != Kind::Float {
        return arith::MaxSI::new(arith::MinSI::new(x, one).value(ir), minus_one).value(ir);
    }
    let has_sign = arith::CmpF::new(x, zero).predicate(CmpFPredicate::One).value(ir);
    let unit = math::CopySign::new(one, x).value(ir);
    select(ir, has_sign, unit, x)
}

/// `value` as a number of the type `to`.
pub fn convert(value: Value, to: Type, ir: &mut Ir) -> Result<Value, Failure> {
    let (from, ty) = (value.ty(ir), signless(to));
    if from == to {
        return Ok(value);
    }
    let x = retyped(value, signless(from), ir);
    let widens = to.bit_width() > from.bit_width();
    let cast = match (Kind::of(from), Kind::of(to)) {
        (Kind::Complex, Kind::Bool) => return Err("it has no lowering from complex numbers to bools".into()),
        (Kind::Complex, _) | (_, Kind::Complex) => return convert_complex(value, to, ir),
        (Kind::Float, Kind::Bool) => arith::CmpF::new(x, number(ir, from, 0)).predicate(CmpFPredicate::Une).untyped(),
        (_, Kind::Bool) => arith::CmpI::new(x, number(ir, x.ty(ir), 0)).predicate(CmpIPredicate::Ne).untyped(),
        (Kind::Float, Kind::Float) if widens => arith::ExtF::new(x).untyped(),
        // Two formats of one width meet in a wider one.
        (Kind::Float, Kind::Float) if to.bit_width() == from.bit_width() => {
            arith::TruncF::new(arith::ExtF::new(x).result(Type::f32()).value(ir)).untyped()
        }
        (Kind::Float, Kind::Float) => arith::TruncF::new(x).untyped(),
        (Kind::Float, Kind::Signed) => arith::FPToSI::new(x).untyped(),
        (Kind::Float, _) => arith::FPToUI::new(x).untyped(),
        (Kind::Signed, Kind::Float) => arith::SIToFP::new(x).untyped(),
        (_, Kind::Float) => arith::UIToFP::new(x).untyped(),
        _ if x.ty(ir) == ty => return Ok(retyped(x, to, ir)),
        (Kind::Signed, _) if widens => arith::ExtSI::new(x).untyped(),
        _ if widens => arith::ExtUI::new(x).untyped(),
        _ => arith::TruncI::new(x).untyped(),
    };
    Ok(retyped(cast.result(ty).value(ir), to, ir))
}

/// A real number gains an imaginary part of zero, and a complex one that becomes real loses its own.
fn convert_complex(value: Value, to: Type, ir: &mut Ir) -> Result<Value, Failure> {
    let is_complex = value.ty(ir).as_complex().is_some();
    let real = if is_complex { complex::Re::new(value).value(ir) } else { value };
    let Some(part) = to.as_complex() else { return convert(real, to, ir) };
    let imaginary = if is_complex { complex::Im::new(value).value(ir) } else { number(ir, part, 0) };
    Ok(complex::Create::new(convert(real, part, ir)?, convert(imaginary, part, ir)?).value(ir))
}
