//! Trip counts, and simplifying `scf.for`.

use relit_ir::Int;
use relit_rewrite::prelude::*;

use super::inline::replace_with_region;
use super::{For, end_of};
use crate::arith::{AddI, Overflow};
use crate::mixed::Mixed;
use crate::tensor::{Cast, Insert, InsertSlice, is_as_precise, uncast};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trips {
    None,
    One,
    Many,
}

/// How often a loop runs, if that is known.
pub(super) fn trips([lower, upper, step]: [Mixed; 3], ir: &Ir, signed: bool) -> Option<Trips> {
    let constant = |bound| match bound {
        Mixed::Static(number) => Some(Int::new(64, number)),
        Mixed::Dynamic(value) => value.constant(ir)?.as_int().cloned(),
    };
    let step = constant(step);
    if lower == upper || step.as_ref().is_some_and(Int::is_zero) {
        return Some(Trips::None);
    }
    let (start, end) = match (constant(lower), constant(upper)) {
        (Some(start), Some(end)) => (start, end),
        (None, None) => offset(lower, upper, ir, signed).map(|offset| (Int::zero(offset.width()), offset.clone()))?,
        _ => return None,
    };
    if end.compare(&start, signed).is_le() {
        return Some(Trips::None);
    }
    Some(match step? {
        step if signed && step.is_negative() => Trips::None,
        step if end.wrapping_sub(&start).compare(&step, false).is_le() => Trips::One,
        _ => Trips::Many,
    })
}

/// `c`, if `upper` is `lower + c` and that does not wrap.
fn offset(lower: Mixed, upper: Mixed, ir: &Ir, signed: bool) -> Option<&'static Int> {
    let Mixed::Dynamic(upper) = upper else { return None };
    let sum = ir.producer::<AddI>(upper).filter(|sum| Mixed::Dynamic(sum.lhs(ir)) == lower)?;
    require(sum.overflow_flags(ir).contains(if signed { Overflow::NSW } else { Overflow::NUW }))?;
    sum.rhs(ir).constant(ir)?.as_int()
}

/// A loop that runs once is its body, and one that never runs is its initial values.
/// One that runs, but only yields values from outside, is those values.
pub(super) fn trivial_trip_count(op: For, ir: &mut Ir) -> Rewrite {
    let (body, bounds) = (op.region(ir), [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)]);
    let results = match trips(bounds.map(Mixed::Dynamic), ir, !op.unsigned_cmp(ir))? {
        Trips::None => op.init_args(ir).to_vec(),
        Trips::One => return replace_with_region(op, ir, body, &[&bounds[..1], op.init_args(ir)].concat()),
        Trips::Many => {
            let end = end_of(body, ir);
            require(end.previous(ir).is_none() && end.operands(ir).iter().all(|it| it.region(ir) != Some(body)))?;
            end.operands(ir).to_vec()
        }
    };
    ir.replace(op, results)
}

/// Whether `next` is known to have the shape of `carried`, which has the type `precise` so far.
fn keeps_shape(mut next: Value, carried: Value, precise: Type, ir: &Ir) -> bool {
    while next != carried && !is_as_precise(next.ty(ir), precise) {
        next = match next.defining_op(ir).filter(|op| op.block(ir) == carried.block(ir)) {
            Some(op) if op.is::<Cast>(ir) => Cast::wrap(op).source(ir),
            Some(op) if op.is::<Insert>(ir) => Insert::wrap(op).dest(ir),
            Some(op) if op.is::<InsertSlice>(ir) => InsertSlice::wrap(op).dest(ir),
            _ => return false,
        };
    }
    next == carried || next.ty(ir).shape() == precise.shape()
}

/// An initial value that was cast to a less precise type is carried in the precise one, if the body keeps its shape.
pub(super) fn carry_precise_type(op: For, ir: &mut Ir) -> Rewrite {
    let end = end_of(op.region(ir), ir);
    let (at, precise) = op.init_args(ir).iter().zip(op.results(ir)).enumerate().find_map(|(at, (&init, result))| {
        let precise = uncast(init, ir).filter(|precise| precise.ty(ir) != init.ty(ir) && result.has_one_use(ir))?;
        let is_kept = keeps_shape(end.operand(ir, at), op.region(ir).args(ir)[1 + at], precise.ty(ir), ir);
        let is_assumed = || {
            upstream_fault!(
                ir,
                "loop-keeps-shape",
                "scf.for takes a tensor to keep its initial shape, whatever the body yields"
            )
        };
        (is_kept || is_assumed()).then_some((at, precise))
    })?;
    carry_uncast(op, ir, For::BOUNDS + at, precise, op.region(ir).args(ir)[1 + at], op.results(ir)[at]);
    ir.set_cursor(Place::Before(end));
    let yielded = Cast::new(end.operand(ir, at)).result(precise.ty(ir)).value(ir);
    ir.set_operand(end, at, yielded);
    Some(())
}

/// Passes a loop `precise` as one operand, and gives that type to the argument and result that go with it.
/// Their users get casts back to the old type.
pub(super) fn carry_uncast(
    op: impl View,
    ir: &mut Ir,
    operand: usize,
    precise: Value,
    arg: Value,
    result: Value,
) -> Rewrite {
    let op = op.op();
    let loose = op.operand(ir, operand).defining_op(ir)?;
    ir.set_operand(op, operand, precise);
    ir.touch(loose);
    for (value, place) in [(arg, Place::Start(arg.block(ir)?)), (result, Place::After(op))] {
        let cast = ir.at(place, |ir| Cast::new(value).result(value.ty(ir)).insert(ir));
        ir.set_type(value, precise.ty(ir));
        ir.replace_uses_if(value, cast.result(ir), |operand, ir| operand.user(ir) != *cast);
    }
    Some(())
}
