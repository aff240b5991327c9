//! The encodings of attributes and types. An entry starts with a code that says what it is within its dialect.

mod builtin_attrs;
mod builtin_types;
mod hlo;
mod quant;
mod table;

use std::borrow::Cow;
use std::fmt::Display;

use relit_ir::{Attr, AttrKind, Entity, Float, FloatFormat, Int, Location, Name, Resource, Type, TypeKind};

use crate::Fallible;
use crate::bytes::Cursor;
use crate::read::{Kind, Tables};

/// The dialect under which an entry is filed.
pub fn dialect_of(entity: Entity) -> &'static str {
    match entity {
        Entity::Type(ty) => match ty.kind() {
            TypeKind::Dialect { def, .. } => def.dialect,
            TypeKind::Opaque { dialect, .. } => dialect.as_str(),
            _ => "builtin",
        },
        Entity::Attr(attr) => match attr.kind() {
            AttrKind::Dialect { def, .. } => def.dialect,
            AttrKind::Enum(def, _) => def.dialect,
            AttrKind::Opaque { dialect, .. } => dialect.as_str(),
            _ => "builtin",
        },
        Entity::Location(_) => "builtin",
    }
}

/// `None` if it must be stored as text.
pub fn encode(entity: Entity) -> Option<Encoder> {
    let mut encoder = Encoder::default();
    match (dialect_of(entity), entity) {
        ("builtin", Entity::Attr(attr)) => builtin_attrs::encode(attr, &mut encoder),
        ("builtin", Entity::Type(ty)) => builtin_types::encode(ty, &mut encoder),
        (_, Entity::Location(location)) => builtin_attrs::encode_location(location, &mut encoder),
        ("quant", Entity::Type(ty)) => quant::encode(ty, &mut encoder),
        (dialect, _) => table::encode(hlo::rows(dialect, Kind::of(entity)), entity, &mut encoder),
    }?;
    Some(encoder)
}

pub fn decode(dialect: Name, kind: Kind, decoder: &mut Decoder) -> Fallible<Entity> {
    let code = decoder.number()?;
    let decoded = match (dialect.as_str(), kind) {
        ("builtin", Kind::Attr) => builtin_attrs::decode(code, decoder)?,
        ("builtin", Kind::Type) => builtin_types::decode(code, decoder)?.map(Entity::from),
        ("quant", Kind::Type) => quant::decode(code, decoder)?.map(Entity::from),
        (name, _) => table::decode(hlo::rows(name, kind), name, kind, code, decoder)?,
    };
    decoded.ok_or_else(|| decoder.cursor.problem(format_args!("unknown {kind} code {code} of dialect '{dialect}'")))
}

/// A part of an entry. Those that refer to a table get their numbers once all entries are known.
pub enum Token {
    Byte(u8),
    Number(u64),
    Bytes(Cow<'static, [u8]>),
    String(Name),
    Entry(Entity),
    /// An attribute that could have been absent.
    Present(Entity),
    Resource(Resource),
}

/// A location is one entry, whether it is used as an attribute or not.
pub fn entry_of(attr: Attr) -> Entity {
    attr.as_location().map_or(Entity::Attr(attr), Entity::Location)
}

/// One entry being written.
#[derive(Default)]
pub struct Encoder(pub Vec<Token>);

impl Encoder {
    pub fn token(&mut self, token: Token) -> &mut Self {
        self.0.push(token);
        self
    }

    pub fn number(&mut self, number: u64) -> &mut Self {
        self.token(Token::Number(number))
    }

    pub fn signed(&mut self, number: i64) -> &mut Self {
        self.number((number << 1 ^ number >> 63) as u64)
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        write: fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let items = items.into_iter();
        let count = items.len() as u64;
        items.fold(self.number(count), write)
    }

    pub fn ints(&mut self, numbers: &[i64]) -> &mut Self {
        self.list(numbers.iter().copied(), Self::signed)
    }

    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types.iter().copied(), Self::ty)
    }

    pub fn string(&mut self, text: Name) -> &mut Self {
        self.token(Token::String(text))
    }

    pub fn blob(&mut self, bytes: impl Into<Cow<'static, [u8]>>) -> &mut Self {
        let bytes = bytes.into();
        self.number(bytes.len() as u64).token(Token::Bytes(bytes))
    }

    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.token(Token::Entry(ty.into()))
    }

    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.token(Token::Entry(entry_of(attr)))
    }

    pub fn optional_attr(&mut self, attr: Option<Attr>) -> &mut Self {
        self.token(attr.map_or(Token::Number(0), |attr| Token::Present(entry_of(attr))))
    }

    /// A name, as a string attribute.
    pub fn name(&mut self, name: Name) -> &mut Self {
        self.attr(Attr::string(name))
    }

    pub fn location(&mut self, location: Location) -> &mut Self {
        self.token(Token::Entry(location.into()))
    }

    /// An integer whose width the reader knows.
    pub fn int(&mut self, value: &Int) -> &mut Self {
        match value.width() {
            ..=8 => self.token(Token::Byte(value.to_u64() as u8)),
            9..=64 => self.signed(value.to_u64() as i64),
            width => {
                let mut bytes = vec![0; width.div_ceil(64) as usize * 8];
                value.write_le_bytes(&mut bytes[..width.div_ceil(8) as usize]);
                let words = &bytes.as_chunks().0[..value.active_bits().div_ceil(64).max(1) as usize];
                self.list(words.iter().copied().map(i64::from_le_bytes), Self::signed)
            }
        }
    }

    pub fn float(&mut self, value: Float) -> &mut Self {
        self.int(&Int::from_u128(value.format().width(), value.bits()))
    }

    pub fn double(&mut self, value: f64) -> &mut Self {
        self.signed(value.to_bits() as i64)
    }
}

