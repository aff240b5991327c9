//! Attributes, but for constant tensors, affine structures, locations and dialects' own.

use relit_ir::{Attr, AttrKind, DYNAMIC, Dense, Int, Name, NamedAttr, Set, Type};
use smallvec::SmallVec;

use super::numbers::small_magnitude;
use super::{Parse, Parser};
use crate::TokenKind;

const KEYWORDS: &[&str] = &[
    "true",
    "false",
    "unit",
    "dense",
    "dense_resource",
    "sparse",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "distinct",
    "loc",
    "[",
    "{",
];

impl Parser<'_> {
    /// Whether an attribute starts here.
    pub fn at_attr(&self) -> bool {
        matches!(self.kind(), TokenKind::String | TokenKind::Symbol | TokenKind::Hash)
            || self.at_number()
            || KEYWORDS.iter().any(|keyword| self.at(keyword))
            || self.at_type()
    }

    pub fn attr(&mut self) -> Parse<Attr> {
        self.nested(|parser| parser.attr_with(None))
    }

    /// An attribute whose type is known, and so is not written after it.
    pub fn attr_of_type(&mut self, ty: Type) -> Parse<Attr> {
        self.nested(|parser| parser.attr_with(Some(ty)))
    }

    /// The known type, or else the one after a colon, if any.
    pub(super) fn type_suffix(&mut self, known: Option<Type>) -> Parse<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn attr_with(&mut self, ty: Option<Type>) -> Parse<Attr> {
        if let Some(text) = self.optional_string() {
            return Ok(Attr::new(AttrKind::String(Name::new(text), self.type_suffix(ty)?.filter(|ty| !ty.is_none()))));
        }
        match self.spelling() {
            _ if self.at_number() => self.number_attr(ty),
            [b'@', ..] => self.symbol_ref(),
            _ if self.kind() == TokenKind::Hash => self.dialect_attr(ty),
            b"true" | b"false" => Ok(Attr::bool(self.advance() == b"true")),
            _ if self.eat("unit") => Ok(Attr::unit()),
            b"[" => {
                self.advance();
                Ok(Attr::array(self.list_until("]", Self::attr)?))
            }
            b"{" => self.dictionary(),
            b"dense" => self.dense_attr(ty),
            b"sparse" => self.sparse_attr(ty),
            b"dense_resource" => self.resource_attr(ty),
            b"array" => self.dense_array_attr(),
            b"affine_map" | b"affine_set" => self.affine_attr(),
            b"strided" => self.strided_attr(),
            b"distinct" => self.distinct_attr(ty),
            b"loc" => {
                self.advance();
                self.expect_in("(", " in inline location")?;
                let location = self.location_body()?;
                self.expect_in(")", " in inline location")?;
                Ok(location.into())
            }
            _ if self.at_type() => Ok(self.ty()?.into()),
            _ => Err(self.unexpected("expected attribute value")),
        }
    }

    fn number_attr(&mut self, ty: Option<Type>) -> Parse<Attr> {
        let literal = self
            .optional_literal()
            .ok_or_else(|| self.unexpected("expected constant integer or floating point value"))?;
        let ty = self.type_suffix(ty)?.unwrap_or_else(if literal.is_float { Type::f64 } else { Type::i64 });
        if let Some(format) = ty.as_float() {
            return Ok(Attr::float(self.literal_to_float(literal, format)?));
        }
        if literal.is_float {
            return Err(self.fail("floating point value not valid for specified type"));
        }
        let problem = match literal.to_int(ty) {
            _ if ty.bit_width().is_none() => "integer literal not valid for specified type",
            _ if literal.is_negative && ty.is_unsigned() => {
                "negative integer literal not valid for unsigned integer type"
            }
            Some(value) => return Ok(Attr::wide_int(ty, value)),
            None => "integer constant out of range for attribute",
        };
        Err(self.fail_at(literal.position, problem))
    }

    fn symbol_ref(&mut self) -> Parse<Attr> {
        let (root, mut nested) = (self.symbol_name()?, Vec::new());
        while self.at(":") {
            let before_colon = self.previous_end;
            self.advance();
            if !self.eat(":") {
                self.seek(before_colon);
                break;
            }
            nested.push(
                self.optional_symbol_name().ok_or_else(|| self.fail("expected nested symbol reference identifier"))?,
            );
        }
        Ok(Attr::new(AttrKind::SymbolRef(root, nested)))
    }

    /// `{a = 1, b}`.
    pub fn dictionary(&mut self) -> Parse<Attr> {
        let mut entries = SmallVec::new();
        self.dictionary_into(&mut entries)?;
        Ok(Attr::dictionary(entries))
    }

    /// Adds the entries of `{a = 1, b}` to a list.
    pub(super) fn dictionary_into(&mut self, entries: &mut SmallVec<[NamedAttr; 4]>) -> Parse<()> {
        /// Up to here, looking through the list beats hashing.
        const SHORT: usize = 32;
        let (start, mut later_names) = (entries.len(), Set::new());
        let entry = |parser: &mut Self| {
            let position = parser.position();
            let entry = parser.dictionary_entry()?;
            let name = entry.name;
            let own = &entries[start..];
            if own.iter().take(SHORT).any(|entry| entry.name == name) || own.len() >= SHORT && !later_names.insert(name)
            {
                return Err(parser.fail_at(position, format_args!("duplicate key '{name}' in dictionary attribute")));
            }
            entries.push(entry);
            Ok(())
        };
        self.list_in("{}", " in attribute dictionary", entry).map(drop)
    }

    #[inline]
    fn dictionary_entry(&mut self) -> Parse<NamedAttr> {
        let end = self.guess_entry_end();
        self.remembering(end, |parser| &mut parser.known_entries, Self::new_dictionary_entry)
    }

    /// Where a short entry that starts here probably ends.
    #[inline]
    fn guess_entry_end(&self) -> Option<usize> {
        const LONGEST: usize = 96;
        let (mut window, mut depth) = (self.lexer.text[self.token.end..].iter().take(LONGEST), 0);
        let ends_entry = |byte: &u8| {
            match byte {
                b',' | b'}' if depth == 0 => return true,
                b'[' | b'<' | b'(' | b'{' => depth += 1,
                b']' | b'>' | b')' | b'}' => depth -= 1,
                _ => {}
            }
            false
        };
        window.position(ends_entry).map(|at| self.token.end + at)
    }

    fn new_dictionary_entry(&mut self) -> Parse<NamedAttr> {
        let position = self.position();
        let name = self.optional_keyword_or_string().ok_or_else(|| self.unexpected("expected attribute name"))?;
        if name.is_empty() {
            return Err(self.fail_at(position, "expected valid attribute name"));
        }
        Ok(NamedAttr { name, value: if self.eat("=") { self.attr()? } else { Attr::unit() } })
    }

    fn dense_array_attr(&mut self) -> Parse<Attr> {
        self.advance();
        self.expect_in("<", " after 'array'")?;
        let position = self.position();
        let element = self.ty()?;
        match element.bit_width().filter(|_| !element.is_index()) {
            Some(width) if width % 8 == 0 && width > 0 || width == 1 => {}
            Some(_) => return Err(self.fail_at(position, "element type bitwidth must be a multiple of 8")),
            None => {
                return Err(self.fail_at(position, format_args!("expected integer or float type, got: '{element}'")));
            }
        }
        let mut bytes = Vec::new();
        if !self.eat(">") {
            self.expect_in(":", " after dense array type")?;
            self.commas(|parser| parser.array_element(element, &mut bytes))?;
            self.expect_in(">", " to close an array attribute")?;
        }
        Ok(Attr::new(AttrKind::DenseArray { element, bytes }))
    }

    /// An `array<element: ...>` written as `[1, 2]`.
    pub fn array_as_list(&mut self, element: Type) -> Parse<Attr> {
        let mut bytes = Vec::new();
        self.list("[]", |parser| {
            if element.is_integer() && !(parser.at_number() || parser.at("true") || parser.at("false")) {
                return Err(parser.error("expected integer value").then(parser.error("expected ']'")));
            }
            parser.array_element(element, &mut bytes)
        })?;
        Ok(Attr::new(AttrKind::DenseArray { element, bytes }))
    }

    fn array_element(&mut self, element: Type, bytes: &mut Vec<u8>) -> Parse<()> {
        if let Some(format) = element.as_float() {
            let literal = self.optional_literal().ok_or_else(|| self.fail("expected floating point literal"))?;
            Dense::push_float(bytes, self.literal_to_float(literal, format)?);
        } else if self.at("true") || self.at("false") {
            if element.bit_width() != Some(1) {
                return Err(self.fail("expected i1 type for 'true' or 'false' values"));
            }
            Dense::push_int(bytes, &Int::from_bool(self.advance() == b"true"));
        } else {
            let literal = self
                .optional_literal()
                .filter(|it| !it.is_float)
                .ok_or_else(|| self.fail("expected integer literal"))?;
            Dense::push_int(bytes, &literal.to_int(element).ok_or_else(|| self.fail("integer constant out of range"))?);
        }
        Ok(())
    }

    fn strided_attr(&mut self) -> Parse<Attr> {
        let stride = |parser: &mut Self| {
            let position = parser.position();
            let value =
                if parser.eat("?") { Some(DYNAMIC) } else { parser.integer().ok().filter(|&value| value != DYNAMIC) };
            value.ok_or_else(|| parser.fail_at(position, "expected a 64-bit signed integer or '?'"))
        };
        self.advance();
        self.expect_in("<", " after 'strided'")?;
        let (strides, mut offset) = (self.list("[]", stride)?, 0);
        if !self.eat(">") {
            self.expect(",")?;
            self.expect_in("offset", " after comma")?;
            self.expect_in(":", " after 'offset'")?;
            offset = stride(self)?;
            self.expect(">")?;
        }
        Ok(Attr::new(AttrKind::Strided { strides, offset }))
    }

    fn distinct_attr(&mut self, ty: Option<Type>) -> Parse<Attr> {
        let position = self.position();
        self.advance();
        self.expect_in("[", " after 'distinct'")?;
        let digits = self.eat_kind(TokenKind::Integer).ok_or_else(|| self.unexpected("expected distinct ID"))?;
        let id = small_magnitude(digits).ok_or_else(|| self.fail("expected an unsigned 64-bit integer"))?;
        self.expect_in("]", " to close distinct ID")?;
        self.expect_in("<", " after distinct ID")?;
        let referenced = if self.at(">") { Attr::unit() } else { self.nested(|parser| parser.attr_with(ty))? };
        self.expect_in(">", " to close distinct attribute")?;
        let attr = *self.distinct_attrs.entry(id).or_insert_with(|| Attr::distinct(referenced));
        match attr.kind() {
            AttrKind::Distinct { referenced: earlier, .. } if *earlier != referenced => Err(self
                .fail_at(position, format_args!("referenced attribute does not match previous definition: {earlier}"))),
            _ => Ok(attr),
        }
    }
}
