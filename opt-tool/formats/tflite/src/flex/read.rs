//! From a FlexBuffer to an attribute.

use flexbuffers::{BitWidth, FlexBufferType, Reader};
use relit_ir::{Attr, Name, NamedAttr};

use crate::Fallible;

const DEEPEST: usize = 64;
/// Parts may be shared, so a FlexBuffer can seem this many times larger than it is.
const MOST_SHARING: usize = 64;
/// The bytes of the widest slot.
const WIDEST: usize = 8;

/// The dictionary that a FlexBuffer holds. No bytes are an empty one.
pub fn decode(bytes: &[u8]) -> Fallible<Attr> {
    if bytes.is_empty() {
        return Ok(Attr::dictionary([]));
    }
    let mut decoder = Decoder { longest: bytes.len(), budget: MOST_SHARING * bytes.len() };
    let root = padded(bytes).and_then(|padded| decoder.value(Reader::get_root(&padded[..]).ok()?, 0));
    root.filter(|root| root.as_dictionary().is_some())
        .ok_or_else(|| "its attributes are corrupt, or of a kind that opt-tool does not read".into())
}

/// The same map, with zeros before its root. `Reader` panics at a key or boolean past the end of its buffer, and with
/// these no list of up to `bytes.len()` members reaches that far.
fn padded(bytes: &[u8]) -> Option<Vec<u8>> {
    let (rest, &[tag, width]) = bytes.split_last_chunk()?;
    let (values, slot) = rest.split_at(rest.len().checked_sub(width.into())?);
    let offset = slot.iter().rfold(0u64, |offset, &byte| offset << 8 | u64::from(byte));
    let mut padded = values.to_vec();
    padded.resize((WIDEST + 1) * (bytes.len() + WIDEST), 0);
    padded.extend(offset.checked_add((padded.len() - values.len()) as u64)?.to_le_bytes());
    padded.extend([tag, WIDEST as u8]);
    Some(padded)
}

struct Decoder {
    /// The most members that a list or string can have.
    longest: usize,
    /// How many more values and characters may be read.
    budget: usize,
}

impl Decoder {
    fn spend(&mut self, count: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(count).filter(|_| count <= self.longest)?;
        Some(())
    }

    fn key(&mut self, reader: Reader<&[u8]>) -> Option<Name> {
        let key = reader.get_key().ok()?;
        self.spend(key.len()).map(|()| key.into())
    }

    fn value(&mut self, reader: Reader<&[u8]>, depth: usize) -> Option<Attr> {
        self.spend(reader.length()).filter(|()| depth < DEEPEST)?;
        Some(match reader.flexbuffer_type() {
            FlexBufferType::Bool => Attr::bool(reader.get_bool().ok()?),
            FlexBufferType::Int => Attr::i64(reader.get_i64().ok()?),
            FlexBufferType::UInt => Attr::i64(reader.get_u64().ok()?.try_into().ok()?),
            FlexBufferType::Float if reader.bitwidth() == BitWidth::W32 => Attr::f32(reader.get_f64().ok()?),
            FlexBufferType::Float => Attr::f64(reader.get_f64().ok()?),
            FlexBufferType::String => reader.get_str().ok()?.into(),
            FlexBufferType::Key => self.key(reader)?.into(),
            FlexBufferType::Map => {
                let (map, mut entries) = (reader.get_map().ok()?, Vec::<NamedAttr>::new());
                for index in 0..map.len() {
                    // An attribute cannot have an empty name.
                    let key = self.key(map.keys_vector().index(index).ok()?).filter(|key| !key.is_empty())?;
                    // Readers search the keys by halving, so they must be in order.
                    let key = Some(key).filter(|&key| entries.last().is_none_or(|last| last.name < key))?;
                    entries.push(NamedAttr::new(key, self.value(map.index(index).ok()?, depth + 1)?));
                }
                Attr::dictionary(entries)
            }
            _ => {
                let list = reader.get_vector().ok()?;
                let members = (0..list.len()).map(|index| self.value(list.index(index).ok()?, depth + 1));
                Attr::array(members.collect::<Option<Vec<_>>>()?)
            }
        })
    }
}

/// The node in the options of a Flex operator, which are a list of two strings. `Reader` takes strings to be UTF-8.
pub fn flex_node(bytes: &[u8]) -> Option<&[u8]> {
    let number = |at: usize, width: usize| {
        let slot = bytes.get(at..at.checked_add(width)?).filter(|_| width <= WIDEST)?;
        Some(slot.iter().rfold(0usize, |number, &byte| number << 8 | usize::from(byte)))
    };
    let follow = |at: usize, width: usize| at.checked_sub(number(at, width)?);
    let (rest, &[tag, root_width]) = bytes.split_last_chunk()?;
    let (list, width) = (follow(rest.len().checked_sub(root_width.into())?, root_width.into())?, 1 << (tag & 3));
    let (start, length_width) = (follow(list + width, width)?, 1 << (bytes.get(list + 2 * width + 1)? & 3));
    bytes.get(start..start.checked_add(number(start.checked_sub(length_width)?, length_width)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flex::{Lists, encode};

    fn sample() -> Attr {
        let inner = Attr::dictionary([NamedAttr::new("on", true), NamedAttr::new("text", "a".repeat(300))]);
        Attr::dictionary([
            NamedAttr::new("floats", Attr::f32_list(&[0.5, -2.0])),
            NamedAttr::new("inner", inner),
            NamedAttr::new("ints", Attr::i64_list(&[1, -70_000, 3])),
            NamedAttr::new("mixed", Attr::array([Attr::bool(false), Attr::i64(1 << 40), "b".into()])),
        ])
    }

    #[test]
    fn what_is_written_is_read() {
        for lists in [Lists::Typed, Lists::Untyped] {
            assert_eq!(decode(&encode(sample(), lists).unwrap()), Ok(sample()));
        }
    }

    #[test]
    fn changed_bytes_cause_no_panic() {
        let (valid, mut random) = (encode(sample(), Lists::Typed).unwrap(), fastrand::Rng::with_seed(1));
        let refused = (0..20_000).filter(|_| {
            let mut bytes = valid.clone();
            for _ in 0..random.usize(1..5) {
                let at = random.usize(..bytes.len());
                bytes[at] = random.u8(..);
            }
            decode(&bytes).is_err()
        });
        assert!((1..20_000).contains(&refused.count()));
    }

    #[test]
    fn a_map_that_holds_itself_is_refused() {
        assert!(decode(&[b'k', 0, 1, 3, 1, 1, 1, 7, 4, 2, 36, 1]).is_ok());
        assert!(decode(&[b'k', 0, 1, 3, 1, 1, 1, 0, 36, 2, 36, 1]).is_err());
    }
}
