//! Reads the text form of a message.

use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use super::{Field, Kind, MAX_DEPTH, Message, Presence, Schema, Value};

/// Why some text is not a message. It displays without its place.
#[derive(Debug)]
pub struct TextError {
    pub line: u32,
    pub column: u32,
    pub why: String,
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.why)
    }
}

impl Schema {
    pub fn parse(&'static self, text: &[u8]) -> Result<Message, TextError> {
        let mut reader = Reader { rest: text, token: text };
        reader.fields(self, None, 0).map_err(|why| {
            let lines = text[..text.len() - reader.token.len()].split(|&byte| byte == b'\n');
            let (line, before) = lines.enumerate().last().unwrap_or_default();
            TextError { line: line as u32 + 1, column: before.len() as u32 + 1, why }
        })
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    /// The text from the last token that was looked at.
    token: &'a [u8],
}

fn magnitude(word: &str) -> Option<u64> {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', ..] => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

impl<'a> Reader<'a> {
    fn take(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take(most).take_while(|&&byte| wanted(byte)).count();
        self.rest.split_off(..length).unwrap_or_default()
    }

    /// The next byte that is neither space nor comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.take(usize::MAX, |byte| byte.is_ascii_whitespace() || byte == b'\x0b');
            match self.rest.first() {
                Some(b'#') => self.take(usize::MAX, |byte| !b"\n\r".contains(&byte)),
                next => {
                    self.token = self.rest;
                    return next.copied();
                }
            };
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.rest.split_off_first().is_some()
    }

    fn word(&mut self) -> &'a str {
        self.peek();
        let word = self.take(usize::MAX, |byte| byte.is_ascii_alphanumeric() || b"_+-.".contains(&byte));
        str::from_utf8(word).unwrap_or_default()
    }

    /// Whether a minus comes first, and the word after it.
    fn signed_word(&mut self) -> (bool, &'a str) {
        (self.eat(b'-'), self.word())
    }

    /// A decimal, octal or hexadecimal integer that a `T` holds.
    fn integer<T: TryFrom<i128>>(&mut self) -> Option<T> {
        let (is_negative, word) = self.signed_word();
        let magnitude = i128::from(magnitude(word)?);
        T::try_from(if is_negative { -magnitude } else { magnitude }).ok()
    }

    fn float<T: FromStr + Neg<Output = T>>(&mut self) -> Option<T> {
        let (is_negative, word) = self.signed_word();
        let digits = match word.as_bytes() {
            [b'0', b'0'..=b'9', ..] | [b'+' | b'-', ..] => return None,
            [b'0'..=b'9' | b'.', ..] => word.strip_suffix(['f', 'F']).unwrap_or(word),
            _ => word,
        };
        digits.parse().ok().map(|value: T| if is_negative { -value } else { value })
    }

    fn boolean(&mut self) -> Option<bool> {
        match self.word() {
            "true" | "True" | "t" => Some(true),
            "false" | "False" | "f" => Some(false),
            word => magnitude(word).filter(|&number| number < 2).map(|number| number == 1),
        }
    }

    fn fields(&mut self, schema: &'static Schema, closer: Option<u8>, depth: usize) -> Result<Message, String> {
        if depth > MAX_DEPTH {
            return Err(format!("messages nest more than {MAX_DEPTH} deep"));
        }
        let mut message = schema.message();
        while self.peek() != closer {
            if self.rest.is_empty() {
                return Err("the text ends inside a message".into());
            }
            let name = self.word();
            let field = schema.field(name).ok_or_else(|| format!("expected the name of a field, not '{name}'"))?;
            let is_repeated = field.presence == Presence::Repeated;
            if !is_repeated && message.fields.iter().any(|(other, _)| other.number == field.number) {
                return Err(format!("'{name}' is given twice"));
            }
            self.eat(b':');
            self.values(field, &mut message, depth).map_err(|why| match message.fields.first() {
                Some((Field { name: "name", .. }, Value::Bytes(name))) if !why.starts_with("in '") => {
                    format!("in '{}': {why}", name.escape_ascii())
                }
                _ => why,
            })?;
            let _ = self.eat(b',') || self.eat(b';');
        }
        self.rest.split_off_first();
        Ok(message)
    }

    /// Adds what follows a field's name: one value, or a list of them.
    fn values(&mut self, field: &'static Field, message: &mut Message, depth: usize) -> Result<(), String> {
        if matches!(field.kind, Kind::Ignored) {
            self.skip_value().ok_or_else(|| format!("'{}' has no valid value", field.name))?;
        } else if field.presence == Presence::Repeated && self.eat(b'[') {
            while !self.eat(b']') {
                message.push(field, self.value(field, depth)?);
                self.eat(b',');
            }
        } else {
            message.push(field, self.value(field, depth)?);
        }
        Ok(())
    }

    /// Passes over one token, or over all within a pair of brackets.
    fn skip_value(&mut self) -> Option<()> {
        let mut open = 0usize;
        loop {
            match self.peek()? {
                b'"' | b'\'' => _ = self.string()?,
                bracket @ (b'{' | b'<' | b'[') => open += usize::from(self.eat(bracket)),
                bracket @ (b'}' | b'>' | b']') => open = open.checked_sub(self.eat(bracket).into())?,
                mark @ (b':' | b',' | b';' | b'/') if open > 0 => _ = self.eat(mark),
                _ if self.word().is_empty() => return None,
                _ => {}
            }
            if open == 0 {
                return Some(());
            }
        }
    }

