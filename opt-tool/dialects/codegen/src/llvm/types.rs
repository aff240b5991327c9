//! LLVM's own types. Inside one of them, another is written without `!llvm.`.

use relit_ir::FloatFormat;
use relit_ir::text::Writer;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser};

use super::{ARRAY_TYPE, DIALECT, FUNC_TYPE, PTR_TYPE, STRUCT_TYPE, VOID_TYPE};

pub fn void() -> Type {
    Type::dialect(&VOID_TYPE, [])
}

/// A pointer into the default address space.
pub fn pointer() -> Type {
    Type::dialect(&PTR_TYPE, [Attr::i64(0)])
}

pub fn array(length: usize, element: Type) -> Type {
    Type::dialect(&ARRAY_TYPE, [Attr::i64(length as i64), element.into()])
}

/// A struct that has no name and is not packed.
pub fn structure(members: &[Type]) -> Type {
    Type::dialect(&STRUCT_TYPE, [Attr::unit(), Attr::bool(false), Attr::array(members.iter().copied())])
}

pub(super) fn address_space(pointer: Type) -> Option<i64> {
    pointer.params(&PTR_TYPE)?[0].as_i64()
}

/// The length and the element type.
pub(super) fn as_array(ty: Type) -> Option<(i64, Type)> {
    let params = ty.params(&ARRAY_TYPE)?;
    params[0].as_i64().zip(params[1].as_type())
}

/// The members of a struct. An opaque one has none.
pub(super) fn as_struct(ty: Type) -> Option<&'static [Attr]> {
    Some(ty.params(&STRUCT_TYPE)?[2].as_array().unwrap_or_default())
}

pub(super) fn is_opaque(ty: Type) -> bool {
    ty.params(&STRUCT_TYPE).is_some_and(|params| params[2].is_unit())
}

pub(super) fn is_aggregate(ty: Type) -> bool {
    ty.is(&ARRAY_TYPE) || ty.is(&STRUCT_TYPE)
}

pub(super) fn is_vector(ty: Type) -> bool {
    ty.is_vector() && ty.rank() == Some(1)
}

/// Whether an aggregate may hold a `ty`.
pub(super) fn is_value(ty: Type) -> bool {
    !ty.is(&VOID_TYPE) && !ty.is(&FUNC_TYPE)
}

/// Whether LLVM has this type.
pub fn is_compatible(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect { def, params } if def.dialect == DIALECT.name => {
            params.iter().copied().all(holds_compatible)
        }
        TypeKind::Opaque { dialect, .. } => *dialect == DIALECT.name,
        TypeKind::Float(format) => FLOATS.contains(format),
        _ => ty.is_signless() || is_vector(ty) && is_compatible(ty.element()),
    }
}

const FLOATS: [FloatFormat; 6] =
    [FloatFormat::BF16, FloatFormat::F16, FloatFormat::F32, FloatFormat::F64, FloatFormat::F80, FloatFormat::F128];

fn holds_compatible(param: Attr) -> bool {
    match param.as_array() {
        Some(members) => members.iter().copied().all(holds_compatible),
        None => param.as_type().is_none_or(is_compatible),
    }
}

/// What a `!llvm.func` says.
pub struct Signature {
    pub inputs: Vec<Type>,
    /// `None` for `void`.
    pub result: Option<Type>,
    pub is_variadic: bool,
}

impl Signature {
    pub fn new(inputs: impl Into<Vec<Type>>, result: Option<Type>) -> Signature {
        Signature { inputs: inputs.into(), result, is_variadic: false }
    }

    /// Reads a type that the verifier has found to be that of a function.
    pub fn of(ty: Type) -> Signature {
        Signature::from_params(ty.params(&FUNC_TYPE).expect("the type is that of a function"))
    }

    pub fn ty(&self) -> Type {
        Type::dialect(&FUNC_TYPE, self.params())
    }

    fn from_params(params: &[Attr]) -> Signature {
        Signature {
            result: params[0].as_type().filter(|result| !result.is(&VOID_TYPE)),
            inputs: params[1].read().unwrap_or_default(),
            is_variadic: params[2] == Attr::bool(true),
        }
    }

    fn params(&self) -> Vec<Attr> {
        let result = self.result.unwrap_or_else(void);
        vec![result.into(), Attr::array(self.inputs.iter().copied()), Attr::bool(self.is_variadic)]
    }
}

