//! Attributes that are a list of named fields, as `<a = 1, b = [2, 3]>`. Each field is one parameter.

use relit_ir::def::EnumStorage;
use relit_ir::text::{Writer, comma_list};
use relit_ir::{Attr, Dialect, FromAttr, Type};
use relit_syntax::{Parse, Parser};

use crate::stablehlo::AccuracyMode;

/// How a record is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Fields come in any order, and those that are zero or empty are left out. Errors call the record by this name.
    Sparse(&'static str),
    /// All fields are there, in any order.
    Unordered,
    /// All fields are there, in order.
    Ordered,
}

pub struct Field {
    pub name: &'static str,
    pub parse: fn(&mut Parser) -> Parse<Attr>,
    pub print: fn(&mut Writer, Attr),
    /// What a sparse record need not write.
    pub default: fn() -> Option<Attr>,
}

/// A Rust type that a field can have.
pub trait FieldType: FromAttr {
    fn to_attr(&self, dialect: &'static Dialect) -> Attr;

    /// By default, any attribute that reads as this type.
    fn parse(parser: &mut Parser) -> Parse<Attr> {
        let (position, attr) = (parser.position(), parser.attr()?);
        attr.read::<Self>()
            .map(|_| attr)
            .ok_or_else(|| parser.error_at(position, "invalid kind of attribute specified"))
    }

    fn print(writer: &mut Writer, attr: Attr) {
        writer.attr_without_type(attr);
    }

    fn omitted() -> Option<Attr> {
        None
    }
}

impl FieldType for i64 {
    fn to_attr(&self, _: &'static Dialect) -> Attr {
        Attr::i64(*self)
    }

    fn parse(parser: &mut Parser) -> Parse<Attr> {
        parser.integer().map(Attr::i64)
    }

    fn omitted() -> Option<Attr> {
        Some(Attr::i64(0))
    }
}

impl FieldType for f64 {
    fn to_attr(&self, _: &'static Dialect) -> Attr {
        Attr::f64(*self)
    }

    fn parse(parser: &mut Parser) -> Parse<Attr> {
        parser.float().map(Attr::f64)
    }

    fn omitted() -> Option<Attr> {
        Some(Attr::f64(0.0))
    }
}

impl FieldType for Vec<i64> {
    fn to_attr(&self, _: &'static Dialect) -> Attr {
        Attr::i64_array(self)
    }

    fn parse(parser: &mut Parser) -> Parse<Attr> {
        Ok(Attr::i64_array(&parser.list("[]", Parser::integer)?))
    }

    fn print(writer: &mut Writer, attr: Attr) {
        writer.text("[");
        writer.array_elements(attr);
        writer.text("]");
    }

    fn omitted() -> Option<Attr> {
        Some(Attr::i64_array(&[]))
    }
}

impl FieldType for bool {
    fn to_attr(&self, _: &'static Dialect) -> Attr {
        Attr::bool(*self)
    }
}

impl FieldType for Type {
    fn to_attr(&self, _: &'static Dialect) -> Attr {
        (*self).into()
    }
}

impl FieldType for AccuracyMode {
    fn to_attr(&self, dialect: &'static Dialect) -> Attr {
        super::translate((*self).into(), dialect).unwrap_or_else(|| (*self).into())
    }
}

impl Field {
    /// `name` is as Rust spells it, so a keyword comes with `r#`.
    pub const fn new<T: FieldType>(name: &'static str) -> Field {
        let name = if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name };
        Field { name, parse: T::parse, print: T::print, default: T::omitted }
    }
}

/// The mnemonic of an attribute or enum without its version.
pub fn stem(mnemonic: &str) -> &str {
    mnemonic.strip_suffix("_v1").unwrap_or(mnemonic)
}

pub fn enum_stem(storage: EnumStorage) -> Option<&'static str> {
    match storage {
        EnumStorage::Bracketed(mnemonic) | EnumStorage::Keyword(mnemonic) => Some(stem(mnemonic)),
        EnumStorage::Int(_) | EnumStorage::String => None,
    }
}

/// The parameters of `attr`, if one of the HLO dialects has it under this mnemonic.
pub fn params(attr: Attr, mnemonic: &str) -> Option<&'static [Attr]> {
    attr.params(attr.def().filter(|def| stem(def.mnemonic) == mnemonic && def.dialect.ends_with("hlo"))?)
}

/// Panics if the dialect has no such attribute, which is a mistake of the caller and not of any input.
pub fn make(dialect: &'static Dialect, mnemonic: &str, params: Vec<Attr>) -> Attr {
    let def = dialect.attrs.iter().find(|def| stem(def.mnemonic) == mnemonic);
    Attr::dialect(def.unwrap_or_else(|| panic!("{} has no attribute `{mnemonic}`", dialect.name)), params)
}

