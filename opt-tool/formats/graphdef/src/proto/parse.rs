//! Reads the text form of a message, in which the IR keeps some constants and shapes.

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

impl<'a> Reader<'a> {
    fn take(&mut self, most: usize, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take(most).take_while(|&&byte| wanted(byte)).count();
        self.rest.split_off(..length).unwrap_or_default()
    }

    /// The next byte that is neither space nor comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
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
            Kind::Signed => self.word().parse().ok().map(Value::Int),
            Kind::Unsigned => self.word().parse().ok().map(|value: u64| Value::Int(value as i64)),
            Kind::Float => self.word().parse().ok().map(Value::Float),
            Kind::Double => self.word().parse().ok().map(Value::Double),
            Kind::Bool => self.word().parse::<bool>().ok().map(Value::from),
            Kind::Enum(cases) => (cases.number)(self.word()).map(Value::Int),
        };
        value.ok_or_else(|| format!("'{}' has no valid value", field.name))
    }

    fn string(&mut self) -> Option<Vec<u8>> {
        let quote = self.peek().filter(|byte| b"\"'".contains(byte))?;
        let mut bytes = Vec::new();
        // Adjacent literals are one string.
        while self.eat(quote) {
            loop {
                match *self.rest.split_off_first()? {
                    b'\\' => bytes.push(self.escape()?),
                    byte if byte == quote => break,
                    byte => bytes.push(byte),
                }
            }
        }
        Some(bytes)
    }

    fn escape(&mut self) -> Option<u8> {
        if self.rest.first()?.is_ascii_digit() {
            return self.digits(3, 8);
        }
        match *self.rest.split_off_first()? {
            b'x' => self.digits(2, 16),
            byte @ (b'\\' | b'\'' | b'"' | b'?') => Some(byte),
            letter => Some(b"\x07\x08\x0c\n\r\t\x0b"[b"abfnrtv".iter().position(|&known| known == letter)?]),
        }
    }

    fn digits(&mut self, most: usize, radix: u32) -> Option<u8> {
        let digits = self.take(most, |byte| char::from(byte).is_digit(radix));
        u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
    }
}