/// One entry being read. Each method is the inverse of the [`Encoder`]'s.
pub struct Decoder<'t, 'a> {
    pub cursor: Cursor<'a>,
    pub tables: &'t mut Tables<'a>,
}

impl<'a> Decoder<'_, 'a> {
    /// `value`, or else an error that says what was expected.
    pub fn expect<T>(&self, value: Option<T>, what: impl Display) -> Fallible<T> {
        value.ok_or_else(|| self.cursor.problem(format_args!("expected {what}")))
    }

    pub fn valid<T>(&self, checked: Result<T, String>) -> Fallible<T> {
        checked.map_err(|problem| self.cursor.problem(problem))
    }

    pub fn number(&mut self) -> Fallible<u64> {
        self.cursor.number()
    }

    pub fn signed(&mut self) -> Fallible<i64> {
        self.cursor.signed()
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        (0..self.cursor.count()?).map(|_| read(self)).collect()
    }

    pub fn ints(&mut self) -> Fallible<Vec<i64>> {
        self.list(Self::signed)
    }

    pub fn types(&mut self) -> Fallible<Vec<Type>> {
        self.list(Self::ty)
    }

    pub fn string(&mut self) -> Fallible<Name> {
        self.cursor.member(&self.tables.strings, "string")
    }

    pub fn blob(&mut self) -> Fallible<&'a [u8]> {
        Ok(self.cursor.sized()?.rest())
    }

    #[inline]
    pub fn ty(&mut self) -> Fallible<Type> {
        let number = self.number()?;
        self.type_numbered(number)
    }

    #[inline]
    pub fn type_numbered(&mut self, number: u64) -> Fallible<Type> {
        match self.tables.entry(Kind::Type, number, &self.cursor)? {
            Entity::Type(ty) => Ok(ty),
            _ => self.expect(None, "a type"),
        }
    }

    #[inline]
    pub fn attr(&mut self) -> Fallible<Attr> {
        let number = self.number()?;
        self.attr_numbered(number)
    }

    #[inline]
    fn attr_numbered(&mut self, number: u64) -> Fallible<Attr> {
        match self.tables.entry(Kind::Attr, number, &self.cursor)? {
            Entity::Attr(attr) => Ok(attr),
            Entity::Location(location) => Ok(location.into()),
            Entity::Type(_) => self.expect(None, "an attribute"),
        }
    }

    pub fn optional_attr(&mut self) -> Fallible<Option<Attr>> {
        let (number, is_present) = self.cursor.flagged()?;
        is_present.then(|| self.attr_numbered(number)).transpose()
    }

    pub fn name(&mut self) -> Fallible<Name> {
        let attr = self.attr()?;
        self.expect(attr.as_name(), "a string attribute")
    }

    #[inline]
    pub fn location(&mut self) -> Fallible<Location> {
        let number = self.number()?;
        match self.tables.entry(Kind::Attr, number, &self.cursor)? {
            Entity::Location(location) => Ok(location),
            _ => self.expect(None, "a location"),
        }
    }

    pub fn int(&mut self, width: u32) -> Fallible<Int> {
        Ok(match width {
            ..=8 => Int::from_u64(width, self.cursor.byte()?.into()),
            9..=64 => Int::from_u64(width, self.signed()? as u64),
            _ => {
                let mut bytes = Vec::from_iter(self.ints()?.into_iter().flat_map(i64::to_le_bytes));
                bytes.resize(width.div_ceil(8) as usize, 0);
                Int::from_le_bytes(width, &bytes)
            }
        })
    }

    pub fn float(&mut self, format: FloatFormat) -> Fallible<Float> {
        Ok(Float::from_bits(format, self.int(format.width())?.to_u128()))
    }

    pub fn double(&mut self) -> Fallible<f64> {
        Ok(f64::from_bits(self.signed()? as u64))
    }
}
