//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use std::ops::Range;

use relit_ir::def::{EnumDef, EnumStorage, ParamDef};
use relit_ir::text::comma_list;
use relit_ir::{Attr, AttrKind, Diagnostic, Dialect, Name, Type, TypeKind};

use super::{Parse, Parser, ascii};
use crate::{HasType, ParseParams, StandsFor, TokenKind, UnknownMnemonic};

enum Reference<'a> {
    Alias(&'a [u8]),
    /// A dialect's name, and where the text for that dialect to parse is.
    Dialect(&'a str, Range<usize>),
}

impl<'a> Parser<'a> {
    /// Consumes `#alias`, `#dialect.body` or `#dialect<body>`.
    fn reference(&mut self) -> Parse<Reference<'a>> {
        let (start, name_end) = (self.position(), self.token.end);
        let name = ascii(&self.spelling()[1..]);
        let end = if self.lexer.byte(name_end) == b'<' { self.balanced_end(name_end)? } else { name_end };
        self.seek(end);
        Ok(match name.split_once('.') {
            Some((dialect, _)) => Reference::Dialect(dialect, start + dialect.len() + 2..end),
            None if end > name_end => Reference::Dialect(name, name_end + 1..end - 1),
            None => Reference::Alias(name.as_bytes()),
        })
    }

    /// The position after the bracket that closes the one at `at`.
    fn balanced_end(&mut self, mut at: usize) -> Parse<usize> {
        let mut open = Vec::new();
        loop {
            let expected = match self.lexer.text.get(at) {
                Some(&bracket @ (b'<' | b'[' | b'(' | b'{')) => {
                    open.push(bracket);
                    None
                }
                Some(b'>') => Some(b'<'),
                Some(b']') => Some(b'['),
                Some(b')') => Some(b'('),
                Some(b'}') => Some(b'{'),
                Some(b'-') => {
                    at += usize::from(self.lexer.byte(at + 1) == b'>');
                    None
                }
                Some(b'"') => {
                    self.seek(at);
                    if self.kind() == TokenKind::Invalid {
                        return Err(self.fail(""));
                    }
                    at = self.token.end - 1;
                    None
                }
                Some(_) => None,
                None => Some(0),
            };
            at += 1;
            if let Some(expected) = expected {
                let last = open.pop().unwrap_or(b'<');
                if last != expected {
                    return Err(
                        self.fail(format_args!("unbalanced '{}' character in pretty dialect name", char::from(last)))
                    );
                }
                if open.is_empty() {
                    return Ok(at);
                }
            }
        }
    }

    /// Parses the text at `body`, and then goes on from where the parser was.
    fn within<T>(&mut self, body: Range<usize>, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let (resume, custom_op, text) = (self.previous_end, self.custom_op.take(), self.lexer.text);
        // The body's parser may look one token ahead, but must not take a `<` that follows after a space.
        self.lexer.text = &text[..body.end + usize::from(text.get(body.end) == Some(&b'>'))];
        self.seek(body.start);
        let parsed = parse(self);
        (self.custom_op, self.lexer.text) = (custom_op, text);
        self.seek(resume);
        parsed
    }

    fn undefined_alias(&self, alias: &[u8]) -> Diagnostic {
        self.unexpected(format_args!("undefined symbol alias id '{}'", ascii(alias)))
    }

    /// The text of an unknown dialect's type or attribute, if those are allowed.
    fn opaque_body(&self, kind: &str, dialect: &str, body: Range<usize>) -> Parse<Name> {
        let (position, text) = (body.start, Name::new(&self.lexer.text[body]));
        let mut characters = dialect.chars();
        let starts_well = characters.next().is_some_and(|first| first.is_ascii_alphabetic() || first == '_');
        if !starts_well || dialect.contains('-') {
            return Err(self.fail_at(position, format_args!("invalid dialect namespace '{dialect}'")));
        }
        if self.options.allow_unregistered_dialects {
            return Ok(text);
        }
        let sigil = if kind == "type" { '!' } else { '#' };
        let message =
            format_args!("`{sigil}{dialect}<\"{text}\">` {kind} created with unregistered dialect. {ALLOW_HINT}");
        Err(self.fail_at(position, message))
    }

    /// The dialect that is to parse `body`. What a partial one lacks is kept as text, where that is allowed.
    fn dialect_for(&self, name: &str, body: &Range<usize>) -> Option<&'static Dialect> {
        let dialect = self.ir.registry().dialect(name)?;
        if !dialect.is_partial() || !self.options.allow_unregistered_dialects {
            return Some(dialect);
        }
        let ends_word = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_.".contains(byte);
        let mnemonic = ascii(self.lexer.text[body.clone()].split(ends_word).next()?);
        let has_params = dialect.types.iter().chain(dialect.attrs).any(|def| def.mnemonic == mnemonic);
        (has_params || enum_named(dialect, mnemonic).is_some()).then_some(dialect)
    }

    fn unknown_mnemonic(&self, dialect: &Dialect, is_type: bool, mnemonic: &str, position: usize) -> Diagnostic {
        let message = match dialect.interfaces.get() {
            Some(UnknownMnemonic(describe)) => describe(is_type, mnemonic),
            None if dialect.is_partial() => format!(
                "only part of the dialect '{}' is supported, and its {} `{mnemonic}` is not. {ALLOW_HINT}",
                dialect.name,
                if is_type { "type" } else { "attribute" },
            ),
            None => format!(
                "unknown {} `{mnemonic}` in dialect `{}`",
                if is_type { " type" } else { "attribute" },
                dialect.name
            ),
        };
        self.fail_at(position, message)
    }

    /// What follows the mnemonic of a dialect's type or attribute.
    pub fn params(&mut self, def: &ParamDef) -> Parse<Vec<Attr>> {
        def.interfaces.get().map_or(Ok(Vec::new()), |ParseParams(parse)| parse(self))
    }

    pub(super) fn dialect_type(&mut self) -> Parse<Type> {
        let (name, body) = match self.reference()? {
            Reference::Alias(alias) => {
                return self.type_aliases.get(alias).copied().ok_or_else(|| self.undefined_alias(alias));
            }
            Reference::Dialect(name, body) => (name, body),
        };
        let Some(dialect) = self.dialect_for(name, &body) else {
            return Ok(Type::new(TypeKind::Opaque {
                dialect: name.into(),
                body: self.opaque_body("type", name, body)?,
            }));
        };
        self.within(body, |parser| {
            let (position, mnemonic) = (parser.position(), parser.keyword()?);
            match dialect.types.iter().find(|def| def.mnemonic == mnemonic) {
                Some(&def) => {
                    let def = def.interfaces.get().map_or(def, |crate::Synonym(usual)| usual);
                    Ok(Type::dialect(def, parser.params(def)?))
                }
                None => Err(parser.unknown_mnemonic(dialect, true, mnemonic, position)),
            }
        })
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Parse<Attr> {
        let (name, body) = match self.reference()? {
            Reference::Alias(alias) => {
                return self.attr_aliases.get(alias).copied().ok_or_else(|| self.undefined_alias(alias));
            }
            Reference::Dialect(name, body) => (name, body),
        };
        let ty = self.type_suffix(None)?.or(known).filter(|ty| !ty.is_none());
        let Some(dialect) = self.dialect_for(name, &body) else {
            return Ok(Attr::new(AttrKind::Opaque {
                dialect: name.into(),
                body: self.opaque_body("attribute", name, body)?,
                ty,
            }));
        };
        self.within(body, |parser| {
            let (position, mnemonic) = (parser.position(), parser.keyword()?);
            if let Some(def) = enum_named(dialect, mnemonic) {
                return parser.enum_attr(def);
            }
            let Some(def) = dialect.attrs.iter().find(|def| def.mnemonic == mnemonic) else {
                return Err(parser.unknown_mnemonic(dialect, false, mnemonic, position));
            };
            let ty = ty.filter(|_| def.interfaces.get::<HasType>().is_some());
            let meant = def.interfaces.get().map_or(*def, |StandsFor(other)| other);
            Ok(Attr::new(AttrKind::Dialect { def: meant, params: parser.params(def)?, ty }))
        })
    }

    /// A dialect's attribute that may be written without `#dialect.mnemonic`.
    pub fn stripped_attr(&mut self, def: &'static ParamDef) -> Parse<Attr> {
        if self.kind() == TokenKind::Hash { self.attr() } else { Ok(Attr::dialect(def, self.params(def)?)) }
    }

    /// An enum's case or flags, in angle brackets if the enum is written with them; or the attribute in full.
    pub fn enum_attr(&mut self, def: &'static EnumDef) -> Parse<Attr> {
        let value = match def.storage {
            _ if self.kind() == TokenKind::Hash => return self.attr(),
            EnumStorage::Bracketed(_) => self.between("<>", |parser| parser.enum_value(def))?,
            _ => self.enum_value(def)?,
        };
        Ok(def.attr(value))
    }

    /// The name of one of an enum's cases, or the names of some of its flags.
    pub fn enum_value(&mut self, def: &EnumDef) -> Parse<u64> {
        let mut value = 0;
        loop {
            let position = self.position();
            let case = self.optional_keyword_or_string().and_then(|name| def.value_of(&name));
            let names = || comma_list(def.cases.iter().map(|(name, _)| name));
            value |= case.ok_or_else(|| self.error_at(position, format_args!("expected one of [{}]", names())))?;
            if !def.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(value);
            }
        }
    }
}

fn enum_named(dialect: &Dialect, mnemonic: &str) -> Option<&'static EnumDef> {
    let is_named =
        |def: &&EnumDef| matches!(def.storage, EnumStorage::Bracketed(it) | EnumStorage::Keyword(it) if it == mnemonic);
    dialect.enums.iter().copied().find(is_named)
}

pub(super) const ALLOW_HINT: &str = "If this is intended, use --allow-unregistered-dialect";
