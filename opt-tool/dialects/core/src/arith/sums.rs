//! Regrouping sums and products of integers.

use relit_ir::Int;
use relit_rewrite::prelude::*;

use super::evaluate::{is_int, splat};
use super::{AddI, Constant, MulI, Overflow, SubI, locate_at_all, operands_of, pair};

const FLAGS: &str = "overflowFlags";

/// An addition or subtraction of a scalar constant and one other value.
struct Offset {
    variable: Value,
    constant: Value,
    amount: &'static Int,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `x + c`.
    Plus,
    /// `x - c`.
    Minus,
    /// `c - x`.
    From,
}

impl Offset {
    #[inline]
    fn of(op: Op, ir: &Ir) -> Option<Offset> {
        let subtracts = op.is::<SubI>(ir);
        if !subtracts && !op.is::<AddI>(ir) {
            return None;
        }
        let (lhs, rhs) = pair(op, ir);
        let with = |variable, constant: Value, form| {
            Some(Offset { variable, constant, amount: constant.constant(ir)?.as_int()?, form })
        };
        if subtracts {
            with(lhs, rhs, Form::Minus).or_else(|| with(rhs, lhs, Form::From))
        } else {
            with(lhs, rhs, Form::Plus)
        }
    }
}

/// An operation on constants that is told whether they are signed, and says whether it overflows.
type Combine = fn(&Int, &Int, bool) -> (Int, bool);

/// The wrapped result, and the flags under which it is the exact one.
fn combined(combine: Combine, a: &Int, b: &Int) -> (Int, Overflow) {
    let flag = |signed, Overflow(flag)| if combine(a, b, signed).1 { 0 } else { flag };
    (combine(a, b, false).0, Overflow(flag(true, Overflow::NSW) | flag(false, Overflow::NUW)))
}

/// What `outer` and the op that defines `inner` both promise, of the flags that are `allowed`.
fn common_flags(ir: &Ir, outer: Op, inner: Value, allowed: Overflow) -> Overflow {
    let flags = |op: Op| op.read(ir, FLAGS).map_or(0, |Overflow(flags)| flags);
    Overflow(allowed.0 & flags(outer) & inner.defining_op(ir).map_or(0, flags))
}

fn constant_like(ir: &mut Ir, op: Op, value: Int) -> Value {
    let ty = op.result_type(ir);
    Constant::of(Attr::wide_int(ty, value)).result(ty).value(ir)
}

/// Two additions or subtractions of constants are one: `(x + a) - b` is `x + (a - b)`, and so on.
pub(super) fn merge_constants(op: Op, ir: &mut Ir) -> Rewrite {
    use Form::{From, Minus, Plus};
    let outer = Offset::of(op, ir)?;
    let inner = Offset::of(outer.variable.defining_op(ir)?, ir)?;
    let (a, b) = (inner.amount, outer.amount);
    let (add, subtract): (Combine, Combine) = (Int::overflowing_add, Int::overflowing_sub);
    let (form, (amount, exact)) = match (inner.form, outer.form) {
        (Plus | From, Plus) => (inner.form, combined(add, a, b)),
        (Plus, Minus) => (Plus, combined(subtract, a, b)),
        // Where `a - b` wraps without a sign, so does `a - x - b`.
        (From, Minus) => {
            let (amount, Overflow(exact)) = combined(subtract, a, b);
            (From, (amount, Overflow(exact | Overflow::NUW.0)))
        }
        (Minus, Minus | From) => (outer.form, combined(add, a, b)),
        (Minus, Plus) | (From, From) => (Plus, combined(subtract, b, a)),
        (Plus, From) => (From, combined(subtract, b, a)),
    };
    locate_at_all(ir, op, &[outer.variable, inner.constant, outer.constant]);
    let (x, constant) = (inner.variable, constant_like(ir, op, amount));
    if (inner.form, outer.form) == (Plus, Minus) {
        // In this one case mlir-opt keeps no overflow flags.
        return AddI::build().operands([x, constant]).replace(op, ir);
    }
    let def = if form == Plus { AddI::DEF } else { SubI::DEF };
    let operands = if form == From { [constant, x] } else { [x, constant] };
    NewOp::new(def).operands(operands).attr(FLAGS, common_flags(ir, op, outer.variable, exact)).replace(op, ir)
}

/// `(x * a) * b` is `x * (a * b)`.
pub(super) fn merge_factors(op: Op, ir: &mut Ir) -> Rewrite {
    let (product, b) = pair(op, ir);
    let (x, a) = operands_of::<MulI>(product, ir)?;
    let (factor, exact) = combined(Int::overflowing_mul, a.constant(ir)?.as_int()?, b.constant(ir)?.as_int()?);
    locate_at_all(ir, op, &[product, a, b]);
    let factor = constant_like(ir, op, factor);
    MulI::build().operands([x, factor]).attr(FLAGS, common_flags(ir, op, product, exact)).replace(op, ir)
}

/// `x + y * -1` is `x - y`.
pub(super) fn add_negated(op: Op, ir: &mut Ir) -> Rewrite {
    let (lhs, rhs) = pair(op, ir);
    let (x, product, (y, minus_one)) = [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(x, product)| {
        let factors = operands_of::<MulI>(product, ir)?;
        is_int(factors.1.constant(ir), Int::is_all_ones).then_some((x, product, factors))
    })?;
    locate_at_all(ir, op, &[product, minus_one]);
    SubI::build().operands([x, y]).replace(op, ir)
}

/// `(a - b) - a` is `0 - b`.
pub(super) fn subtract_minuend(op: Op, ir: &mut Ir) -> Rewrite {
    let (difference, rhs) = pair(op, ir);
    let (_, b) = operands_of::<SubI>(difference, ir).filter(|&(a, _)| a == rhs)?;
    let zero = splat(op.result_type(ir), 0)?;
    locate_at_all(ir, op, &[difference]);
    let zero = Constant::of(zero).value(ir);
    let flags = common_flags(ir, op, difference, Overflow(Overflow::NSW.0 | Overflow::NUW.0));
    SubI::build().operands([zero, b]).attr(FLAGS, flags).replace(op, ir)
}
