//! `arith.select`.

use relit_ir::Int;
use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::evaluate::is_int;
use super::{CmpI, CmpIPredicate, ExtUI, Select, XOrI, bools_like, partner};
use crate::ub::is_poison;

/// The result's type, after that of the condition unless that is `i1`.
pub(super) fn parse_types(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let first = parser.ty()?;
    let (condition, result) = if parser.eat(",") { (first, parser.ty()?) } else { (Type::i1(), first) };
    draft.add_types(slots[0], [condition]);
    draft.add_types(slots[1], [result]);
    Ok(())
}

pub(super) fn print_types(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (condition, result) = (Select::wrap(op).condition(printer.ir).ty(printer.ir), op.result_type(printer.ir));
    printer.types(condition.is_shaped().then_some(condition).into_iter().chain([result]));
}

pub(super) fn has_fitting_condition(op: Select, ir: &Ir) -> bool {
    let (condition, result) = (op.condition(ir).ty(ir), op.result_type(ir));
    !condition.is_shaped() || result.is_shaped() && condition.shape() == result.shape()
}

pub(super) fn verify(op: Select, ir: &Ir) -> Verdict {
    let condition = op.condition(ir).ty(ir);
    if condition.is_shaped() {
        let expected = bools_like(op.result_type(ir));
        ensure!(
            op,
            ir,
            condition == expected,
            "expected condition type to have the same shape as the result type, expected '{expected}', but got '{condition}'"
        );
    }
    Ok(())
}

pub(super) fn fold(op: Select, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (condition, if_true, if_false) = (op.condition(ir), op.true_value(ir), op.false_value(ir));
    let boolean = |at: usize| constants[at].and_then(Attr::as_bool);
    let value = if if_true == if_false || is_int(constants[0], Int::is_one) {
        if_true
    } else if is_int(constants[0], Int::is_zero) || constants[1].is_some_and(is_poison) {
        if_false
    } else if constants[2].is_some_and(is_poison) {
        if_true
    } else if boolean(1) == Some(true) && boolean(2) == Some(false) {
        condition
    } else if let Some(either) = between_compared(op, ir) {
        either
    } else {
        return element_by_element(constants).map(Folded::from);
    };
    Some(value.into())
}

/// `a == b ? a : b` is `b`, and `a != b ? a : b` is `a`.
fn between_compared(op: Select, ir: &Ir) -> Option<Value> {
    let (compare, if_true, if_false) = (ir.producer::<CmpI>(op.condition(ir))?, op.true_value(ir), op.false_value(ir));
    partner((compare.lhs(ir), compare.rhs(ir)), if_true).filter(|&other| other == if_false)?;
    match compare.predicate(ir) {
        CmpIPredicate::Eq => Some(if_false),
        CmpIPredicate::Ne => Some(if_true),
        _ => None,
    }
}

fn element_by_element(constants: &[Option<Attr>]) -> Option<Dense> {
    let (mask, if_true, if_false) = (constants[0]?.as_dense()?, constants[1]?.as_dense()?, constants[2]?.as_dense()?);
    let chosen = (0..mask.len()).map(|at| if mask.int(at).is_zero() { if_false } else { if_true }.element(at));
    Dense::from_elements(if_true.ty(), chosen)
}

/// `c ? 1 : 0` is `c`, and `c ? 0 : 1` is `!c`, extended to the result's width.
pub(super) fn between_zero_and_one(op: Select, ir: &mut Ir) -> Rewrite {
    let scalar = |value: Value| value.constant(ir)?.as_int()?.checked_u64();
    let ty = op.result_type(ir);
    require(ty.is_integer())?;
    let boolean = match (scalar(op.true_value(ir))?, scalar(op.false_value(ir))?) {
        (1, 0) => op.condition(ir),
        (0, 1) => XOrI::not(ir, op.condition(ir)),
        _ => return None,
    };
    if ty.is_int(1) { ir.replace(op, [boolean]) } else { ExtUI::new(boolean).replace(op, ir) }
}