fn parse_inner(parser: &mut Parser) -> Parse<Type> {
    match DIALECT.types.iter().find(|def| parser.eat(def.mnemonic)) {
        Some(&def) => Ok(Type::dialect(def, parser.nested(|parser| parser.params(def))?)),
        None => parser.ty(),
    }
}

/// An inner type that has values. `role` says what it is to the outer one.
fn parse_value(parser: &mut Parser, role: &str) -> Parse<Type> {
    let (position, ty) = (parser.position(), parse_inner(parser)?);
    if is_value(ty) { Ok(ty) } else { Err(parser.error_at(position, format_args!("invalid {role} type: '{ty}'"))) }
}

fn print_inner(writer: &mut Writer, ty: Type) {
    match ty.kind() {
        TypeKind::Dialect { def, params } if def.dialect == DIALECT.name => {
            writer.text(def.mnemonic);
            (def.print)(writer, params);
        }
        _ => writer.ty(ty),
    }
}

fn parse_count(parser: &mut Parser) -> Parse<Attr> {
    let (position, count) = (parser.position(), parser.integer()?);
    if count < 0 {
        Err(parser.error_at(position, "expected a number that is not negative"))
    } else {
        Ok(Attr::i64(count))
    }
}

/// `<address space>`, or nothing.
pub(super) fn parse_pointer(parser: &mut Parser) -> Parse<Vec<Attr>> {
    Ok(vec![if parser.at("<") { parser.between("<>", parse_count)? } else { Attr::i64(0) }])
}

pub(super) fn print_pointer(writer: &mut Writer, params: &[Attr]) {
    if let Some(space) = params[0].as_i64().filter(|&space| space != 0) {
        write!(writer, "<{space}>");
    }
}

/// `<4 x i8>`.
pub(super) fn parse_array(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", |parser| {
        let length = parse_count(parser)?;
        parser.dimension_separator()?;
        Ok(vec![length, parse_value(parser, "array element")?.into()])
    })
}

pub(super) fn print_array(writer: &mut Writer, params: &[Attr]) {
    write!(writer, "<{} x ", params[0].as_i64().unwrap_or_default());
    params[1].as_type().into_iter().for_each(|element| print_inner(writer, element));
    writer.text(">");
}

/// `<"name", packed (members)>` or `<"name", opaque>`. The name and the members are a unit where there are none.
pub(super) fn parse_struct(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", |parser| {
        let name = parser.optional_string().map(|name| Attr::string(Name::new(name)));
        if let Some(name) = name {
            parser.expect(",")?;
            if parser.eat("opaque") {
                return Ok(vec![name, Attr::bool(false), Attr::unit()]);
            }
        }
        let is_packed = parser.eat("packed");
        let members = parser.list("()", |parser| parse_value(parser, "LLVM structure element"))?;
        Ok(vec![name.unwrap_or_else(Attr::unit), Attr::bool(is_packed), Attr::array(members)])
    })
}

pub(super) fn print_struct(writer: &mut Writer, params: &[Attr]) {
    writer.text("<");
    if let Some(name) = params[0].as_name() {
        writer.quoted(name.as_bytes());
        writer.text(", ");
    }
    let Some(members) = params[2].as_array() else { return writer.text("opaque>") };
    writer.text(if params[1] == Attr::bool(true) { "packed (" } else { "(" });
    writer.commas(members.iter().filter_map(|member| member.as_type()), print_inner);
    writer.text(")>");
}

/// `<result (inputs, ...)>`.
pub(super) fn parse_function(parser: &mut Parser) -> Parse<Vec<Attr>> {
    parser.between("<>", |parser| {
        let result = Some(parse_inner(parser)?);
        let (inputs, is_variadic) =
            super::syntax::parse_parameters(parser, |parser| parse_value(parser, "function argument"))?;
        Ok(Signature { inputs, result, is_variadic }.params())
    })
}

pub(super) fn print_function(writer: &mut Writer, params: &[Attr]) {
    let Signature { inputs, result, is_variadic } = Signature::from_params(params);
    writer.text("<");
    print_inner(writer, result.unwrap_or_else(void));
    writer.text(" (");
    writer.commas(inputs.iter().copied(), print_inner);
    if is_variadic {
        writer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    writer.text(")>");
}