pub fn parse(parser: &mut Parser, fields: &[Field], style: Style) -> Parse<Vec<Attr>> {
    parser.expect("<")?;
    parse_fields(parser, fields, style)
}

/// What follows the `<`.
pub fn parse_fields(parser: &mut Parser, fields: &[Field], style: Style) -> Parse<Vec<Attr>> {
    let values = given_fields(parser, fields, style).map_err(|error| match style {
        Style::Sparse(name) => error.then(parser.error(format_args!("failed parsing {name} attribute"))),
        Style::Unordered | Style::Ordered => error,
    })?;
    let complete = |(value, field): (Option<Attr>, &Field)| {
        let missing = || parser.error(format_args!("struct is missing required parameter: {}", field.name));
        value.or_else(|| (field.default)().filter(|_| matches!(style, Style::Sparse(_)))).ok_or_else(missing)
    };
    values.into_iter().zip(fields).map(complete).collect()
}

fn given_fields(parser: &mut Parser, fields: &[Field], style: Style) -> Parse<Vec<Option<Attr>>> {
    let mut values = vec![None; fields.len()];
    while !parser.eat(">") {
        if let Some(next) = values.iter().position(Option::is_none).filter(|_| style == Style::Ordered)
            && !parser.at(fields[next].name)
        {
            return Err(parser.error(format_args!("expected '{}'", fields[next].name)));
        }
        let Some(index) = fields.iter().position(|field| parser.eat(field.name)) else {
            let names = comma_list(fields.iter().map(|field| format!("`{}`", field.name)));
            return Err(parser.error(format_args!("expected one of: {names}")));
        };
        if values[index].is_some() {
            return Err(parser.error(format_args!("duplicated `{}` entry", fields[index].name)));
        }
        parser.expect("=")?;
        values[index] = Some((fields[index].parse)(parser)?);
        if !parser.eat(",") {
            parser.expect(">")?;
            break;
        }
    }
    Ok(values)
}

pub fn print(writer: &mut Writer, fields: &[Field], style: Style, params: &[Attr]) {
    writer.bracketed("", |writer| print_fields(writer, fields, style, params));
}

pub fn print_fields(writer: &mut Writer, fields: &[Field], style: Style, params: &[Attr]) {
    let is_shown =
        |&(field, &value): &(&Field, &Attr)| !matches!(style, Style::Sparse(_)) || (field.default)() != Some(value);
    writer.commas(fields.iter().zip(params).filter(is_shown), |writer, (field, &value)| {
        writer.text(field.name);
        writer.text(" = ");
        (field.print)(writer, value);
    });
}

/// Defines the struct for a record. It reads the attribute of any HLO dialect, and makes that of a given one.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident = $mnemonic:literal { $($(#[$doc:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl $name {
            pub(crate) const FIELDS: &[record::Field] = &[$(record::Field::new::<$ty>(stringify!($field)),)*];

            /// The attribute of `dialect`, which must be one that has it.
            pub fn attr(&self, dialect: &'static relit_ir::Dialect) -> relit_ir::Attr {
                record::make(dialect, $mnemonic, self.as_params(dialect))
            }

            pub(crate) fn as_params(&self, dialect: &'static relit_ir::Dialect) -> Vec<relit_ir::Attr> {
                vec![$(record::FieldType::to_attr(&self.$field, dialect),)*]
            }

            pub(crate) fn from_params(params: &[relit_ir::Attr]) -> Option<$name> {
                let &[$($field,)*] = params else { return None };
                Some($name { $($field: $field.read()?,)* })
            }
        }

        impl relit_ir::FromAttr for $name {
            fn from_attr(attr: relit_ir::Attr) -> Option<$name> {
                $name::from_params(record::params(attr, $mnemonic)?)
            }
        }
    };
    ($(#[$meta:meta])* $name:ident = $mnemonic:literal, $style:expr, $fields:tt) => {
        record!($(#[$meta])* $name = $mnemonic $fields);

        impl $name {
            pub(crate) fn parse(parser: &mut relit_syntax::Parser) -> relit_syntax::Parse<Vec<relit_ir::Attr>> {
                record::parse(parser, Self::FIELDS, $style)
            }

            pub(crate) fn print(writer: &mut relit_ir::text::Writer, params: &[relit_ir::Attr]) {
                record::print(writer, Self::FIELDS, $style, params);
            }
        }
    };
}
