//! The syntax of nodes, functions and returns, and the names of their values.

use relit_ir::OpSpec;
use relit_ir::interfaces::AttrSite;
use relit_ir::symbols::{SYMBOL_NAME, VISIBILITY};
use relit_syntax::function::Signature;
use relit_syntax::{OperandRef, Parse, Parser, Printer, RegionStyle, SuggestName};

use super::*;

/// The attributes that a node writes as `keyword("text")`, in order.
const KEYWORDS: [(&str, &str); 3] = [("device", DEVICE), ("assigned_device", ASSIGNED_DEVICE), ("name", NODE_NAME)];

pub fn name_node(node: Op, ir: &Ir, name: SuggestName) {
    let (data, controls) = split_controls(node.results(ir), ir);
    data.first().into_iter().for_each(|&first| name(first, node.def(ir).mnemonic()));
    controls.first().into_iter().for_each(|&control| name(control, "ctl"));
}

pub fn name_arguments(function: Op, ir: &Ir, name: SuggestName) {
    let function = Function::wrap(function);
    for (index, &[value, control]) in function.args(ir).as_chunks().0.iter().enumerate() {
        if let Some(text) = function.arg_attr(ir, 2 * index, VALUE_NAME).and_then(Attr::as_str) {
            name(value, text);
            name(control, &format!("{text}.ctl"));
        }
    }
}

fn optional_operands<'a>(parser: &mut Parser<'a>, brackets: &str) -> Parse<Vec<OperandRef<'a>>> {
    if parser.at(&brackets[..1]) { parser.operand_list(brackets) } else { Ok(Vec::new()) }
}

fn print_optional_operands(printer: &mut Printer, open: &str, values: &[Value], close: &str) {
    if !values.is_empty() {
        printer.text(open);
        printer.values(values);
        printer.text(close);
    }
}

/// Parses `: types` or `: (types) -> (types)` if it is there, and sets the operands. Returns the types of the results.
fn parse_types<'a>(
    parser: &mut Parser<'a>,
    spec: &mut OpSpec,
    data: &[OperandRef<'a>],
    controls: &[OperandRef<'a>],
) -> Parse<&'static [Type]> {
    let (position, types) = (parser.position(), if parser.eat(":") { parser.types()? } else { Vec::new() });
    let (inputs, results) = types.first().filter(|_| types.len() == 1).and_then(|ty| ty.as_function()).unzip();
    spec.operands = parser.resolve_all(data, inputs.unwrap_or(&types), position)?.into();
    spec.operands.extend(parser.resolve_each(controls, control_type())?);
    Ok(results.unwrap_or_default())
}

fn print_operand_types(printer: &mut Printer, data: &[Value]) {
    if !data.is_empty() {
        printer.text(" : ");
        printer.value_types(data);
    }
}

pub fn parse_node(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (data, controls) = (optional_operands(parser, "()")?, optional_operands(parser, "[]")?);
    for (keyword, name) in KEYWORDS {
        if parser.eat(keyword) {
            spec.set_attr(name, parser.between("()", Parser::string)?);
        }
    }
    parser.optional_attr_dict(spec)?;
    spec.results = parse_types(parser, spec, &data, &controls)?.into();
    spec.results.push(control_type());
    Ok(())
}

/// No verifier sees a node, so it may lack the form that its syntax implies.
pub fn fits(op: Op, ir: &Ir) -> bool {
    let is_plain = op.regions(ir).is_empty() && op.successors(ir).is_empty();
    !op.has(ir, Flags::UNREGISTERED) || is_plain && split_controls(op.results(ir), ir).1.len() == 1
}

pub fn print_node(printer: &mut Printer, node: Op) {
    let ir = printer.ir;
    let ((data, controls), (results, _)) =
        (split_controls(node.operands(ir), ir), split_controls(node.results(ir), ir));
    print_optional_operands(printer, "(", data, ")");
    print_optional_operands(printer, " [", controls, "]");
    let mut placed = Vec::new();
    for (keyword, name) in KEYWORDS {
        if let Some(text) = node.attr(ir, name).filter(|text| text.as_name().is_some()) {
            write!(printer, " {keyword}({text})");
            placed.push(name);
        }
    }
    printer.attr_dict(node, &placed);
    if results.is_empty() {
        return print_operand_types(printer, data);
    }
    printer.text(" : (");
    printer.value_types(data);
    printer.text(") -> (");
    printer.value_types(results);
    printer.text(")");
}

