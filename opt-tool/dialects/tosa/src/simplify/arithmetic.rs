//! Ops that work element by element.

use relit_ir::tensor::{BinaryOp, Predicate};

use super::*;
use crate::*;

/// Whether `value` is a constant of plain numbers that are all this one.
fn is(value: Value, number: i64, ir: &Ir) -> bool {
    let is_plain = value.ty(ir).element().as_element().is_some();
    is_plain && splat(value, ir).is_some_and(|own| own.to_f64() == number as f64)
}

/// `other`, if `neutral` is this number and broadcasts nothing.
fn unless_neutral(op: Op, other: Value, neutral: Value, number: i64, ir: &Ir) -> Fold {
    require(is(neutral, number, ir))?;
    same(op, other, ir)
}

pub fn abs(op: Abs, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    same(*op, ir.producer::<Abs>(op.input1(ir))?.output(ir), ir)
}

/// `-(-x)` is `x`, but for the least of the narrow integers, whose negation saturates.
pub fn negate(op: Negate, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (inner, stored) = (ir.producer::<Negate>(op.input1(ir))?, stored_type(op.result_type(ir)));
    require(stored.is_float() || stored.bit_width() >= Some(32))?;
    same(*op, inner.input1(ir), ir)
}

pub fn add(op: Add, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (a, b) = (op.input1(ir), op.input2(ir));
    unless_neutral(*op, a, b, 0, ir).or_else(|| unless_neutral(*op, b, a, 0, ir)).or_else(|| splats(*op, constants, ir))
}

pub fn sub(op: Sub, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    unless_neutral(*op, op.input1(ir), op.input2(ir), 0, ir).or_else(|| splats(*op, constants, ir))
}

pub fn intdiv(op: IntDiv, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.input1(ir).ty(ir) == op.input2(ir).ty(ir))?;
    if is(op.input1(ir), 0, ir) {
        return filled(*op, &false.into(), ir);
    }
    unless_neutral(*op, op.input1(ir), op.input2(ir), 1, ir).or_else(|| splats(*op, constants, ir))
}

/// `x * 0` is 0 only for integers, which have no NaN.
pub fn mul(op: Mul, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (a, b, is_integer) = (op.input1(ir), op.input2(ir), op.result_type(ir).element().is_integer());
    if is_integer && (is(a, 0, ir) || is(b, 0, ir)) {
        return filled(*op, &false.into(), ir);
    }
    let shift = if is_integer { op.shift(ir).single_int(ir)? } else { 0 };
    let one = 2i64.checked_pow(shift.try_into().ok()?)?;
    unless_neutral(*op, b, a, one, ir)
        .or_else(|| unless_neutral(*op, a, b, one, ir))
        .or_else(|| splats(*op, constants, ir))
}

/// An integer equals itself.
pub fn equal(op: Equal, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if op.input1(ir) == op.input2(ir) && op.input1(ir).ty(ir).element().is_integer() {
        return filled(*op, &true.into(), ir);
    }
    splats(*op, constants, ir)
}

pub fn cast(op: Cast, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    same(*op, op.input(ir), ir).or_else(|| splats(*op, constants, ir))
}

pub fn select(op: Select, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (on_true, on_false) = (op.input2(ir), op.input3(ir));
    let is_true = on_true == on_false || !splat(op.input1(ir), ir)?.is_zero();
    let chosen = if is_true { on_true } else { on_false };
    require(op.operands(ir).iter().all(|&it| it == chosen || relit_ir::absorbs_broadcast(chosen.ty(ir), it.ty(ir))))?;
    same(*op, chosen, ir)
}

/// `select(!c, a, b)` is `select(c, b, a)`.
pub fn select_by_negation(op: Select, ir: &mut Ir) -> Rewrite {
    let condition = ir.producer::<LogicalNot>(op.input1(ir))?.input1(ir);
    ir.set_operands(op, [condition, op.input3(ir), op.input2(ir)]);
    Some(())
}

/// The bounds of a clamp, with the sign of its elements.
fn bounds(op: Clamp, ir: &Ir) -> Option<[Scalar; 2]> {
    let element = relit_eval::types::element(op.result_type(ir))?;
    let bound = |attr| Some(relit_eval::datum_of(attr)?.scalar().ok()?.cast(element));
    Some([bound(op.min_val(ir))?, bound(op.max_val(ir))?])
}

/// A clamp of plain numbers to all that their type holds does nothing, unless it turns NaNs into numbers.
pub fn clamp_to_whole_range(op: Clamp, ir: &mut Ir) -> Rewrite {
    let (input, [low, high]) = (op.input(ir), bounds(op, ir)?);
    let element = input.ty(ir).element().as_element()?;
    require(BinaryOp::Max.identity(element)? == low && BinaryOp::Min.identity(element)? == high)?;
    require(input.ty(ir) == op.result_type(ir) && (op.nan_mode(ir) == NanMode::Propagate || low.as_float().is_none()))?;
    ir.replace(op, [input])
}

/// Two clamps whose ranges overlap are one, to what they share.
pub fn clamp_of_clamp(op: Clamp, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Clamp>(op.input(ir))?;
    // A NaN would become the lower bound of the outer clamp, not that of both.
    require(op.nan_mode(ir) == NanMode::Propagate || inner.nan_mode(ir) == NanMode::Ignore)?;
    let ([low, high], [inner_low, inner_high]) = (bounds(op, ir)?, bounds(inner, ir)?);
    let is_less = |a, b| Predicate::Lt.apply(a, b);
    require(is_less(&low, &inner_high)? && is_less(&inner_low, &high)?)?;
    let min = if is_less(&low, &inner_low)? { inner } else { op }.min_val(ir);
    let max = if is_less(&inner_high, &high)? { inner } else { op }.max_val(ir);
    Clamp::new(inner.input(ir)).min_val(min).max_val(max).nan_mode(inner.nan_mode(ir)).replace(op, ir)
}