    fn value(&mut self, field: &Field, depth: usize) -> Result<Value, String> {
        let value = match field.kind {
            Kind::Nested(schema) if self.eat(b'{') => Some(self.fields(schema, Some(b'}'), depth + 1)?.into()),
            Kind::Nested(schema) if self.eat(b'<') => Some(self.fields(schema, Some(b'>'), depth + 1)?.into()),
            Kind::Nested(_) | Kind::Ignored => None,
            Kind::Bytes => self.string().map(Value::from),
            Kind::Signed => self.integer().map(Value::Int),
            Kind::Unsigned | Kind::Fixed64 => self.integer().map(|value: u64| Value::Int(value as i64)),
            Kind::Signed32 => self.integer().map(|value: i32| Value::Int(value.into())),
            Kind::Unsigned32 | Kind::Fixed32 => self.integer().map(|value: u32| Value::Int(value.into())),
            Kind::Float => self.float().map(Value::Float),
            Kind::Double => self.float().map(Value::Double),
            Kind::Bool => self.boolean().map(Value::from),
            Kind::Enum(cases) if self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) => {
                (cases.number)(self.word()).map(Value::Int)
            }
            Kind::Enum(_) => self.integer().map(|value: i32| Value::Int(value.into())),
        };
        value.ok_or_else(|| format!("'{}' has no valid value", field.name))
    }

    fn string(&mut self) -> Option<Vec<u8>> {
        let quote = |reader: &mut Self| reader.peek().filter(|byte| b"\"'".contains(byte));
        let mut bytes = quote(self).map(|_| Vec::new())?;
        // Adjacent literals are one string.
        while let Some(quote) = quote(self) {
            self.rest.split_off_first();
            loop {
                match *self.rest.split_off_first()? {
                    b'\\' if matches!(self.rest.first()?, b'u' | b'U') => {
                        bytes.extend(self.character()?.to_string().bytes())
                    }
                    b'\\' => bytes.push(self.escape()?),
                    byte if byte == quote => break,
                    byte => bytes.push(byte),
                }
            }
        }
        Some(bytes)
    }

    /// The rest of `\u` with four digits, `\U` with eight, or a pair of surrogates.
    fn character(&mut self) -> Option<char> {
        let first = self.code_point()?;
        char::from_u32(first).or_else(|| {
            self.rest = self.rest.strip_prefix(b"\\")?;
            char::decode_utf16([first.try_into().ok()?, self.code_point()?.try_into().ok()?]).next()?.ok()
        })
    }

    fn code_point(&mut self) -> Option<u32> {
        let length = match self.rest.split_off_first()? {
            b'u' => 4,
            b'U' => 8,
            _ => return None,
        };
        let digits = self.take(length, |byte| byte.is_ascii_hexdigit());
        u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok().filter(|_| digits.len() == length)
    }

    fn escape(&mut self) -> Option<u8> {
        if self.rest.first()?.is_ascii_digit() {
            return self.digits(3, 8);
        }
        match *self.rest.split_off_first()? {
            b'x' | b'X' => self.digits(2, 16),
            byte @ (b'\\' | b'\'' | b'"' | b'?') => Some(byte),
            letter => Some(b"\x07\x08\x0c\n\r\t\x0b"[b"abfnrtv".iter().position(|&known| known == letter)?]),
        }
    }

    fn digits(&mut self, most: usize, radix: u32) -> Option<u8> {
        let digits = self.take(most, |byte| char::from(byte).is_digit(radix));
        u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
    }
}

#[cfg(test)]
mod tests {
    static DATA_TYPE: crate::Enum =
        crate::Enum { name: |_| Some("DT_FLOAT".into()), number: |name| (name == "DT_FLOAT").then_some(1) };

    crate::messages! {
        TENSOR {
            1 dtype: Implicit Enum(&DATA_TYPE);
            2 float_val: Repeated Float;
            3 int_val: Repeated Signed32;
            4 string_val: Repeated Bytes;
            5 bool_val: Repeated Bool;
            6 uint32_val: Repeated Unsigned32;
            7 notes: Repeated Ignored;
        }
    }

    #[test]
    fn every_spelling_reads_as_the_plain_one() {
        for (other, plain) in [
            ("int_val: [0x1F, 017, - 5]", "int_val: [31, 15, -5]"),
            ("float_val: [1.5f, 2F, -Infinity]", "float_val: [1.5, 2, -inf]"),
            ("bool_val: [True, t, 1, False, f, 0]", "bool_val: [true, true, true, false, false, false]"),
            ("notes { a: '}' b < c: [-1, 2] > } notes: 3 int_val: 1", "int_val: 1"),
            ("dtype: 1", "dtype: DT_FLOAT"),
            (r#"string_val: "\u00e9" '\U0001F600' "\ud83d\ude00""#, "string_val: 'é😀😀'"),
        ] {
            let [other, plain] = [other, plain].map(|text| TENSOR.parse(text.as_bytes()).unwrap().to_string());
            assert_eq!(other, plain);
        }
    }

    #[test]
    fn what_a_field_cannot_hold_is_refused() {
        for text in ["int_val: 2147483648", "uint32_val: -1", "int_val: 08", "bool_val: 2", r"string_val: '\ud83d'"] {
            assert!(TENSOR.parse(text.as_bytes()).is_err(), "{text}");
        }
    }
}
