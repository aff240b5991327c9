//! `shape.reduce`.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::{Reduce, SHAPE_TYPE, SIZE_TYPE};

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let position = parser.position();
    let operands = parser.between("()", |parser| {
        let shape = parser.operand()?;
        parser.eat(",");
        Ok([vec![shape], parser.operands()?].concat())
    })?;
    let mut types = vec![parser.colon_type()?];
    spec.results = parser.optional_arrow_types()?.into();
    types.extend(&spec.results);
    spec.operands = parser.resolve_all(&operands, &types, position)?.into();
    spec.regions.push(parser.region(&[])?);
    parser.optional_attr_dict(spec)
}

pub fn print(printer: &mut Printer, op: Reduce) {
    let ir = printer.ir;
    printer.text("(");
    printer.value(op.shape(ir));
    printer.text(", ");
    printer.values(op.init_vals(ir));
    printer.text(") : ");
    printer.ty(op.shape(ir).ty(ir));
    printer.optional_arrow_types(&op.result_types(ir));
    printer.text(" ");
    printer.region(op.region(ir), RegionStyle::FULL);
    printer.attr_dict(op, &[]);
}

pub fn verify(op: Reduce, ir: &Ir) -> Verdict {
    let (args, initial) = (ir.types_of(op.region(ir).args(ir)), op.init_vals(ir));
    ensure!(
        op,
        ir,
        args.len() == initial.len() + 2,
        "ReduceOp body is expected to have {} arguments",
        initial.len() + 2
    );
    ensure!(op, ir, args[0].is_index(), "argument 0 of ReduceOp body is expected to be of IndexType");
    let (fits, extent, operand) = match op.shape(ir).ty(ir).is(&SHAPE_TYPE) {
        true => (args[1].is(&SIZE_TYPE), "SizeType", "a ShapeType"),
        false => (args[1].is_index(), "IndexType", "an extent tensor"),
    };
    ensure!(
        op,
        ir,
        fits,
        "argument 1 of ReduceOp body is expected to be of {extent} if the ReduceOp operates on {operand}"
    );
    for (at, value) in initial.iter().enumerate() {
        let fits = args[at + 2] == value.ty(ir);
        ensure!(op, ir, fits, "type mismatch between argument {} of ReduceOp body and initial value {at}", at + 2);
    }
    Ok(())
}

pub fn verify_yield(op: Op, ir: &Ir) -> Verdict {
    let (given, wanted) =
        (op.operand_types(ir), op.parent(ir).map(|parent| parent.result_types(ir)).unwrap_or_default());
    ensure!(op, ir, given.len() == wanted.len(), "number of operands does not match number of results of its parent");
    ensure!(op, ir, given == wanted, "types mismatch between yield op and its parent");
    Ok(())
}
