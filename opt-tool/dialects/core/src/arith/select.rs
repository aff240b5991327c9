//! `arith.select`.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::{Select, bools_like};

/// The result's type, after that of the condition unless that is `i1`.
pub(super) fn parse_types(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let first = parser.ty()?;
    let (condition, result) = if parser.eat(",") { (first, parser.ty()?) } else { (Type::i1(), first) };
    draft.add_types(slots[0], [condition]);
    draft.add_types(slots[1], [result]);
    Ok(())
}

pub(super) fn print_types(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (condition, result) = (op.operand(printer.ir, 0).ty(printer.ir), op.result_type(printer.ir));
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
