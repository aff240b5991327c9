//! The custom syntax that formats cannot express.

use relit_ir::def::Slot;
use relit_syntax::{Draft, Parse, Parser, Printer, RegionStyle};

use super::sharding::Shardings;
use super::*;
use crate::syntax::slot_attr;

/// `[<...>, <...>]`.
pub fn parse_shardings(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    Shardings::parse(parser).map(|shardings| draft.set_attr(slots[0], shardings.attr()))
}

pub fn print_shardings(printer: &mut Printer, op: Op, slots: &[Slot]) {
    slot_attr(op, printer.ir, slots[0]).and_then(Shardings::of).iter().for_each(|all| all.print(printer));
}

/// `(%x: type) { ... }`.
pub fn parse_body(parser: &mut Parser, draft: &mut Draft, slots: &[Slot]) -> Parse<()> {
    let arguments = parser.list("()", |parser| parser.argument(false))?;
    parser.region(&arguments).map(|body| draft.add_region(slots[0], body))
}

pub fn print_body(printer: &mut Printer, op: Op, _: &[Slot]) {
    let (ir, body) = (printer.ir, op.region(printer.ir, 0));
    printer.text("(");
    printer.commas(body.args(ir), |printer, &argument| printer.argument(argument, &[]));
    printer.text(") ");
    printer.region(body, RegionStyle::WITHOUT_ARGS);
}
