//! The dialect's directives.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::Global;

pub fn parse_visibility<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    let visibility = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat(keyword));
    draft.set_attr(slots[0], visibility.ok_or_else(|| parser.error("expected 'public', 'private', or 'nested'"))?);
    Ok(())
}

pub fn print_visibility(printer: &mut Printer, op: Op, _: &[Slot]) {
    let visibility = Global::wrap(op).sym_visibility(printer.ir);
    printer.text(visibility.unwrap_or("public"));
}

/// Nothing, or `(attribute)`.
pub fn parse_initial_value<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    if parser.at("(") {
        draft.set_attr(slots[0], parser.between("()", Parser::attr)?);
    }
    Ok(())
}

pub fn print_initial_value(printer: &mut Printer, op: Op, _: &[Slot]) {
    if let Some(value) = Global::wrap(op).value(printer.ir) {
        printer.text("(");
        printer.attr(value);
        printer.text(")");
    }
}

/// `ordering(%a, %b -> type)`, with `()` in place of no tokens.
pub fn parse_ordering<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parser.expect("ordering")?;
    parser.between("()", |parser| {
        if parser.eat("(") {
            parser.expect(")")?;
        } else {
            draft.add_operands(slots[0], parser.operands()?);
        }
        parser.expect("->")?;
        parser.ty().map(|ty| draft.add_types(slots[1], [ty]))
    })
}

pub fn print_ordering(printer: &mut Printer, op: Op, slots: &[Slot]) {
    let (consumed, produced) = (op.values(printer.ir, slots[0]), op.values(printer.ir, slots[1]));
    printer.text(if consumed.is_empty() { " ordering(()" } else { " ordering(" });
    printer.values(consumed);
    printer.text(" -> ");
    printer.value_types(produced);
    printer.text(")");
}
