//! Custom syntax.

use relit_ir::OpSpec;
use relit_ir::def::{EnumDef, EnumStorage};
use relit_ir::text::Writer;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer, RegionStyle};

use crate::{DIALECT, If, NanMode, Variable, While};

pub fn parse_shape(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let rank = parser.between("<>", Parser::integer)?;
    if rank < 0 {
        return Err(parser.error(format_args!("invalid rank (must be >= 0): {rank}")));
    }
    Ok(vec![Attr::i64(rank)])
}

pub fn print_shape(writer: &mut Writer, params: &'static [Attr]) {
    write!(writer, "<{}>", params[0].as_i64().unwrap_or(0));
}

/// The fields of `#tosa.target_env`: each one's name, whether it is a list, and the words that it may have.
const TARGET_FIELDS: [(&str, bool, &str); 4] = [
    ("specification_version", false, "1.0 1.1.draft"),
    ("level", false, "none 8k"),
    ("profiles", true, "pro_int pro_fp none"),
    (
        "extensions",
        true,
        "none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic mxfp int64 shape",
    ),
];

pub fn parse_target(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let mut fields = Vec::new();
    for (name, is_list, words) in TARGET_FIELDS {
        for token in [if fields.is_empty() { "<" } else { "," }, name, "="] {
            parser.expect(token)?;
        }
        let word = |parser: &mut Parser| {
            let known =
                parser.optional_keyword_or_string().filter(|word| words.split(' ').any(|it| it == word.as_str()));
            known
                .map(Attr::string)
                .ok_or_else(|| parser.error(format_args!("expected one of [{}]", words.replace(' ', ", "))))
        };
        fields.push(if is_list {
            Attr::array(parser.between("[]", |parser| parser.commas(word))?)
        } else {
            word(parser)?
        });
    }
    parser.expect(">").map(|()| fields)
}

pub fn print_target(writer: &mut Writer, params: &'static [Attr]) {
    let word =
        |writer: &mut Writer, word: &Attr| writer.keyword_or_string(word.as_str().unwrap_or_default().as_bytes());
    writer.text("<");
    writer.commas(TARGET_FIELDS.iter().zip(params), |writer, ((name, ..), value)| {
        write!(writer, "{name} = ");
        let Some(words) = value.as_array() else { return word(writer, value) };
        writer.text("[");
        writer.commas(words, word);
        writer.text("]");
    });
    writer.text(">");
}

/// The enum whose cases the attribute of this name has.
fn enum_of(name: &str) -> Option<&'static EnumDef> {
    let mnemonic = if name == "mode" { "resize_mode" } else { name };
    DIALECT.enums.iter().copied().find(|def| matches!(def.storage, EnumStorage::Bracketed(own) if own == mnemonic))
}

/// `name = value`. The case of an enum may be a bare word or, as before MLIR 22, a string.
fn parse_entry(parser: &mut Parser) -> Parse<NamedAttr> {
    let name = parser.optional_keyword_or_string().ok_or_else(|| parser.error("expected valid keyword"))?;
    if !parser.eat("=") {
        return Ok(NamedAttr::new(name, Attr::unit()));
    }
    let Some((def, case)) = enum_of(&name).and_then(|def| Some((def, parser.optional_keyword_or_string()?))) else {
        return Ok(NamedAttr::new(name, parser.attr()?));
    };
    let kind = if name.as_str() == "mode" { "resize mode" } else { name.as_str() };
    let value = def.value_of(&case).ok_or_else(|| parser.error(format_args!("invalid {kind} value: {case}")))?;
    Ok(NamedAttr::new(name, def.attr(value)))
}

pub fn parse_with_enums(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let operands = parser.operands()?;
    if parser.at("{") {
        spec.attrs.extend(parser.list("{}", parse_entry)?);
    }
    let (position, _, (inputs, results)) = (parser.position(), parser.expect(":")?, parser.function_type()?);
    spec.operands = parser.resolve_all(&operands, inputs, position)?.into();
    spec.results = results.into();
    Ok(())
}

pub fn print_with_enums(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let quotes =
        upstream_fault!(ir, "quoted-tosa-enums", "enum cases print as strings, which mlir-opt 22 drops or refuses");
    let is_default =
        |attr: &&NamedAttr| attr.name.as_str() == "nan_mode" && attr.value.read() == Some(NanMode::Propagate);
    let entries: Vec<_> = op.attrs(ir).iter().filter(|attr| !is_default(attr)).collect();
    printer.text(" ");
    printer.values(op.operands(ir));
    if !entries.is_empty() {
        printer.text(" {");
        printer.commas(entries, |printer, entry| {
            printer.keyword_or_string(entry.name.as_bytes());
            match enum_of(&entry.name).and_then(|def| Some(def.spell(def.read(entry.value)?))) {
                Some(case) if quotes => write!(printer, " = \"{case}\""),
                Some(case) => write!(printer, " = {case}"),
                None if entry.value.is_unit() => {}
                None => {
                    printer.text(" = ");
                    printer.attr(entry.value);
                }
            }
        });
        printer.text("}");
    }
    printer.text(" : ");
    printer.functional_type(op.operands(ir), op.results(ir));
}

