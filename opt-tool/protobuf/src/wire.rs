//! The records of the binary form, and the check that they fit a schema.

use prost::encoding::{WireType, decode_key, decode_varint};

use crate::binary::scalar_wire_type;
use crate::{Field, Kind, MAX_DEPTH, Presence, Schema};

#[derive(Clone, Copy)]
pub enum Payload<'a> {
    /// The bits of a number.
    Number(WireType, u64),
    Bytes(&'a [u8]),
    /// The part that there is of longer bytes.
    Truncated(&'a [u8]),
}

pub fn number(wire_type: WireType, rest: &mut &[u8]) -> Option<u64> {
    match wire_type {
        WireType::Varint => decode_varint(rest).ok(),
        WireType::ThirtyTwoBit => Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?).into()),
        WireType::SixtyFourBit => Some(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?)),
        _ => None,
    }
}

/// Takes one field's number and payload from `rest`.
pub fn record<'a>(rest: &mut &'a [u8]) -> Option<(u32, Payload<'a>)> {
    let (field, wire_type) = decode_key(rest).ok()?;
    if wire_type != WireType::LengthDelimited {
        return Some((field, Payload::Number(wire_type, number(wire_type, rest)?)));
    }
    let length = usize::try_from(decode_varint(rest).ok()?).ok()?;
    Some((field, rest.split_off(..length).map_or_else(|| Payload::Truncated(std::mem::take(rest)), Payload::Bytes)))
}

/// What is wrong with some bytes, and the messages around the place that have names, innermost first.
pub struct Flaw {
    pub what: String,
    pub within: Vec<String>,
}

fn flaw(what: impl Into<String>) -> Flaw {
    Flaw { what: what.into(), within: Vec::new() }
}

const TRUNCATED: &str = "the data ends too soon";

/// Fields that the schema lacks are allowed, as a later writer may add some.
pub fn check(schema: &Schema, mut rest: &[u8], depth: usize) -> Result<(), Flaw> {
    if depth > MAX_DEPTH {
        return Err(flaw(format!("messages nest more than {MAX_DEPTH} deep")));
    }
    let mut seen = 0u64;
    while !rest.is_empty() {
        let (number, payload) = record(&mut rest).ok_or_else(|| flaw("the data is damaged or ends too soon"))?;
        let Some(index) = schema.0.iter().position(|field| field.number == number) else {
            if matches!(payload, Payload::Truncated(_)) {
                return Err(flaw(TRUNCATED));
            }
            continue;
        };
        let (field, bit) = (&schema.0[index], 1 << (index % 64));
        // Protobuf would merge the two, which no writer relies on.
        if matches!(field.kind, Kind::Nested(_)) && field.presence != Presence::Repeated && seen & bit != 0 {
            return Err(flaw(format!("'{}' is given twice", field.name)));
        }
        seen |= bit;
        check_payload(field, payload, depth)?;
    }
    Ok(())
}

fn check_payload(field: &Field, payload: Payload, depth: usize) -> Result<(), Flaw> {
    let fits = match (field.kind, payload) {
        (Kind::Nested(schema), Payload::Bytes(bytes) | Payload::Truncated(bytes)) => {
            let mut verdict = check(schema, bytes, depth + 1);
            if matches!(payload, Payload::Truncated(_)) {
                verdict = Err(Flaw { what: TRUNCATED.into(), ..verdict.err().unwrap_or(flaw("")) });
            }
            if let Err(flaw) = &mut verdict {
                flaw.within.extend(name_of(schema, bytes).map(|name| format!("{} '{name}'", field.name)));
            }
            return verdict;
        }
        (_, Payload::Truncated(_)) => return Err(flaw(TRUNCATED)),
        (Kind::Ignored, _) | (Kind::Bytes, Payload::Bytes(_)) => true,
        (kind, Payload::Number(wire_type, _)) => wire_type == scalar_wire_type(kind),
        (kind, Payload::Bytes(mut packed)) => {
            while !packed.is_empty() {
                number(scalar_wire_type(kind), &mut packed).ok_or_else(|| flaw(TRUNCATED))?;
            }
            field.presence == Presence::Repeated
        }
    };
    if fits { Ok(()) } else { Err(flaw(format!("'{}' holds data of another kind", field.name))) }
}

/// What a message calls itself, if it starts with that.
fn name_of(schema: &Schema, mut bytes: &[u8]) -> Option<String> {
    let (number, Payload::Bytes(name)) = record(&mut bytes)? else { return None };
    let is_name = schema.0.iter().any(|field| field.number == number && matches!(field.name, "name" | "key"));
    is_name.then(|| name.escape_ascii().take(200).map(char::from).collect())
}
