//! The parameters of vhlo's types and attributes. Each parser's comment gives the syntax, then the parameters.

use relit_ir::text::Writer;
use relit_ir::{Attr, AttrKind, Float, Type};
use relit_syntax::{Parse, Parser};

use crate::ResultAccuracy;
use crate::attributes::record::{self, Field, FieldType, Style};

type Params = Parse<Vec<Attr>>;

fn own_type(parser: &mut Parser) -> Parse<Attr> {
    let (position, ty) = (parser.position(), parser.ty()?);
    let is_own = ty.def().is_some_and(|def| def.dialect == "vhlo");
    if is_own { Ok(ty.into()) } else { Err(parser.error_at(position, "expected VHLO type or attribute")) }
}

fn one(parser: &mut Parser, parse: impl FnOnce(&mut Parser) -> Parse<Attr>) -> Params {
    Ok(vec![parser.between("<>", parse)?])
}

fn one_attr(parser: &mut Parser, fits: fn(Attr) -> bool) -> Params {
    one(parser, |parser| {
        let (position, attr) = (parser.position(), parser.attr()?);
        if fits(attr) { Ok(attr) } else { Err(parser.error_at(position, "invalid kind of attribute specified")) }
    })
}

pub fn print_one(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| writer.attr(params[0]));
}

/// `<t>`: the type.
pub fn parse_type(parser: &mut Parser) -> Params {
    one(parser, own_type)
}

pub fn parse_bool(parser: &mut Parser) -> Params {
    one_attr(parser, |attr| attr.as_bool().is_some())
}

/// `<1 : i64>`: the builtin attribute.
pub fn parse_integer(parser: &mut Parser) -> Params {
    one_attr(parser, |attr| attr.as_int().is_some())
}

pub fn parse_string(parser: &mut Parser) -> Params {
    one(parser, |parser| parser.string().map(Attr::string))
}

/// `<dense<1> : tensor<i64>>`: the builtin attribute.
pub fn parse_dense(parser: &mut Parser) -> Params {
    one_attr(parser, |attr| attr.as_dense().is_some())
}

/// `<1.0 : t>`: a builtin float, and its type.
pub fn parse_float(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        let (value, ()) = (parser.float()?, parser.expect(":")?);
        let (position, ty) = (parser.position(), own_type(parser)?);
        let format = ty.as_type().and_then(super::unversioned_type).and_then(Type::as_float);
        let format = format.ok_or_else(|| parser.error_at(position, "expected a float type"))?;
        Ok(vec![Attr::float(Float::from_f64(format, value)), ty])
    })
}

pub fn print_float(writer: &mut Writer, params: &[Attr]) {
    print_template(writer, "<$ : $>", params);
}

/// `<[a, b]>`: the members.
pub fn parse_array(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| parser.list("[]", Parser::attr))
}

pub fn print_array(writer: &mut Writer, params: &[Attr]) {
    writer.text("<[");
    writer.commas(params.iter().copied(), Writer::attr);
    writer.text("]>");
}

/// `<{key = value, ...}>`: keys and values in turn.
pub fn parse_dictionary(parser: &mut Parser) -> Params {
    let entry = |parser: &mut Parser| {
        let (position, key, ()) = (parser.position(), parser.attr()?, parser.expect("=")?);
        if !key.is(&super::STRING_V1_ATTR) {
            return Err(parser.error_at(position, "expected VHLO key attribute"));
        }
        Ok([key, parser.attr()?])
    };
    Ok(parser.between("<>", |parser| parser.list("{}", entry))?.concat())
}

pub fn print_dictionary(writer: &mut Writer, params: &[Attr]) {
    writer.text("<{");
    writer.commas(params.chunks(2), |writer, entry| {
        writer.attr(entry[0]);
        writer.text(" = ");
        writer.attr(entry[1]);
    });
    writer.text("}>");
}

/// The fields of [`crate::OutputOperandAlias`], under other names.
const ALIAS: &[Field] = &[
    Field::new::<Vec<i64>>("outputTupleIndices"),
    Field::new::<i64>("operandIndex"),
    Field::new::<Vec<i64>>("operandTupleIndices"),
];

pub fn parse_alias(parser: &mut Parser) -> Params {
    record::parse(parser, ALIAS, Style::Unordered)
}

pub fn print_alias(writer: &mut Writer, params: &[Attr]) {
    record::print(writer, ALIAS, Style::Unordered, params);
}

pub fn parse_accuracy(parser: &mut Parser) -> Params {
    let (position, params) = (parser.position(), record::parse(parser, ResultAccuracy::FIELDS, Style::Unordered)?);
    match params.last().map(|mode| mode.kind()) {
        Some(AttrKind::Enum(def, _)) if def.dialect == "vhlo" => Ok(params),
        _ => Err(parser.error_at(position, "expected VHLO result accuracy mode")),
    }
}

