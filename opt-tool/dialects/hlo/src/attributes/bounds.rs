//! The tensor encoding that gives dynamic dimensions an upper bound. Its one parameter is the list of bounds.

use relit_ir::def::ParamDef;
use relit_ir::interfaces::VerifyEncoding;
use relit_ir::text::Writer;
use relit_ir::{Attr, DYNAMIC, Dialect, Type};
use relit_syntax::{Parse, Parser};

use super::record;

pub const ENCODING: VerifyEncoding = VerifyEncoding(verify);

/// The attribute with which `dialect` writes bounds.
pub fn def(dialect: &Dialect) -> Option<&'static ParamDef> {
    let named = |wanted| dialect.attrs.iter().copied().find(|def| record::stem(def.mnemonic) == wanted);
    named("bounds").or_else(|| named("type_extensions"))
}

/// The bounds that an encoding states, with `DYNAMIC` for none.
pub fn read(encoding: Attr) -> Option<Vec<i64>> {
    record::params(encoding, "bounds").or_else(|| record::params(encoding, "type_extensions"))?[0].read()
}

fn verify(encoding: Attr, shape: &[i64], _: Type) -> Result<(), String> {
    let (bounds, rank) = (read(encoding).unwrap_or_default(), shape.len());
    if bounds.len() != rank {
        return Err(format!("Bounds length is {}, expected to be equal to rank({rank}) of the tensor", bounds.len()));
    }
    match (0..rank).find(|&axis| shape[axis] != DYNAMIC && bounds[axis] != DYNAMIC) {
        Some(axis) => Err(format!(
            "Static dimension {axis} cannot have a bound, use ShapedType::kDynamic to indicate a missing bound"
        )),
        None => Ok(()),
    }
}

fn parse_list(parser: &mut Parser, brackets: &str) -> Parse<Vec<Attr>> {
    let bounds = parser.list(brackets, |parser| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() })?;
    Ok(vec![Attr::i64_array(&bounds)])
}

fn print_list(writer: &mut Writer, params: &[Attr]) {
    writer.commas(params[0].read::<Vec<i64>>().unwrap_or_default(), Writer::dim);
}

/// `<3, ?>`.
pub fn parse(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parse_list(parser, "<>")
}

pub fn print(writer: &mut Writer, params: &[Attr]) {
    writer.bracketed("", |writer| print_list(writer, params));
}

/// `<bounds = [3, ?]>`.
pub fn parse_named(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", |parser| {
        crate::syntax::expect_key(parser, "bounds")?;
        parse_list(parser, "[]")
    })
}

pub fn print_named(writer: &mut Writer, params: &[Attr]) {
    writer.text("<bounds = [");
    print_list(writer, params);
    writer.text("]>");
}