pub fn parse_return(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let control = |parser: &mut _| {
        let operand = Parser::operand(parser)?;
        Ok((operand, if parser.at("{") { parser.dictionary()? } else { Attr::dictionary([]) }))
    };
    let data = optional_operands(parser, "()")?;
    let listed = if parser.at("[") { parser.list("[]", control)? } else { Vec::new() };
    let (controls, dictionaries): (Vec<_>, Vec<Attr>) = listed.into_iter().unzip();
    parser.optional_attr_dict(spec)?;
    spec.set_attr("control_ret_attrs", Attr::array(dictionaries));
    parse_types(parser, spec, &data, &controls).map(drop)
}

pub fn print_return(printer: &mut Printer, op: Return) {
    let ir = printer.ir;
    let (data, controls) = split_controls(op.operands(ir), ir);
    print_optional_operands(printer, "(", data, ")");
    if !controls.is_empty() {
        printer.text(" [");
        printer.commas(controls.iter().zip(op.control_ret_attrs(ir)), |printer, (&control, attrs)| {
            printer.value(control);
            printer.optional_dictionary(" ", attrs.as_dictionary().unwrap_or_default().iter().copied());
        });
        printer.text("]");
    }
    printer.attr_dict(*op, &["control_ret_attrs"]);
    print_operand_types(printer, data);
}

pub fn parse_function(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat(keyword)) {
        spec.set_attr(VISIBILITY, visibility);
    }
    if parser.eat("generic") {
        spec.set_attr("generic", Attr::unit());
    }
    spec.set_attr(SYMBOL_NAME, parser.symbol_name()?);
    let (position, signature) = (parser.position(), Signature::parse(parser)?);
    if signature.arguments.len() != signature.inputs.len() {
        return Err(parser.error_at(position, "expected SSA identifier"));
    }
    parser.optional_keyword_attr_dict(spec)?;
    let arguments: Vec<_> =
        signature.arguments.iter().flat_map(|&it| [it, it.companion(".ctl", control_type())]).collect();
    let (inputs, input_attrs): (Vec<_>, Vec<_>) = arguments.iter().map(|it| (it.ty, it.attrs)).unzip();
    let (results, result_attrs): (Vec<_>, Vec<_>) = signature.results.into_iter().unzip();
    spec.set_attr(Function::TYPE, Type::function(inputs, results));
    spec.set_attr(Function::ARG_ATTRS, Attr::array(input_attrs));
    spec.set_attr(Function::RESULT_ATTRS, Attr::array(result_attrs));
    spec.regions.push(parser.region(&arguments)?);
    Ok(())
}

/// Each argument and result has a line of its own.
pub fn print_function(printer: &mut Printer, function: Function) {
    let ir = printer.ir;
    let visibility = function.read(ir, VISIBILITY).map_or(String::new(), |visibility: &str| format!("{visibility} "));
    write!(printer, " {visibility}{}", if function.has_attr(ir, "generic") { "generic " } else { "" });
    printer.symbol(function.sym_name(ir));
    let separate = |printer: &mut Printer, index: usize, indent: usize| {
        if index > 0 {
            printer.text(", ");
            printer.newline();
            printer.spaces(indent);
        }
    };
    printer.text("(");
    for (index, &arg) in function.args(ir).iter().enumerate().step_by(2) {
        separate(printer, index, "tfg.func @(".len() + visibility.len() + function.sym_name(ir).len());
        printer.argument(arg, function.attrs_at(ir, AttrSite::Argument(index)));
    }
    printer.text(")");
    if !function.outputs(ir).is_empty() {
        const ARROW: &str = "     -> (";
        printer.newline();
        printer.text(ARROW);
        for (index, &ty) in function.outputs(ir).iter().enumerate() {
            separate(printer, index, ARROW.len());
            printer.ty(ty);
            printer.optional_dictionary(" ", function.attrs_at(ir, AttrSite::Result(index)).iter().copied());
        }
        printer.text(")");
    }
    printer.newline();
    let placed = ["generic", SYMBOL_NAME, VISIBILITY, Function::TYPE, Function::ARG_ATTRS, Function::RESULT_ATTRS];
    printer.keyword_attr_dict(*function, &placed);
    printer.text(" ");
    printer.region(function.body(ir), RegionStyle::WITHOUT_ARGS);
}