pub fn print_accuracy(writer: &mut Writer, params: &[Attr]) {
    record::print(writer, ResultAccuracy::FIELDS, Style::Unordered, params);
}

/// A field that holds any attribute, or unit if it is left out.
const fn part(name: &'static str) -> Field {
    Field {
        name,
        parse: |parser| parser.attr(),
        print: |writer, attr| writer.attr(attr),
        default: || Some(Attr::unit()),
    }
}

/// The records that describe groups of replicas by the axes of a mesh.
const MESH_RECORDS: [[Field; 2]; 5] = [
    [part("mesh"), part("axes")],
    [part("axes"), part("device_ids")],
    [part("name"), Field::new::<i64>("size")],
    [part("name"), part("sub_axis_info")],
    [Field::new::<i64>("pre_size"), Field::new::<i64>("size")],
];

pub fn parse_record<const WHICH: usize>(parser: &mut Parser) -> Params {
    record::parse(parser, &MESH_RECORDS[WHICH], Style::Sparse("mesh"))
}

pub fn print_record<const WHICH: usize>(writer: &mut Writer, params: &[Attr]) {
    record::print(writer, &MESH_RECORDS[WHICH], Style::Sparse("mesh"), params);
}

/// `<t, u>`: the members.
pub fn parse_tuple(parser: &mut Parser) -> Params {
    parser.list("<>", own_type)
}

/// `<2x?xt, encoding>`: an `array<i64>`, the element type, and the encoding if there is one.
pub fn parse_shaped(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        let shape = parser.shape_prefix()?.ok_or_else(|| parser.error("expected a ranked shape"))?;
        let mut params = vec![Attr::i64_array(&shape), own_type(parser)?];
        if parser.eat(",") {
            params.push(parser.attr()?);
        }
        Ok(params)
    })
}

pub fn print_shaped(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| {
        for size in params[0].read::<Vec<i64>>().unwrap_or_default() {
            writer.dim(size);
            writer.text("x");
        }
        writer.commas(params[1..].iter().copied(), Writer::attr);
    });
}

/// `<(t, u) -> v, w>`, where an empty list is `()`: an array of the inputs, and one of the results.
pub fn parse_function(parser: &mut Parser) -> Params {
    let list = |parser: &mut Parser| match parser.eat("(") {
        true => parser.expect(")").map(|()| Attr::array::<Type>([])),
        false => parser.commas(own_type).map(Attr::array),
    };
    parser.between("<>", |parser| {
        let (inputs, ()) = (parser.between("()", list)?, parser.expect("->")?);
        Ok(vec![inputs, list(parser)?])
    })
}

pub fn print_function(writer: &mut Writer, params: &[Attr]) {
    for (before, list) in ["<(", ") -> "].into_iter().zip(params) {
        let types = list.as_array().unwrap_or_default();
        writer.text(before);
        writer.text(if types.is_empty() { "()" } else { "" });
        writer.commas(types.iter().copied(), Writer::attr);
    }
    writer.text(">");
}

/// Storage type, expressed type, scale, zero point, least and greatest stored value, and 1 if that is signed.
const PER_TENSOR: &str = "<$:$, $:$, $:$, $>";
/// The same with the axis, an array of scales and an `array<i64>` of zero points.
const PER_AXIS: &str = "<$:$, $, $, $, $:$, $>";

pub fn parse_per_tensor(parser: &mut Parser) -> Params {
    parse_template(parser, PER_TENSOR, &[own_type, own_type, <f64 as FieldType>::parse])
}

pub fn print_per_tensor(writer: &mut Writer, params: &[Attr]) {
    print_template(writer, PER_TENSOR, params);
}

pub fn parse_per_axis(parser: &mut Parser) -> Params {
    let scales = |parser: &mut Parser| parser.list("[]", <f64 as FieldType>::parse).map(Attr::array);
    parse_template(parser, PER_AXIS, &[own_type, own_type, <i64 as FieldType>::parse, scales, <Vec<i64>>::parse])
}

pub fn print_per_axis(writer: &mut Writer, params: &[Attr]) {
    print_template(writer, PER_AXIS, params);
}

/// Parses punctuation with a parameter at each `$`. Those past the end of `leading` are integers.
fn parse_template(parser: &mut Parser, template: &str, leading: &[fn(&mut Parser) -> Parse<Attr>]) -> Params {
    let mut params = Vec::new();
    for punctuation in template.split('$').map(str::trim) {
        parser.expect(punctuation)?;
        if punctuation != ">" {
            params.push(leading.get(params.len()).copied().unwrap_or(<i64 as FieldType>::parse)(parser)?);
        }
    }
    Ok(params)
}

fn print_template(writer: &mut Writer, template: &str, params: &[Attr]) {
    for (punctuation, &param) in template.split('$').zip(params) {
        writer.text(punctuation);
        if param.as_dense_array().is_some() {
            <Vec<i64>>::print(writer, param)
        } else {
            writer.attr_without_type(param)
        }
    }
    writer.text(">");
}
