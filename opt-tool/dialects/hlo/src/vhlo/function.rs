//! The syntax of `vhlo.func_v1`: `@name(%a: t) -> (u) {...} {attrs}`.

use relit_ir::{Attr, OpSpec, Type};
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use super::{FUNC_V1_TYPE, FuncV1, STRING_V1_ATTR, TYPE_V1_ATTR};

pub fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    spec.set_attr("sym_name", Attr::dialect(&STRING_V1_ATTR, [Attr::string(parser.symbol_name()?)]));
    let arguments = parser.list("()", |parser| parser.argument(false))?;
    if !parser.at("->") {
        return Err(parser.unexpected("expected '->'"));
    }
    let lists =
        [Attr::array(arguments.iter().map(|argument| argument.ty)), Attr::array(parser.optional_arrow_types()?)];
    spec.set_attr("function_type", Attr::dialect(&TYPE_V1_ATTR, [Type::dialect(&FUNC_V1_TYPE, lists).into()]));
    spec.regions.push(parser.region(&arguments)?);
    parser.optional_attr_dict(spec)
}

pub fn print(printer: &mut Printer, op: FuncV1) {
    let ir = printer.ir;
    let name = op.sym_name(ir).params(&STRING_V1_ATTR).and_then(|params| params[0].as_name());
    let results = op.function_type(ir).params(&TYPE_V1_ATTR).and_then(|params| params[0].as_type());
    let results = results.and_then(|ty| ty.params(&FUNC_V1_TYPE)?[1].read::<Vec<Type>>());
    let Some((name, results)) = name.zip(results) else { return printer.generic_form(op) };
    printer.text(" ");
    printer.symbol(name);
    printer.text("(");
    printer.commas(op.body(ir).args(ir), |printer, &argument| printer.argument(argument, &[]));
    printer.text(") -> (");
    printer.types(results);
    printer.text(") ");
    printer.region(op.body(ir), RegionStyle { empty_block: true, ..RegionStyle::WITHOUT_ARGS });
    printer.attr_dict(op, &["sym_name", "function_type"]);
}
