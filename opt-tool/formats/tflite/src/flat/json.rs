//! Reads tables from JSON as FlatBuffers' own tools take it: names and enums need no quotes, and comments are allowed.

use super::schema::{Field, Kind, TableDef};
use super::{Item, Table};
use crate::Fallible;

/// Why some text is not a table, and where.
pub struct JsonError {
    pub line: u32,
    pub column: u32,
    pub why: String,
}

pub fn parse(text: &[u8], root: &str) -> Result<Table<'static>, JsonError> {
    let mut reader = Reader { rest: text, token: text };
    let table = reader.table(TableDef::named(root));
    table.and_then(|table| reader.peek().map_or(Ok(table), |_| Err("expected the end of the file".into()))).map_err(
        |why| {
            let lines = text[..text.len() - reader.token.len()].split(|&byte| byte == b'\n');
            let (line, before) = lines.enumerate().last().unwrap_or_default();
            JsonError { line: line as u32 + 1, column: before.len() as u32 + 1, why }
        },
    )
}

/// Whether the first token is `{`, and the second a name.
pub fn starts_like_json(text: &[u8]) -> bool {
    let mut reader = Reader { rest: text, token: text };
    reader.eat(b'{') && reader.peek().is_some_and(|next| next == b'"' || next.is_ascii_alphabetic())
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a [u8],
    /// The text from the last token that was looked at.
    token: &'a [u8],
}

