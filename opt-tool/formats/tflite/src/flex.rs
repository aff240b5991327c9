//! FlexBuffers, in which custom ops keep their attributes: numbers, strings, arrays and dictionaries.

use relit_ir::{Attr, AttrKind, Name, NamedAttr};

use crate::{Fallible, tensors};

const INT: u8 = 1;
const UINT: u8 = 2;
const FLOAT: u8 = 3;
const KEY: u8 = 4;
const STRING: u8 = 5;
const MAP: u8 = 9;
const VECTOR: u8 = 10;
const INT_VECTOR: u8 = 11;
const KEY_VECTOR: u8 = 14;
const BOOL: u8 = 26;
const DEEPEST: usize = 64;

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

pub fn encode(attr: Attr) -> Fallible<Vec<u8>> {
    let mut out = Vec::new();
    let root = add(&mut out, attr)?;
    let width = add_slots(&mut out, &[root]);
    out.extend([root.tag(width), width as u8]);
    Ok(out)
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
    out.extend(members.iter().filter(|_| kind != KEY_VECTOR).map(|member| member.tag(width)));
    Slot { kind, width, payload }
}

fn add_text(out: &mut Vec<u8>, kind: u8, text: &[u8]) -> Slot {
    let width = if kind == STRING { add_slots(out, &[Slot::count(text.len())]) } else { 1 };
    let payload = out.len() as u64;
    out.extend(text.iter().chain(&[0]));
    Slot { kind, width, payload }
}

fn add(out: &mut Vec<u8>, attr: Attr) -> Fallible<Slot> {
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
            let members = members.iter().map(|&member| add(out, member)).collect::<Fallible<Vec<_>>>()?;
            add_container(out, VECTOR, &[], &members)
        }
        (AttrKind::Dictionary(entries), _) => {
            let (mut keys, mut values) = (Vec::new(), Vec::new());
            for entry in entries {
                keys.push(add_text(out, KEY, entry.name.as_bytes()));
                values.push(add(out, entry.value)?);
            }
            let keys = add_container(out, KEY_VECTOR, &[], &keys);
            add_container(out, MAP, &[keys, Slot::count(keys.width)], &values)
        }
        _ => return Err(format!("a model file cannot hold the attribute {attr}")),
    })
}

pub fn decode(bytes: &[u8]) -> Fallible<Attr> {
    let mut reader = Reader { bytes, budget: 64 * bytes.len() };
    let root = bytes
        .split_last_chunk()
        .and_then(|(rest, &[tag, width])| reader.value(rest.len().checked_sub(width.into())?, width.into(), tag, 0));
    root.ok_or_else(|| "its attributes are corrupt, or of a kind that opt-tool does not read".into())
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// Bytes left to read. Parts may be shared, so the size of the input is no bound by itself.
    budget: usize,
}

impl<'a> Reader<'a> {
    fn slice(&mut self, at: usize, size: usize) -> Option<&'a [u8]> {
        self.budget = self.budget.checked_sub(size)?;
        self.bytes.get(at..)?.get(..size)
    }

    fn word(&mut self, at: usize, width: usize) -> Option<u64> {
        let mut word = [0; 8];
        word.get_mut(..width).filter(|_| width > 0)?.copy_from_slice(self.slice(at, width)?);
        Some(u64::from_le_bytes(word))
    }

    fn follow(&mut self, at: usize, width: usize) -> Option<usize> {
        at.checked_sub(self.word(at, width)? as usize)
    }

    fn value(&mut self, at: usize, width: usize, tag: u8, depth: usize) -> Option<Attr> {
        let (kind, word) = (tag >> 2, self.word(at, width).filter(|_| depth < DEEPEST)?);
        match (kind, width) {
            (INT, _) => return Some(Attr::i64((word << (64 - 8 * width)) as i64 >> (64 - 8 * width))),
            (UINT, _) => return Some(Attr::i64(word.try_into().ok()?)),
            (BOOL, _) => return Some(Attr::bool(word != 0)),
            (FLOAT, 4) => return Some(Attr::f32(f32::from_bits(word as u32).into())),
            (FLOAT, 8) => return Some(Attr::f64(f64::from_bits(word))),
            _ => {}
        }
        let (start, width) = (self.follow(at, width)?, 1usize << (tag & 3));
        let count = self.word(start.checked_sub(width)?, width)? as usize;
        let tags = match kind {
            STRING => return Some(Name::new(self.slice(start, count)?).into()),
            MAP | VECTOR => self.slice(start.checked_add(count.checked_mul(width)?)?, count)?.to_vec(),
            INT_VECTOR..KEY_VECTOR => vec![(kind - INT_VECTOR + INT) << 2; self.slice(start, count)?.len()],
            _ => return None,
        };
        let members = tags.iter().enumerate().map(|(at, &tag)| self.value(start + at * width, width, tag, depth + 1));
        let members: Vec<_> = members.collect::<Option<_>>()?;
        if kind != MAP {
            return Some(Attr::array(members));
        }
        let keys = self.follow(start.checked_sub(3 * width)?, width)?;
        let key_width = self.word(start - 2 * width, width)? as usize;
        let mut entries: Vec<NamedAttr> = Vec::new();
        for (index, member) in members.into_iter().enumerate() {
            let key = self.follow(keys + index * key_width, key_width)?;
            let length = self.bytes[key..].iter().position(|&byte| byte == 0)?;
            let name = Name::new(self.slice(key, length)?);
            if entries.last().is_some_and(|last| last.name >= name) {
                return None;
            }
            entries.push(NamedAttr::new(name, member));
        }
        Some(Attr::dictionary(entries))
    }
}
