//! From an attribute to a FlexBuffer.
//!
//! The `flexbuffers` crate cannot write what the runtime's kernels read. It picks the kind of each list itself, and gives
//! two to four numbers a kind that they take for an empty list. And its strings are UTF-8, which the `NodeDef` of a flex
//! op is not.

use relit_ir::{Attr, AttrKind, NamedAttr};

use crate::{Fallible, tensors};

const INT: u8 = 1;
const UINT: u8 = 2;
const FLOAT: u8 = 3;
const KEY: u8 = 4;
const STRING: u8 = 5;
const MAP: u8 = 9;
const VECTOR: u8 = 10;
/// Typed lists follow, for the kinds from [`INT`] to [`STRING`].
const TYPED_VECTORS: u8 = VECTOR;
const KEY_VECTOR: u8 = TYPED_VECTORS + KEY;
const BOOL: u8 = 26;

/// How to write a list of integers, floats or strings. A reader that expects one kind takes the other for empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    /// With one kind for all members, as custom ops have them.
    Typed,
    /// With a kind for each.
    Untyped,
}

/// A value as its container holds it.
#[derive(Clone, Copy)]
struct Slot {
    kind: u8,
    /// The least bytes that a number needs, or the width of the members of what is pointed to.
    width: usize,
    /// A number's bits, or a position.
    payload: u64,
}

fn width_of(value: u64) -> usize {
    [1, 2, 4].into_iter().find(|width| value >> (8 * width) == 0).unwrap_or(8)
}

impl Slot {
    fn count(count: usize) -> Slot {
        Slot { kind: UINT, width: width_of(count as u64), payload: count as u64 }
    }

    fn int(value: i64) -> Slot {
        Slot { kind: INT, width: width_of(((value ^ (value >> 63)) as u64) << 1), payload: value as u64 }
    }

    fn is_number(self) -> bool {
        matches!(self.kind, INT | UINT | FLOAT | BOOL)
    }

    fn tag(self, container_width: usize) -> u8 {
        self.kind << 2 | (if self.is_number() { container_width } else { self.width }).ilog2() as u8
    }
}

pub fn encode(attr: Attr, lists: Lists) -> Fallible<Vec<u8>> {
    let mut out = Vec::new();
    let root = add(&mut out, attr, lists)?;
    Ok(finish(out, root))
}

/// The options of a custom operator. Their order shows in the bytes, but means nothing to a reader.
pub fn custom_options(entries: &[NamedAttr]) -> Fallible<Vec<u8>> {
    let mut out = Vec::new();
    let root = add_map(&mut out, entries, Lists::Typed)?;
    Ok(finish(out, root))
}

fn finish(mut out: Vec<u8>, root: Slot) -> Vec<u8> {
    let width = add_slots(&mut out, &[root]);
    out.extend([root.tag(width), width as u8]);
    out
}

/// Writes slots at the least width that holds them all, and returns that.
fn add_slots(out: &mut Vec<u8>, slots: &[Slot]) -> usize {
    let fits = |width: &usize| {
        let places = (out.len().next_multiple_of(*width) as u64..).step_by(*width);
        let needs = |(slot, at): (&Slot, u64)| if slot.is_number() { slot.width } else { width_of(at - slot.payload) };
        slots.iter().zip(places).map(needs).all(|needed| needed <= *width)
    };
    let width = [1, 2, 4].into_iter().find(fits).unwrap_or(8);
    out.resize(out.len().next_multiple_of(width), 0);
    for slot in slots {
        let bits = match slot.kind {
            FLOAT if width == 4 => (f64::from_bits(slot.payload) as f32).to_bits().into(),
            _ if slot.is_number() => slot.payload,
            _ => out.len() as u64 - slot.payload,
        };
        out.extend(&bits.to_le_bytes()[..width]);
    }
    width
}

fn add_container(out: &mut Vec<u8>, kind: u8, header: &[Slot], members: &[Slot]) -> Slot {
    let width = add_slots(out, &[header, &[Slot::count(members.len())], members].concat());
    let payload = (out.len() - width * members.len()) as u64;
    out.extend(members.iter().filter(|_| matches!(kind, MAP | VECTOR)).map(|member| member.tag(width)));
    Slot { kind, width, payload }
}

fn add_text(out: &mut Vec<u8>, kind: u8, text: &[u8]) -> Slot {
    let width = if kind == STRING { add_slots(out, &[Slot::count(text.len())]) } else { 1 };
    let payload = out.len() as u64;
    out.extend(text.iter().chain(&[0]));
    Slot { kind, width, payload }
}

fn add(out: &mut Vec<u8>, attr: Attr, lists: Lists) -> Fallible<Slot> {
    Ok(match (attr.kind(), attr.as_i64()) {
        (_, Some(value)) if attr.is_int(1) => Slot { kind: BOOL, ..Slot::int(value) },
        (_, Some(value)) => Slot::int(value),
        (AttrKind::Float(float), _) => {
            let value = float.to_f64();
            Slot { kind: FLOAT, width: if f64::from(value as f32) == value { 4 } else { 8 }, payload: value.to_bits() }
        }
        (AttrKind::Type(ty), _) => Slot::int(tensors::type_code(*ty)?),
        (AttrKind::String(text, _), _) => add_text(out, STRING, text.as_bytes()),
        (AttrKind::Array(members), _) => {
            let members = members.iter().map(|&member| add(out, member, lists)).collect::<Fallible<Vec<_>>>()?;
            let is_shared = |&kind: &u8| lists == Lists::Typed && members.iter().all(|member| member.kind == kind);
            let shared = [INT, FLOAT, STRING].into_iter().find(is_shared).filter(|_| !members.is_empty());
            add_container(out, shared.map_or(VECTOR, |kind| TYPED_VECTORS + kind), &[], &members)
        }
        (AttrKind::Dictionary(entries), _) => add_map(out, entries, lists)?,
        _ => return Err(format!("a model file cannot hold the attribute {attr}")),
    })
}

fn add_map(out: &mut Vec<u8>, entries: &[NamedAttr], lists: Lists) -> Fallible<Slot> {
    let mut slots = Vec::new();
    for entry in entries {
        if entry.name.as_bytes().contains(&0) {
            return Err("a model file cannot hold an attribute whose name has a zero byte".into());
        }
        slots.push((entry.name, add_text(out, KEY, entry.name.as_bytes()), add(out, entry.value, lists)?));
    }
    slots.sort_by_key(|(name, ..)| *name);
    let (keys, values): (Vec<Slot>, Vec<Slot>) = slots.into_iter().map(|(_, key, value)| (key, value)).unzip();
    let keys = add_container(out, KEY_VECTOR, &[], &keys);
    Ok(add_container(out, MAP, &[keys, Slot::count(keys.width)], &values))
}