impl Reader<'_> {
    /// The next byte that is neither space nor comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let end: &[u8] = match self.rest {
                [b'/', b'/', ..] => b"\n",
                [b'/', b'*', ..] => b"*/",
                _ => {
                    self.token = self.rest;
                    return self.rest.first().copied();
                }
            };
            let length = self.rest[2..].windows(end.len()).position(|window| window == end);
            self.rest = length.map_or(&[], |length| &self.rest[2 + length + end.len()..]);
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.rest.split_off_first().is_some()
    }

    fn expect(&mut self, byte: u8) -> Fallible<()> {
        if self.eat(byte) { Ok(()) } else { Err(format!("expected '{}'", char::from(byte))) }
    }

    /// Calls `member` for each one between two brackets. A comma may follow the last.
    fn members(&mut self, [open, close]: [u8; 2], mut member: impl FnMut(&mut Self) -> Fallible<()>) -> Fallible<()> {
        self.expect(open)?;
        while !self.eat(close) {
            member(self)?;
            if !self.eat(b',') {
                return self.expect(close);
            }
        }
        Ok(())
    }

    fn list<T>(&mut self, member: impl Fn(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
        let mut list = Vec::new();
        self.members(*b"[]", |reader| member(reader).map(|value| list.push(value))).map(|()| list)
    }

    /// A number or a name, with or without quotes.
    fn word(&mut self) -> Fallible<String> {
        if self.peek() == Some(b'"') {
            return Ok(String::from_utf8_lossy(&self.string()?).into_owned());
        }
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(byte)).count();
        let word =
            self.rest.split_off(..length).filter(|word| !word.is_empty()).ok_or("expected a name or a number")?;
        Ok(String::from_utf8_lossy(word).into_owned())
    }

    fn string(&mut self) -> Fallible<Vec<u8>> {
        self.expect(b'"')?;
        let mut bytes = Vec::new();
        loop {
            match self.rest.split_off_first().ok_or("the string does not end")? {
                b'"' => return Ok(bytes),
                b'\\' => self.escape(&mut bytes).ok_or("the string has an invalid escape")?,
                &byte => bytes.push(byte),
            }
        }
    }

    fn escape(&mut self, bytes: &mut Vec<u8>) -> Option<()> {
        match *self.rest.split_off_first()? {
            b'x' => bytes.push(self.hex(2)? as u8),
            b'u' => {
                let mut units = vec![self.hex(4)?];
                if char::from_u32(units[0].into()).is_none() {
                    self.rest = self.rest.strip_prefix(b"\\u")?;
                    units.push(self.hex(4)?);
                }
                bytes.extend(String::from_utf16(&units).ok()?.bytes());
            }
            letter => bytes.push(b"\"\\/\x08\x0c\n\r\t"[b"\"\\/bfnrt".iter().position(|&known| known == letter)?]),
        }
        Some(())
    }

    fn hex(&mut self, digits: usize) -> Option<u16> {
        u16::from_str_radix(str::from_utf8(self.rest.split_off(..digits)?).ok()?, 16).ok()
    }

    fn integer(&mut self, field: &Field, size: usize, is_signed: bool) -> Fallible<i64> {
        let word = self.word()?;
        let number =
            word.strip_prefix("0x").map_or_else(|| word.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok());
        let range = if is_signed { -1 << (8 * size - 1)..1 << (8 * size - 1) } else { 0..1 << (8 * size) };
        let value = number.filter(|number: &i128| range.contains(number)).map(|number| number as i64);
        value.or_else(|| field.value_of(&word)).ok_or_else(|| format!("'{}' cannot be '{word}'", field.name))
    }

    fn float(&mut self) -> Fallible<f32> {
        self.word().and_then(|word| word.parse().map_err(|_| format!("'{word}' is not a number")))
    }

    fn item(&mut self, field: &Field) -> Fallible<Item<'static>> {
        Ok(match (field.kind, field.is_list) {
            (Kind::Int { size, is_signed }, false) => self.integer(field, size, is_signed)?.into(),
            (Kind::Int { size, is_signed }, true) => self.list(|it| it.integer(field, size, is_signed))?.into(),
            (Kind::Float, false) => Item::Float(self.float()?),
            (Kind::Float, true) => self.list(Self::float)?.into(),
            (Kind::Text, _) => self.string()?.into(),
            (Kind::Bytes, _) => self.list(|it| Ok(it.integer(field, 1, false)? as u8))?.into(),
            (Kind::Table | Kind::Union, false) => self.table(TableDef::named(field.type_name))?.into(),
            (Kind::Table | Kind::Union, true) => self.list(|it| it.table(TableDef::named(field.type_name)))?.into(),
        })
    }

    fn table(&mut self, def: &'static TableDef) -> Fallible<Table<'static>> {
        let mut table = Table { def, items: Vec::new() };
        // A union's value may come before its type, so it is read last.
        let (mut cases, mut unions) = (Vec::new(), Vec::new());
        self.members(*b"{}", |reader| {
            let name = reader.word()?;
            let union = name.strip_suffix("_type").and_then(|it| def.field(it)).filter(|it| it.kind == Kind::Union);
            let field = union.or(def.field(&name)).ok_or_else(|| format!("a {} has no field '{name}'", def.name))?;
            if table.get(&name).is_some() {
                return Err(format!("'{name}' is given twice"));
            }
            reader.expect(b':')?;
            if reader.peek() == Some(b'n') && reader.rest.starts_with(b"null") {
                reader.word()?;
            } else if union.is_some() {
                cases.push((field.name, reader.integer(field, 1, false)?));
            } else if field.kind == Kind::Union {
                unions.push((field, *reader));
                reader.skip_table()?;
            } else {
                table.store(field.name, reader.item(field)?);
            }
            Ok(())
        })?;
        let end = *self;
        for (field, start) in unions {
            *self = start;
            let case = cases.iter().find(|(name, _)| *name == field.name).and_then(|&(_, case)| field.case(case));
            let case =
                case.filter(|&case| case != "NONE").ok_or_else(|| format!("'{0}' needs a '{0}_type'", field.name))?;
            table.store(field.name, self.table(TableDef::named(case))?);
        }
        *self = end;
        Ok(table)
    }

    fn skip_table(&mut self) -> Fallible<()> {
        let mut open = self.expect(b'{').map(|()| 1)?;
        while open > 0 {
            match self.peek().ok_or("expected '}'")? {
                b'"' => _ = self.string()?,
                next => {
                    self.rest.split_off_first();
                    open += i64::from(next == b'{') - i64::from(next == b'}');
                }
            }
        }
        Ok(())
    }
}
