//! The irregular bits of syntax.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer};

use super::{AllocaScope, Prefetch, Transpose};

pub fn parse_permutation<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parser.affine_map_or_set().map(|map| draft.set_attr(slots[0], map))
}

pub fn print_permutation(printer: &mut Printer, op: Op, _: &[Slot]) {
    if let Some(map) = Transpose::wrap(op).permutation(printer.ir).as_affine_map() {
        write!(printer, "{map}");
    }
}

/// One list of types for several groups.
pub fn parse_shared_types<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parser.types().map(|types| slots.iter().for_each(|&slot| draft.add_types(slot, types.iter().copied())))
}

/// One of two keywords, which stand for false and true.
fn parse_choice(parser: &mut Parser, keywords: [&str; 2], complaint: &str) -> Parse<bool> {
    let chosen = keywords.iter().position(|keyword| parser.eat(keyword));
    chosen.map(|at| at == 1).ok_or_else(|| parser.error(complaint))
}

pub fn parse_access<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parse_choice(parser, ["read", "write"], "rw specifier has to be 'read' or 'write'")
        .map(|it| draft.set_attr(slots[0], it))
}

pub fn print_access(printer: &mut Printer, op: Op, _: &[Slot]) {
    let is_write = Prefetch::wrap(op).is_write(printer.ir);
    printer.text(if is_write { "write" } else { "read" });
}

pub fn parse_cache<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parse_choice(parser, ["instr", "data"], "cache type has to be 'data' or 'instr'")
        .map(|it| draft.set_attr(slots[0], it))
}

pub fn print_cache(printer: &mut Printer, op: Op, _: &[Slot]) {
    let is_data = Prefetch::wrap(op).is_data_cache(printer.ir);
    printer.text(if is_data { "data" } else { "instr" });
}

pub fn print_scope(printer: &mut Printer, op: AllocaScope) {
    printer.text(" ");
    crate::scope::print(printer, op);
}
