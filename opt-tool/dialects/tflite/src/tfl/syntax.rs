//! The custom syntax of binary ops and of `tfl.control_node`.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::{ControlNode, Yield, control_type};

pub(super) fn unknown_mnemonic(is_type: bool, mnemonic: &str) -> String {
    if is_type {
        format!("unknown TFL type: {mnemonic}")
    } else {
        format!("unknown attribute `{mnemonic}` in dialect `tfl`")
    }
}

/// `%a, %b {attrs} : type` where all have one type, or else what follows the name in the generic form.
pub(super) fn parse_one_result(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.at("(") {
        return parser.generic_form(spec);
    }
    let operands = parser.operands()?;
    parser.optional_attr_dict(spec)?;
    let ty = parser.colon_type()?;
    spec.operands.extend(parser.resolve_each(&operands, ty)?);
    spec.results.push(ty);
    Ok(())
}

pub(super) fn print_one_result(printer: &mut Printer, op: Op) {
    let (ir, ty) = (printer.ir, op.result_type(printer.ir));
    if op.operands(ir).iter().any(|operand| operand.ty(ir) != ty) {
        return printer.generic_form(op);
    }
    printer.text(" ");
    printer.values(op.operands(ir));
    printer.attr_dict(op, &[]);
    printer.text(" : ");
    printer.ty(ty);
}

/// `(%tokens) controls "op"(...)`, or a region in place of the one op.
pub(super) fn parse_control_node(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.at("(") {
        let tokens = parser.operand_list("()")?;
        spec.operands.extend(parser.resolve_each(&tokens, control_type())?);
    }
    let body = if parser.eat("controls") {
        let (inner, ir) = (parser.generic_op()?, &mut *parser.ir);
        let body = ir.new_region();
        let (block, location) = (ir.add_block(body, &[]), inner.location(ir));
        let end = Yield::build().operands(inner.results(ir)).at(location).detached(ir);
        [inner, *end].into_iter().for_each(|op| ir.move_op(op, Place::End(block)));
        spec.location = Some(location);
        body
    } else {
        parser.region(&[])?
    };
    parser.ir.ensure_terminator(spec.def, body, spec.location.unwrap_or_else(Location::unknown));
    let ir = &*parser.ir;
    spec.results.extend(body.terminator(ir).map_or(Vec::new(), |end| end.operand_types(ir)));
    spec.results.push(control_type());
    spec.regions.push(body);
    parser.optional_attr_dict(spec)
}

pub(super) fn print_control_node(printer: &mut Printer, node: ControlNode) {
    let ir = printer.ir;
    if !node.operands(ir).is_empty() {
        printer.text("(");
        printer.values(node.operands(ir));
        printer.text(")");
    }
    // The short form has no attributes, and just one location.
    let is_short = node.attrs(ir).is_empty() && node.children(ir).all(|op| op.location(ir) == node.location(ir));
    if let Some(inner) = node.wrapped(ir).filter(|_| is_short) {
        printer.text(" controls ");
        printer.quoted(inner.name(ir).as_bytes());
        return printer.generic_form(inner);
    }
    printer.text(" ");
    printer.region(node.body(ir), RegionStyle::FULL);
    printer.attr_dict(*node, &[]);
}
