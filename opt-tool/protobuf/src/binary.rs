//! The binary form of a message.

use prost::encoding::{WireType, encode_key, encode_varint, encoded_len_varint, key_len};

use super::{Field, Kind, Message, Presence, Value};

/// What follows one key: a value, or all the numbers of a repeated field.
type Record<'a> = &'a [(&'static Field, Value)];

impl Message {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.encoded_len());
        self.encode(&mut out);
        out
    }

    /// The length of the binary form.
    pub fn encoded_len(&self) -> usize {
        let record_len = |record: Record| {
            let (field, payload) = (record[0].0, payload_len(record));
            let is_delimited = wire_type(field) == WireType::LengthDelimited;
            key_len(field.number) + if is_delimited { encoded_len_varint(payload as u64) } else { 0 } + payload
        };
        self.records().map(record_len).sum()
    }

    fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.fields.chunk_by(|(a, _), (b, _)| a.number == b.number && is_packed(a))
    }

    fn encode(&self, out: &mut Vec<u8>) {
        for record in self.records() {
            let (number, wire_type) = (record[0].0.number, wire_type(record[0].0));
            encode_key(number, wire_type, out);
            if wire_type == WireType::LengthDelimited {
                encode_varint(payload_len(record) as u64, out);
            }
            for (field, value) in record {
                match value {
                    Value::Int(value) if let Some(size) = fixed_size(field) => out.extend(&value.to_le_bytes()[..size]),
                    Value::Int(value) => encode_varint(*value as u64, out),
                    Value::Float(value) => out.extend(value.to_le_bytes()),
                    Value::Double(value) => out.extend(value.to_le_bytes()),
                    Value::Bytes(bytes) => out.extend_from_slice(bytes),
                    Value::Message(message) => message.encode(out),
                }
            }
        }
    }
}

fn is_packed(field: &Field) -> bool {
    field.presence == Presence::Repeated && !matches!(field.kind, Kind::Bytes | Kind::Nested(_))
}

fn wire_type(field: &Field) -> WireType {
    if is_packed(field) { WireType::LengthDelimited } else { scalar_wire_type(field.kind) }
}

fn fixed_size(field: &Field) -> Option<usize> {
    match field.kind {
        Kind::Fixed32 => Some(4),
        Kind::Fixed64 => Some(8),
        _ => None,
    }
}

/// That of one value.
pub fn scalar_wire_type(kind: Kind) -> WireType {
    match kind {
        Kind::Bytes | Kind::Nested(_) | Kind::Ignored => WireType::LengthDelimited,
        Kind::Float | Kind::Fixed32 => WireType::ThirtyTwoBit,
        Kind::Double | Kind::Fixed64 => WireType::SixtyFourBit,
        Kind::Signed | Kind::Unsigned | Kind::Signed32 | Kind::Unsigned32 | Kind::Bool | Kind::Enum(_) => {
            WireType::Varint
        }
    }
}

fn payload_len(record: Record) -> usize {
    let value_len = |value: &Value| match value {
        Value::Int(value) => fixed_size(record[0].0).unwrap_or(encoded_len_varint(*value as u64)),
        Value::Float(_) => 4,
        Value::Double(_) => 8,
        Value::Bytes(bytes) => bytes.len(),
        Value::Message(message) => message.encoded_len(),
    };
    record.iter().map(|(_, value)| value_len(value)).sum()
}
