//! The checks whose syntax no format describes.

use relit_ir::OpSpec;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::{ExpectClose, ExpectEqConst, unsigned};

const VALUE: &str = "value";
const BOUNDS: [&str; 2] = ["max_ulp_difference", "min_ulp_difference"];

/// `%x, dense<1> : tensor<i32>`, where the constant tells the operand's type.
pub(super) fn parse_with_constant(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operand = parser.operand()?;
    parser.expect(",")?;
    let (position, value) = (parser.position(), parser.attr()?);
    let ty = value.ty().ok_or_else(|| parser.error_at(position, "expected a constant with a type"))?;
    spec.operands.push(parser.resolve(operand, ty)?);
    spec.set_attr(VALUE, value);
    if parser.eat(",") {
        crate::syntax::expect_key(parser, "tolerance")?;
        spec.set_attr("tolerance", parser.attr_of_type(Type::f64())?);
    }
    parser.optional_attr_dict(spec)
}

pub(super) fn print_with_constant(printer: &mut Printer, op: ExpectEqConst) {
    let ir = printer.ir;
    printer.text(" ");
    printer.value(op.lhs(ir));
    printer.text(", ");
    printer.attr(op.value(ir));
    printer.attr_dict(op, &[VALUE]);
}

/// `%a, %b, max_ulp_difference = 3 : tensor<f32>, tensor<f32>`.
pub(super) fn parse_close(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (position, actual) = (parser.position(), parser.operand()?);
    parser.expect(",")?;
    let expected = parser.operand()?;
    while parser.eat(",") {
        let bound = if parser.at(BOUNDS[1]) { BOUNDS[1] } else { BOUNDS[0] };
        crate::syntax::expect_key(parser, bound)?;
        spec.set_attr(bound, parser.attr_of_type(unsigned(64))?);
    }
    parser.optional_attr_dict(spec)?;
    parser.expect(":")?;
    let types = parser.types()?;
    spec.operands.extend(parser.resolve_all(&[actual, expected], &types, position)?);
    Ok(())
}

pub(super) fn print_close(printer: &mut Printer, op: ExpectClose) {
    let ir = printer.ir;
    printer.text(" ");
    printer.values(op.operands(ir));
    for (bound, ulps) in BOUNDS.into_iter().filter_map(|bound| Some((bound, op.attr(ir, bound)?.as_int()?))) {
        write!(printer, ", {bound} = {}", ulps.to_u64());
    }
    printer.attr_dict(op, &BOUNDS);
    printer.text(" : ");
    printer.value_types(op.operands(ir));
}
