//! Regrouping sums and products of integers.

use relit_ir::Int;
use relit_rewrite::prelude::*;
use relit_rewrite::rules::locate_at_all;

use super::evaluate::{is_int, splat};
use super::{AddI, Constant, Overflow, SubI, Wrapping};
use crate::arith;

relit_ir::include_rules!("arith/sums");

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
    fn of(op: Wrapping, ir: &Ir) -> Option<Offset> {
        let subtracts = op.is::<SubI>(ir);
        if !subtracts && !op.is::<AddI>(ir) {
            return None;
        }
        let (lhs, rhs) = (op.lhs(ir), op.rhs(ir));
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
    let flag = |signed, flag| if combine(a, b, signed).1 { Overflow::NONE } else { flag };
    (combine(a, b, false).0, flag(true, Overflow::NSW) | flag(false, Overflow::NUW))
}

fn constant_like(ir: &mut Ir, like: Value, value: Int) -> Value {
    let ty = like.ty(ir);
    Constant::of(Attr::wide_int(ty, value)).result(ty).value(ir)
}

/// Two additions or subtractions of constants are one: `(x + a) - b` is `x + (a - b)`, and so on.
pub(super) fn merge_constants(op: Wrapping, ir: &mut Ir) -> Rewrite {
    use Form::{From, Minus, Plus};
    let outer = Offset::of(op, ir)?;
    let feeder = Wrapping::wrap(outer.variable.defining_op(ir)?);
    let inner = Offset::of(feeder, ir)?;
    let (a, b) = (inner.amount, outer.amount);
    let (add, subtract): (Combine, Combine) = (Int::overflowing_add, Int::overflowing_sub);
    let (form, (amount, exact)) = match (inner.form, outer.form) {
        (Plus | From, Plus) => (inner.form, combined(add, a, b)),
        (Plus, Minus) => (Plus, combined(subtract, a, b)),
        // Where `a - b` wraps without a sign, so does `a - x - b`.
        (From, Minus) => {
            let (amount, exact) = combined(subtract, a, b);
            (From, (amount, exact | Overflow::NUW))
        }
        (Minus, Minus | From) => (outer.form, combined(add, a, b)),
        (Minus, Plus) | (From, From) => (Plus, combined(subtract, b, a)),
        (Plus, From) => (From, combined(subtract, b, a)),
    };
    locate_at_all(ir, op, &[outer.variable, inner.constant, outer.constant]);
    let (x, constant) = (inner.variable, constant_like(ir, inner.variable, amount));
    let flags = op.overflow_flags(ir) & feeder.overflow_flags(ir) & exact;
    match form {
        // In this one case mlir-opt keeps no overflow flags.
        Plus if (inner.form, outer.form) == (Plus, Minus) => AddI::new(x, constant).replace(op, ir),
        Plus => AddI::new(x, constant).overflow_flags(flags).replace(op, ir),
        Minus => SubI::new(x, constant).overflow_flags(flags).replace(op, ir),
        From => SubI::new(constant, x).overflow_flags(flags).replace(op, ir),
    }
}
