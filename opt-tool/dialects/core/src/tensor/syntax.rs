//! The directives for a type that other types follow from, which must be ranked before they can.

use relit_ir::def::Slot;
use relit_ir::{Op, Type};
use relit_syntax::{Draft, Parse, Parser, Printer};

pub fn parse_ranked<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    let (position, ty) = (parser.position(), parser.ty()?);
    if !ty.is_ranked_tensor() {
        let message = format_args!("invalid kind of type specified: expected builtin.tensor, but found '{ty}'");
        return Err(parser.error_at(position, message));
    }
    draft.add_types(slots[0], [ty]);
    Ok(())
}

/// A ranked type with one element for each operand so far.
pub fn parse_element_count<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    let position = parser.position();
    parse_ranked(parser, draft, slots)?;
    let Some(count) = draft.first_type(slots[0]).and_then(Type::element_count) else { return Ok(()) };
    parser.check_type_count(draft.operand_count(Slot::OPERANDS), count as usize, position)
}

pub fn print_types(printer: &mut Printer, op: Op, slots: &[Slot]) {
    printer.value_types(op.values(printer.ir, slots[0]));
}
