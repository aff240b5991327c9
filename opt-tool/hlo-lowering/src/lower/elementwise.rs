//! Roundings, shifts, and the broadcasts that an elementwise op does by itself.

use relit_hlo::mhlo;
use relit_ir::tensor::{BinaryOp, shape};
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{int, make};
use crate::matchers::rounding;
use crate::matchers::values::{Spread, dims};

pub fn round(op: mhlo::Select, ir: &mut Ir) -> Rewrite {
    mhlo::RoundNearestEven::new(rounding::rounded(op.result(ir), ir)?).replace(op, ir)
}

pub fn floor_mod<T: Target>(op: mhlo::Select, ir: &mut Ir) -> Rewrite {
    let [a, b] = rounding::floor_mod(op.result(ir), ir)?;
    let b = b.dense(ir).map_or(b, |divisor| mhlo::Constant::of(divisor).value(ir));
    T::combine(BinaryOp::FloorMod, a, b).replace(op, ir)
}

pub fn floor_div<T: Target>(op: mhlo::RoundNearestAfz, ir: &mut Ir) -> Rewrite {
    require(upstream_fault!(ir, "python-floor-division", "1.0 // 0.1, which is 9, becomes floor(1.0 / 0.1), or 10"))?;
    let [a, b] = rounding::floor_div(op.operand(ir), ir)?;
    T::combine(BinaryOp::FloorDiv, a, b).replace(op, ir)
}

/// Whether the targets have a result for each power with this exponent. They have none for a negative integer.
pub fn is_safe_exponent(exponent: Value, ir: &Ir) -> bool {
    !exponent.ty(ir).element().is_signless()
        || Spread::of(exponent, ir).source.dense(ir).is_some_and(|all| all.i64s().all(|it| it >= 0))
        || upstream_fault!(ir, "negative-exponent", "an integer to a negative power loses its result")
}

/// What a shift brings in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Zeros,
    Sign,
}

/// Shifts `a` by `b` with a `Shift` of the target, and gives a `ty`. In HLO, an amount that is negative or not less
/// than the width shifts everything out, where the targets have no result.
pub fn shift<T: Target, Shift: OpKind>(ir: &mut Ir, filling: Filling, [a, b]: [Value; 2], ty: Type) -> Value {
    let (element, amounts) = (ty.element(), b.ty(ir));
    let most = i64::from(element.bit_width().unwrap_or_default()) - 1;
    let is_known = Spread::of(b, ir).source.dense(ir).is_some_and(|all| all.i64s().all(|it| (0..=most).contains(&it)));
    if is_known || upstream_fault!(ir, "wide-shift", "a shift by the width or more loses its result") {
        return make::<Shift>(ir, &[a, b], ty);
    }
    let [zero, last] = [0, most].map(|number| int::<T::Const>(ir, element, number));
    let clamped = mhlo::Clamp::new(zero, b, last).result(amounts).value(ir);
    let fits = mhlo::Compare::new(clamped, b).comparison_direction(mhlo::ComparisonDirection::Eq).value(ir);
    if filling == Filling::Sign {
        let b = make::<T::Select>(ir, &[fits, b, last], amounts);
        return make::<Shift>(ir, &[a, b], ty);
    }
    let shifted = make::<Shift>(ir, &[a, clamped], ty);
    make::<T::Select>(ir, &[fits, shifted, zero], ty)
}

/// The operands of an op with a static result, each before its broadcast wherever they still make up that shape.
/// `None` if there is no such broadcast.
pub fn before_broadcasts<T: Target>(op: Op, ir: &Ir) -> Option<Vec<Value>> {
    let whole = op.result_type(ir).static_shape().filter(|shape| shape.len() <= T::BROADCAST_RANK)?;
    let is_whole = |values: &[Value]| {
        let common =
            values.iter().try_fold(Vec::new(), |all, value| shape::broadcast(&all, value.ty(ir).static_shape()?));
        common.is_some_and(|common| common == whole)
    };
    let mut operands = op.operands(ir).to_vec();
    for at in 0..operands.len() {
        let Some(broadcast) = ir.producer::<T::BroadcastTo>(operands[at]) else { continue };
        let old = std::mem::replace(&mut operands[at], broadcast.operand(ir, 0));
        if !is_whole(&operands) {
            operands[at] = old;
        }
    }
    (operands != op.operands(ir)).then_some(operands)
}

/// For an op of the target that broadcasts.
pub fn absorb_broadcasts<T: Target>(op: Op, ir: &mut Ir) -> Rewrite {
    let operands = before_broadcasts::<T>(op, ir)?;
    ir.set_operands(op, operands);
    Some(())
}

/// For such an op of two operands: a second one that has the same number everywhere becomes a scalar.
pub fn shrink_constant<T: Target>(op: Op, ir: &mut Ir) -> Rewrite {
    let &[other, constant] = op.operands(ir) else { return None };
    let (numbers, shape) = (constant.dense(ir).filter(|it| it.is_splat() && it.len() > 1)?, dims(constant, ir));
    require(dims(other, ir) == shape && shape.len() <= T::BROADCAST_RANK)?;
    let scalar = T::Const::make(ir, numbers.with_type(numbers.ty().with_shape(&[])));
    ir.set_operands(op, [other, scalar]);
    Some(())
}
