//! Reads a message where it lies in its binary form, without a copy.

use relit_ir::Name;

use crate::binary::scalar_wire_type;
use crate::wire::{self, Payload};
use crate::{Field, Kind, Message, Schema, Value};

/// The binary form of a message, which has been found to fit its schema. Each look-up scans the message's own fields.
///
/// A field that is not set reads as zero or empty. Asking for one that the schema lacks is a mistake, and panics.
#[derive(Clone, Copy)]
pub struct MessageRef<'a> {
    schema: &'static Schema,
    bytes: &'a [u8],
}

impl PartialEq for MessageRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.schema, other.schema) && self.bytes == other.bytes
    }
}

impl Schema {
    /// Checks the binary form of a message, at every depth. An error names the nested messages around the flaw.
    pub fn read<'a>(&'static self, bytes: &'a [u8]) -> Result<MessageRef<'a>, String> {
        wire::check(self, bytes, 0).map(|()| MessageRef { schema: self, bytes }).map_err(|mut flaw| {
            flaw.within.reverse();
            if flaw.within.is_empty() { flaw.what } else { format!("in {}: {}", flaw.within.join(", "), flaw.what) }
        })
    }
}

fn numbers(kind: Kind, payload: Payload) -> impl Iterator<Item = u64> {
    let (single, mut packed) = match payload {
        Payload::Number(_, bits) => (Some(bits), &[][..]),
        Payload::Bytes(bytes) | Payload::Truncated(bytes) => (None, bytes),
    };
    let next = move || if packed.is_empty() { None } else { wire::number(scalar_wire_type(kind), &mut packed) };
    single.into_iter().chain(std::iter::from_fn(next))
}

fn integer(kind: Kind, bits: u64) -> i64 {
    match kind {
        Kind::Signed32 | Kind::Enum(_) => (bits as i32).into(),
        Kind::Unsigned32 => (bits as u32).into(),
        _ => bits as i64,
    }
}

impl<'a> MessageRef<'a> {
    fn records(self) -> impl Iterator<Item = (u32, Payload<'a>)> {
        let mut rest = self.bytes;
        std::iter::from_fn(move || if rest.is_empty() { None } else { wire::record(&mut rest) })
    }

    fn field(self, name: &str) -> &'static Field {
        self.schema.field(name).expect("the schema has the field")
    }

    fn payloads(self, field: &'static Field) -> impl Iterator<Item = Payload<'a>> {
        self.records().filter(|(number, _)| *number == field.number).map(|(_, payload)| payload)
    }

    fn numbered(self, number: u32) -> Option<&'static Field> {
        self.schema.0.iter().find(|field| field.number == number)
    }

    pub fn has(self, name: &str) -> bool {
        self.payloads(self.field(name)).next().is_some()
    }

    /// The field that is set last, which is the case of a message that is one `oneof`.
    pub fn case(self) -> Option<&'static str> {
        self.records().filter_map(|(number, _)| self.numbered(number)).last().map(|field| field.name)
    }

    /// The bits of each number of a field of any kind of number.
    pub fn bits(self, name: &str) -> impl Iterator<Item = u64> + use<'a> {
        let field = self.field(name);
        self.payloads(field).flat_map(|payload| numbers(field.kind, payload))
    }

    /// Of a field of integers, bools or enums.
    pub fn ints(self, name: &str) -> impl Iterator<Item = i64> + use<'a> {
        let kind = self.field(name).kind;
        self.bits(name).map(move |bits| integer(kind, bits))
    }

    pub fn int(self, name: &str) -> i64 {
        self.ints(name).last().unwrap_or(0)
    }

    pub fn flag(self, name: &str) -> bool {
        self.int(name) != 0
    }

    /// Of a field of `float` or `double`.
    pub fn floats(self, name: &str) -> impl Iterator<Item = f64> + use<'a> {
        let is_double = matches!(self.field(name).kind, Kind::Double);
        self.bits(name)
            .map(move |bits| if is_double { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() })
    }

    pub fn strings(self, name: &str) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.payloads(self.field(name)).filter_map(|it| if let Payload::Bytes(bytes) = it { Some(bytes) } else { None })
    }

    pub fn string(self, name: &str) -> &'a [u8] {
        self.strings(name).last().unwrap_or_default()
    }

    /// A string, interned.
    pub fn name(self, name: &str) -> Name {
        Name::new(self.string(name))
    }

    fn nested_schema(self, name: &str) -> &'static Schema {
        let Kind::Nested(schema) = self.field(name).kind else { panic!("'{name}' holds no message") };
        schema
    }

    pub fn messages(self, name: &str) -> impl Iterator<Item = MessageRef<'a>> + use<'a> {
        let schema = self.nested_schema(name);
        self.strings(name).map(move |bytes| MessageRef { schema, bytes })
    }

    pub fn message(self, name: &str) -> MessageRef<'a> {
        MessageRef { schema: self.nested_schema(name), bytes: self.string(name) }
    }

    /// A map from strings to messages, in the order of its keys.
    pub fn entries(self, name: &str) -> Vec<(Name, MessageRef<'a>)> {
        let mut entries = Vec::from_iter(self.messages(name).map(|entry| (entry.name("key"), entry.message("value"))));
        // Of two with one key, the later counts.
        entries.reverse();
        entries.sort_by_key(|&(key, _)| key);
        entries.dedup_by_key(|&mut (key, _)| key);
        entries
    }

    /// The value of a key in a map from strings to messages.
    pub fn entry(self, name: &str, key: &str) -> Option<MessageRef<'a>> {
        let found = self.messages(name).filter(|entry| entry.string("key") == key.as_bytes()).last();
        found.map(|entry| entry.message("value"))
    }

    /// A copy that can be added to and printed. It has the fields that the schema knows and does not ignore.
    pub fn to_message(self) -> Message {
        let mut message = self.schema.message();
        for (field, payload) in self.records().filter_map(|(number, payload)| Some((self.numbered(number)?, payload))) {
            match (field.kind, payload) {
                (Kind::Ignored, _) => {}
                (Kind::Bytes, Payload::Bytes(bytes)) => message.push(field, bytes.to_vec().into()),
                (Kind::Nested(schema), Payload::Bytes(bytes)) => {
                    message.push(field, MessageRef { schema, bytes }.to_message().into())
                }
                (kind, _) => {
                    let value = |bits| match kind {
                        Kind::Float => Value::Float(f32::from_bits(bits as u32)),
                        Kind::Double => Value::Double(f64::from_bits(bits)),
                        _ => Value::Int(integer(kind, bits)),
                    };
                    numbers(kind, payload).for_each(|bits| message.push(field, value(bits)));
                }
            }
        }
        message
    }
}
