//! Ops that run their one block once and give what it yields: `shape.assuming` and `memref.alloca_scope`.

use relit_ir::OpSpec;
use relit_ir::control_flow::{Edge, Edges, RegionBranch};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

pub const EDGES: RegionBranch = RegionBranch::new(|op, ir, from, _| {
    let edge =
        if from == op { Edge::enter(ir, op, op.region(ir, 0)).without_values() } else { Edge::leave(ir, from, op) };
    Edges::from_iter([edge])
});

/// `-> (types) { body } {attributes}`.
pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    spec.results = parser.optional_arrow_types()?.into();
    let body = parser.region(&[])?;
    parser.ir.ensure_terminator(spec.def, body, spec.location.unwrap_or_else(Location::unknown));
    spec.regions.push(body);
    parser.optional_attr_dict(spec)
}

pub fn print(printer: &mut Printer, op: impl View) {
    let (ir, op) = (printer.ir, op.op());
    let terminators = !op.results(ir).is_empty();
    if terminators {
        printer.text(" -> (");
        printer.value_types(op.results(ir));
        printer.text(")");
    }
    printer.text(" ");
    printer.region(op.region(ir, 0), RegionStyle { terminators, ..RegionStyle::WITHOUT_ARGS });
    printer.attr_dict(op, &[]);
}

/// Replaces the op with its body.
pub fn dissolve(op: impl View, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let body = op.region(ir, 0);
    require(body.args(ir).is_empty())?;
    crate::scf::replace_with_region(op, ir, body, &[])
}
