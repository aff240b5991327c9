//! Reads the text form of a message, in which the IR keeps some constants and shapes.

use std::ops::Neg;
use std::str::FromStr;

use super::{Field, Kind, Message, Presence, Schema, Value};

/// Protobuf's own limit on nested messages.
const MAX_DEPTH: usize = 100;

impl Schema {
    pub fn parse(&'static self, text: &[u8]) -> Result<Message, String> {
        Reader { rest: text }.fields(self, None, 0)
    }
}

struct Reader<'a> {
    rest: &'a [u8],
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
                Some(b'#') => self.take(usize::MAX, |byte| byte != b'\n'),
                next => return next.copied(),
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
            let name = self.word();
            let field = schema.field(name).ok_or_else(|| format!("expected the name of a field, not '{name}'"))?;
            let is_repeated = field.presence == Presence::Repeated;
            if !is_repeated && message.fields.iter().any(|(other, _)| other.number == field.number) {
                return Err(format!("'{name}' is given twice"));
            }
            self.eat(b':');
            if is_repeated && self.eat(b'[') {
                while !self.eat(b']') {
                    message.push(field, self.value(field, depth)?);
                    self.eat(b',');
                }
            } else {
                message.push(field, self.value(field, depth)?);
            }
            let _ = self.eat(b',') || self.eat(b';');
        }
        self.rest.split_off_first();
        Ok(message)
    }

    fn value(&mut self, field: &Field, depth: usize) -> Result<Value, String> {
        let value = match field.kind {
            Kind::Nested(schema) if self.eat(b'{') => Some(self.fields(schema, Some(b'}'), depth + 1)?.into()),
            Kind::Nested(schema) if self.eat(b'<') => Some(self.fields(schema, Some(b'>'), depth + 1)?.into()),
            Kind::Nested(_) => None,
            Kind::Bytes => self.string().map(Value::from),
            Kind::Signed => self.integer().map(Value::Int),
            Kind::Unsigned => self.integer().map(|value: u64| Value::Int(value as i64)),
            Kind::Signed32 => self.integer().map(|value: i32| Value::Int(value.into())),
            Kind::Unsigned32 => self.integer().map(|value: u32| Value::Int(value.into())),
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
    use crate::schema::TENSOR;

    #[test]
    fn every_spelling_reads_as_the_plain_one() {
        for (other, plain) in [
            ("int_val: [0x1F, 017, - 5]", "int_val: [31, 15, -5]"),
            ("float_val: [1.5f, 2F, -Infinity]", "float_val: [1.5, 2, -inf]"),
            ("bool_val: [True, t, 1, False, f, 0]", "bool_val: [true, true, true, false, false, false]"),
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
