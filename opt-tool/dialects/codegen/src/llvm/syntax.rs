//! The pieces of syntax that several ops share, and that of the attributes.

use relit_ir::OpSpec;
use relit_ir::def::{EnumDef, Spelling};
use relit_ir::text::Writer;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::{ICmp, arith};

fn enum_of(def: &relit_ir::OpDef, name: &str) -> &'static EnumDef {
    match def.attr(name).map(|attr| attr.constraint.spelling) {
        Some(Spelling::Enum(cases)) => cases,
        _ => unreachable!("`{name}` is an enum"),
    }
}

/// Sets the attribute `name` to the case of its enum that comes next, or else to the first.
pub fn parse_keyword(parser: &mut Parser, spec: &mut OpSpec, name: &str) {
    let def = enum_of(spec.def, name);
    let given = def.cases.iter().find(|(keyword, _)| parser.eat(keyword));
    spec.set_attr(name, def.attr(given.map_or(0, |&(_, value)| value)));
}

/// Prints the case of the attribute `name`, unless that is the first of its enum.
pub fn print_keyword(printer: &mut Printer, op: Op, name: &str) {
    let def = enum_of(op.def(printer.ir), name);
    if let Some(value) = op.attr(printer.ir, name).and_then(|attr| def.read(attr)).filter(|&value| value != 0) {
        write!(printer, " {}", def.spell(value));
    }
}

/// The attributes of `op` that are neither `placed` elsewhere nor at their default.
pub fn other_attrs(op: Op, ir: &Ir, placed: &[&str]) -> Vec<NamedAttr> {
    let is_default = |attr: &NamedAttr| {
        op.def(ir).attr(&attr.name).and_then(|def| def.default).is_some_and(|default| default() == attr.value)
    };
    op.attrs(ir).iter().copied().filter(|attr| !placed.contains(&attr.name.as_str()) && !is_default(attr)).collect()
}

/// `(a, b, ...)`. Returns the items, and whether the dots follow them.
pub fn parse_parameters<'a, T>(
    parser: &mut Parser<'a>,
    mut item: impl FnMut(&mut Parser<'a>) -> Parse<T>,
) -> Parse<(Vec<T>, bool)> {
    let mut is_variadic = false;
    let items = parser.list("()", |parser| {
        if is_variadic {
            return Err(parser.error("variadic arguments must be in the end of the argument list"));
        }
        is_variadic = parser.eat("...");
        (!is_variadic).then(|| item(parser)).transpose()
    })?;
    Ok((items.into_iter().flatten().collect(), is_variadic))
}

/// `comdat(@symbol)`, if that comes next.
pub fn parse_comdat(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    if parser.eat("comdat") {
        spec.set_attr("comdat", parser.between("()", Parser::attr)?);
    }
    Ok(())
}

pub fn print_comdat(printer: &mut Printer, comdat: Option<Attr>) {
    comdat.into_iter().for_each(|comdat| write!(printer, " comdat({comdat})"));
}

const PREDICATE: &str = "predicate";

/// `"slt" %a, %b {attributes} : type`.
pub fn parse_comparison(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (def, position, name) = (enum_of(spec.def, PREDICATE), parser.position(), parser.string()?);
    let unknown =
        || parser.error_at(position, format_args!("'{name}' is an incorrect value of the 'predicate' attribute"));
    spec.set_attr(PREDICATE, def.attr(def.value_of(&name).ok_or_else(unknown)?));
    let operands = parser.operands()?;
    parser.optional_attr_dict(spec)?;
    let ty = parser.colon_type()?;
    spec.operands.extend(parser.resolve_each(&operands, ty)?);
    spec.results.push(arith::bools_like(ty));
    Ok(())
}

pub fn print_comparison(printer: &mut Printer, op: Op) {
    let (ir, def) = (printer.ir, enum_of(op.def(printer.ir), PREDICATE));
    let predicate = op.attr(ir, PREDICATE).and_then(|attr| def.read(attr));
    write!(printer, " \"{}\" ", def.spell(predicate.unwrap_or_default()));
    printer.values(op.operands(ir));
    printer.optional_dictionary(" ", other_attrs(op, ir, &[PREDICATE]));
    printer.text(" : ");
    printer.ty(ICmp::wrap(op).lhs(ir).ty(ir));
}

/// `<a = 1, b = 2>`, in any order. Returns the value of each of `names` that is given.
fn parse_fields<const N: usize>(parser: &mut Parser, names: [&str; N]) -> Parse<[Option<Attr>; N]> {
    let mut values = [None; N];
    parser.list("<>", |parser| {
        let (position, name) = (parser.position(), parser.keyword()?);
        let at = names.iter().position(|&known| known == name).filter(|&at| values[at].is_none());
        let at = at.ok_or_else(|| {
            parser.error_at(position, format_args!("duplicate or unknown struct parameter name: {name}"))
        })?;
        parser.expect("=")?;
        values[at] = Some(parser.attr()?);
        Ok(())
    })?;
    Ok(values)
}

fn required_int(parser: &Parser, field: Option<Attr>, name: &str) -> Parse<Attr> {
    let missing = || parser.error(format_args!("struct is missing required parameter: {name}"));
    field.filter(|value| value.as_int().is_some()).ok_or_else(missing)
}

pub fn parse_dereferenceable(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let [bytes, may_be_null] = parse_fields(parser, ["bytes", "mayBeNull"])?;
    Ok(vec![required_int(parser, bytes, "bytes")?, Attr::bool(may_be_null == Some(Attr::bool(true)))])
}

pub fn print_dereferenceable(writer: &mut Writer, params: &[Attr]) {
    let may_be_null = if params[1] == Attr::bool(true) { ", mayBeNull = true" } else { "" };
    write!(writer, "<bytes = {}{may_be_null}>", params[0].as_i64().unwrap_or_default());
}

pub fn parse_vscale_range(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let [least, most] = parse_fields(parser, ["minRange", "maxRange"])?;
    Ok(vec![required_int(parser, least, "minRange")?, required_int(parser, most, "maxRange")?])
}

pub fn print_vscale_range(writer: &mut Writer, params: &[Attr]) {
    write!(writer, "<minRange = {}, maxRange = {}>", params[0], params[1]);
}
