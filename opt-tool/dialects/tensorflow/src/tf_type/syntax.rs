//! What follows the mnemonic of each type and attribute.

use relit_ir::text::{Writer, shape_text};
use relit_ir::{Attr, Diagnostic, Name};
use relit_syntax::{Parse, Parser};

use super::{FULL_TYPE_ATTR, FULL_TYPE_IDS, is_valid_tensor};

type Params = Parse<Vec<Attr>>;

pub fn unknown_mnemonic(is_type: bool, mnemonic: &str) -> String {
    match is_type {
        true => format!("unknown type in TF graph dialect: {mnemonic}"),
        false => format!("unknown attribute `{mnemonic}` in dialect `tf_type`"),
    }
}

pub fn parse_resource(parser: &mut Parser) -> Params {
    parse_subtypes(parser, "resource")
}

pub fn parse_variant(parser: &mut Parser) -> Params {
    parse_subtypes(parser, "variant")
}

fn parse_subtypes(parser: &mut Parser, mnemonic: &str) -> Params {
    if !parser.at("<") {
        return Ok(Vec::new());
    }
    let start = parser.position().saturating_sub(mnemonic.len());
    let subtype = |parser: &mut Parser| match (parser.position(), parser.ty()?) {
        (position, ty) if !ty.is_tensor() => Err(parser.error_at(position, "invalid kind of type specified")),
        (_, ty) if !is_valid_tensor(ty) => Err(parser.error_at(start, format_args!("invalid subtype: '{ty}'"))),
        (_, ty) => Ok(Attr::from(ty)),
    };
    let subtypes = parser.between("<>", |parser| parser.commas(subtype));
    subtypes.map_err(|error| error.then(parser.error_at(start, format_args!("invalid {mnemonic} type"))))
}

pub fn print_subtypes(writer: &mut Writer, subtypes: &[Attr]) {
    if !subtypes.is_empty() {
        print_in_angles(writer, subtypes);
    }
}

pub fn print_in_angles(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| writer.commas(params, |writer, &param| writer.attr(param)));
}

pub fn parse_shape(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        if parser.eat("*") {
            return Ok(Vec::new());
        }
        let mut dims = Vec::new();
        while !parser.at(">") {
            if !dims.is_empty() {
                parser.dimension_separator()?;
            }
            let sign = if parser.eat("-") { -1 } else { 1 };
            let size = parser.optional_dim()?.and_then(|size| size.checked_mul(sign));
            dims.push(
                size.ok_or_else(|| parser.error("expected an integer or `?` when parsing a tf.shape attribute"))?,
            );
        }
        Ok(vec![Attr::i64_array(&dims)])
    })
}

pub fn print_shape(writer: &mut Writer, params: &[Attr]) {
    match params.first().and_then(|dims| dims.read::<Vec<i64>>()) {
        Some(dims) => write!(writer, "<{}>", shape_text(&dims)),
        None => writer.text("<*>"),
    }
}

pub fn parse_func(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        let position = parser.position();
        let expected = |parser: &Parser, position, what: &str| -> Diagnostic {
            parser.error_at(position, format_args!("expected {what} while parsing tf.func attribute"))
        };
        let name = parser.attr().map_err(|error| error.then(expected(parser, position, "symbol")))?;
        match name.as_name() {
            Some(text) if !text.is_empty() => return Err(expected(parser, position, "empty string or symbol")),
            None if !name.is_symbol_ref() => return Err(expected(parser, position, "symbol")),
            _ => parser.expect(",")?,
        }
        let (position, attrs) = (parser.position(), parser.attr()?);
        attrs.as_dictionary().ok_or_else(|| expected(parser, position, "Dictionary attribute"))?;
        Ok(vec![name, attrs])
    })
}

pub fn parse_placeholder(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| Ok(vec![parser.string()?.into()]))
}

fn parse_field(parser: &mut Parser, name: &str) -> Parse<Attr> {
    parser.expect(name)?;
    parser.expect("=")?;
    Ok(Attr::i64(parser.integer()?))
}

pub fn parse_version(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        let producer = parse_field(parser, "producer")?;
        parser.expect(",")?;
        let (min_consumer, mut bad_consumers) = (parse_field(parser, "min_consumer")?, Vec::new());
        if parser.eat(",") {
            parser.expect("bad_consumers")?;
            parser.expect("=")?;
            bad_consumers = parser.list("[]", Parser::integer)?;
        }
        Ok(vec![producer, min_consumer, Attr::i64_list(&bad_consumers)])
    })
}

pub fn print_version(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| {
        print_fields(writer, &["producer", "min_consumer"], params);
        if params[2] != Attr::i64_list(&[]) {
            write!(writer, ", bad_consumers = {}", params[2]);
        }
    });
}

fn print_fields(writer: &mut Writer, names: &[&str], numbers: &[Attr]) {
    writer.commas(names.iter().zip(numbers), |writer, (name, number)| {
        write!(writer, "{name} = {}", number.as_i64().unwrap_or_default());
    });
}

pub fn parse_gpu_metadata(parser: &mut Parser) -> Params {
    parser.between("<>", |parser| {
        let order = if parser.at("cc_minor") { ["cc_minor", "cc_major"] } else { ["cc_major", "cc_minor"] };
        let first = parse_field(parser, order[0])?;
        parser.expect(",")?;
        let second = parse_field(parser, order[1])?;
        Ok(if order[0] == "cc_major" { vec![first, second] } else { vec![second, first] })
    })
}

pub fn print_gpu_metadata(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| print_fields(writer, &["cc_major", "cc_minor"], params));
}

pub fn parse_full_type(parser: &mut Parser) -> Params {
    parser.between("<>", parse_full_type_body)
}

fn parse_full_type_body(parser: &mut Parser) -> Params {
    let id = parser.optional_keyword().filter(|id| FULL_TYPE_IDS.split(' ').any(|known| known == *id));
    let id = id.ok_or_else(|| parser.error("failed to parse TFType_FullTypeAttr parameter 'type_id'"))?;
    let argument = |parser: &mut Parser| Ok(Attr::dialect(&FULL_TYPE_ATTR, parser.nested(parse_full_type_body)?));
    let arguments = if parser.at("<") { parser.list("<>", argument)? } else { Vec::new() };
    let mut params = vec![Attr::string(id), Attr::array(arguments)];
    if parser.at_attr() {
        params.push(parser.attr()?);
    }
    Ok(params)
}

pub fn print_full_type(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| print_full_type_body(writer, params));
}

fn print_full_type_body(writer: &mut Writer, params: &[Attr]) {
    writer.text(params[0].as_str().unwrap_or_default());
    if let Some(arguments @ [_, ..]) = params[1].as_array() {
        let arguments = arguments.iter().filter_map(|argument| argument.params(&FULL_TYPE_ATTR));
        writer.bracketed("", |writer| writer.commas(arguments, print_full_type_body));
    }
    if let Some(&value) = params.get(2) {
        writer.text(" ");
        writer.attr(value);
    }
}

pub fn parse_tensor_proto(parser: &mut Parser) -> Params {
    parser.expect(":")?;
    let (position, text) = (parser.position(), parser.string()?);
    let bytes = relit_syntax::decode_hex(text.as_bytes());
    let bytes = bytes.ok_or_else(|| parser.error_at(position, "expected hex digits that start with `0x`"))?;
    Ok(vec![Name::new(bytes).into()])
}

pub fn print_tensor_proto(writer: &mut Writer, params: &[Attr]) {
    writer.text(" : \"0x");
    writer.hex(params[0].as_name().map_or(&[], Name::as_bytes));
    writer.text("\"");
}
