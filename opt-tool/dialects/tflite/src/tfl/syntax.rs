//! The custom syntax of binary ops and of `tfl.control_node`.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};
use relit_tensorflow_dialects::regions::{parse_ordered, print_ordered};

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

pub(super) fn parse_control_node(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    parse_ordered::<Yield>(parser, spec, "controls", control_type())
}

pub(super) fn print_control_node(printer: &mut Printer, node: ControlNode) {
    print_ordered(printer, *node, "controls");
}