/// ` (%argument = %operand, ...)`.
fn print_assignments(printer: &mut Printer, region: Region, operands: &[Value]) {
    let pairs = region.args(printer.ir).iter().zip(operands);
    printer.text(" (");
    printer.commas(pairs, |printer, (&argument, &operand)| {
        printer.value(argument);
        printer.text(" = ");
        printer.value(operand);
    });
    printer.text(")");
}

pub fn parse_if(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let condition = parser.operand()?;
    let operands = if parser.at("(") { Some(parser.assignments()?.1) } else { None };
    let (position, ty) = (parser.position(), parser.colon_type()?);
    spec.operands.push(parser.resolve(condition, ty)?);
    if let Some(operands) = operands {
        let (inputs, results) = parser.function_type()?;
        spec.operands.extend(parser.resolve_all(&operands, inputs, position)?);
        spec.results = results.into();
    } else {
        spec.results = parser.optional_arrow_types()?.into();
    }
    spec.regions.push(parser.region(&[])?);
    spec.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.ir.new_region() });
    parser.optional_attr_dict(spec)
}

pub fn print_if(printer: &mut Printer, op: If) {
    let ir = printer.ir;
    let inputs = op.input_list(ir);
    printer.text(" ");
    printer.value(op.condition(ir));
    if !inputs.is_empty() {
        print_assignments(printer, op.then_graph(ir), inputs);
    }
    printer.text(" : ");
    printer.value_types(&[op.condition(ir)]);
    printer.text(" ");
    if inputs.is_empty() {
        let is_single = op.results(ir).len() == 1;
        printer.text(if is_single { "-> " } else { "-> (" });
        printer.value_types(op.results(ir));
        printer.text(if is_single { "" } else { ")" });
    } else {
        printer.functional_type(inputs, op.results(ir));
    }
    printer.text(" ");
    printer.region(op.then_graph(ir), RegionStyle::FULL);
    printer.text(" else ");
    printer.region(op.else_graph(ir), RegionStyle::FULL);
    printer.attr_dict(op, &[]);
}

pub fn parse_while(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (mut arguments, operands) = if parser.at("(") { parser.assignments()? } else { Default::default() };
    let (position, _, (inputs, results)) = (parser.position(), parser.expect(":")?, parser.function_type()?);
    if inputs.len() != operands.len() {
        let (expected, got) = (operands.len(), inputs.len());
        let message = format_args!("expected as many input types as operands (expected {expected} got {got})");
        return Err(parser.error_at(position, message));
    }
    spec.operands = parser.resolve_all(&operands, inputs, position)?.into();
    spec.results = results.into();
    arguments.iter_mut().zip(inputs).for_each(|(argument, &ty)| argument.ty = ty);
    spec.regions.push(parser.region(&arguments)?);
    parser.expect("do")?;
    spec.regions.push(parser.region(&[])?);
    parser.optional_keyword_attr_dict(spec)
}

pub fn print_while(printer: &mut Printer, op: While) {
    let ir = printer.ir;
    if !op.input_list(ir).is_empty() {
        print_assignments(printer, op.cond_graph(ir), op.input_list(ir));
    }
    printer.text(" : ");
    printer.functional_type(op.input_list(ir), op.results(ir));
    printer.text(" ");
    printer.region(op.cond_graph(ir), RegionStyle::WITHOUT_ARGS);
    printer.text(" do ");
    printer.region(op.body_graph(ir), RegionStyle::FULL);
    printer.keyword_attr_dict(op, &[]);
}

/// The syntax gives the arguments of the condition the types of the operands.
pub fn fits_while(op: Op, ir: &Ir) -> bool {
    ir.types_of(op.region(ir, 0).args(ir)) == op.operand_types(ir)
}

/// `@name = value` or `@name : type`.
pub fn parse_variable(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    spec.set_attr("sym_name", Attr::string(parser.symbol_name()?));
    parser.optional_attr_dict(spec)?;
    let ty = if parser.eat("=") {
        let value = parser.attr()?;
        spec.set_attr("initial_value", value);
        value.ty().ok_or_else(|| parser.error("expected Typed attr"))?
    } else {
        parser.colon_type()?
    };
    let problem = if ty.is_shaped() { "expected ranked type" } else { "expected shaped type" };
    let shape = ty.shape().ok_or_else(|| parser.error(problem))?;
    spec.set_attr("var_shape", Dense::int_vector(Type::index(), &relit_ir::tensor::shape::spelled(shape)));
    spec.set_attr("type", ty.element());
    Ok(())
}

pub fn print_variable(printer: &mut Printer, op: Variable) {
    let ir = printer.ir;
    printer.text(" ");
    printer.symbol(op.sym_name(ir));
    printer.attr_dict(op, &["sym_name", "var_shape", "type", "initial_value"]);
    printer.text(if op.initial_value(ir).is_some() { " = " } else { " : " });
    printer.attr(op.initial_value(ir).unwrap_or_else(|| op.held_type(ir).into()));
}

/// The syntax takes the type from the initial value.
pub fn fits_variable(op: Op, ir: &Ir) -> bool {
    let op = Variable::wrap(op);
    op.initial_value(ir).is_none_or(|value| value.ty() == Some(op.held_type(ir)))
}
