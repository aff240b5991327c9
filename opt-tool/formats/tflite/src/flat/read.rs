//! From bytes to tables. Every access goes through the FlatBuffers verifier, which also bounds the total work.

use flatbuffers::{InvalidFlatbuffer, Verifier, VerifierOptions, field_index_to_field_offset};

use super::schema::{Field, Kind, TableDef};
use super::{Item, Table};
use crate::Fallible;

/// Parts of a file may be shared, so it can seem this many times larger than it is.
const MOST_SHARING: usize = 16;
/// How many slots past a table's last to search for the fields of a later schema.
const LATER_SLOTS: u16 = 8;

/// The table of the kind `root`, and where the last of its parts ends.
pub fn read<'a>(bytes: &'a [u8], root: &str) -> Fallible<(Table<'a>, usize)> {
    let options = VerifierOptions {
        max_tables: bytes.len(),
        max_apparent_size: bytes.len().saturating_mul(MOST_SHARING),
        ..VerifierOptions::default()
    };
    let mut reader = Reader { bytes, verifier: Verifier::new(&options, bytes), end: 0 };
    Ok((reader.table(0, TableDef::named(root))?, reader.end))
}

struct Reader<'a, 'o> {
    bytes: &'a [u8],
    verifier: Verifier<'o, 'a>,
    end: usize,
}

fn corrupt(error: InvalidFlatbuffer) -> String {
    format!("the file is truncated or corrupt: {}", error.to_string().trim_end())
}

fn integer(bytes: &[u8], is_signed: bool) -> i64 {
    let mut word = [if is_signed && bytes[bytes.len() - 1] >= 0x80 { 0xff } else { 0 }; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    i64::from_le_bytes(word)
}

fn float(bytes: &[u8]) -> f32 {
    f32::from_bits(integer(bytes, false) as u32)
}

impl<'a> Reader<'a, '_> {
    fn slice(&mut self, at: usize, size: usize) -> Fallible<&'a [u8]> {
        self.verifier.range_in_buffer(at, size).map_err(corrupt)?;
        self.end = self.end.max(at + size);
        Ok(&self.bytes[at..at + size])
    }

    fn follow(&mut self, at: usize) -> Fallible<usize> {
        Ok(at.saturating_add(self.verifier.get_uoffset(at).map_err(corrupt)? as usize))
    }

    /// The start and the bytes of the list that `at` points to.
    fn list(&mut self, at: usize, member_size: usize) -> Fallible<(usize, &'a [u8])> {
        let start = self.follow(at)?;
        let count = self.verifier.get_uoffset(start).map_err(corrupt)? as usize;
        Ok((start + 4, self.slice(start + 4, count.saturating_mul(member_size))?))
    }

    /// The table that `at` points to. The schema has no cycles, so this recursion is shallow.
    fn table(&mut self, at: usize, def: &'static TableDef) -> Fallible<Table<'a>> {
        let start = self.follow(at)?;
        let slots = def.fields.last().map_or(0, |last| last.slot + 1 + u16::from(last.kind == Kind::Union));
        let mut visit = self.verifier.visit_table(start).map_err(corrupt)?;
        let places = (0..slots + LATER_SLOTS).map(|slot| visit.deref(field_index_to_field_offset(slot)));
        let places = places.collect::<Result<Vec<_>, _>>().map_err(corrupt)?;
        visit.finish();
        self.slice(start, 4)?;
        if places[slots.into()..].iter().any(Option::is_some) {
            return Err(format!("a {} table has a field that opt-tool does not know", def.name));
        }
        let mut items = Vec::new();
        for field in &def.fields {
            let slot = usize::from(field.slot);
            let item = match places[slot] {
                Some(tag) if field.kind == Kind::Union => self.union(field, tag, places[slot + 1])?,
                Some(at) => Some(self.item(field, at)?),
                None => None,
            };
            items.extend(item.map(|item| (field, item)));
        }
        Ok(Table { def, items })
    }

    fn union(&mut self, field: &Field, tag: usize, value: Option<usize>) -> Fallible<Option<Item<'a>>> {
        let Some(value) = value else { return Ok(None) };
        let def = |tag: u8| {
            let name = field.case(tag.into()).filter(|_| tag != 0);
            name.map(TableDef::named).ok_or_else(|| format!("{tag} is no known kind of {}", field.type_name))
        };
        if field.is_list {
            let (tags, (start, _)) = (self.list(tag, 1)?.1, self.list(value, 4)?);
            let members = tags.iter().enumerate().map(|(index, &tag)| self.table(start + 4 * index, def(tag)?));
            return Ok(Some(Item::Tables(members.collect::<Fallible<_>>()?)));
        }
        match self.slice(tag, 1)?[0] {
            0 => Ok(None),
            tag => Ok(Some(Item::Table(self.table(value, def(tag)?)?))),
        }
    }

    fn item(&mut self, field: &Field, at: usize) -> Fallible<Item<'a>> {
        Ok(match (field.kind, field.is_list) {
            (Kind::Int { size, is_signed }, false) => Item::Int(integer(self.slice(at, size)?, is_signed)),
            (Kind::Int { size, is_signed }, true) => {
                Item::Ints(self.list(at, size)?.1.chunks(size).map(|bytes| integer(bytes, is_signed)).collect())
            }
            (Kind::Float, false) => Item::Float(float(self.slice(at, 4)?)),
            (Kind::Float, true) => Item::Floats(self.list(at, 4)?.1.chunks(4).map(float).collect()),
            (Kind::Text | Kind::Bytes, _) => self.list(at, 1)?.1.into(),
            (Kind::Table | Kind::Union, false) => Item::Table(self.table(at, TableDef::named(field.type_name))?),
            (Kind::Table | Kind::Union, true) => {
                let ((start, offsets), def) = (self.list(at, 4)?, TableDef::named(field.type_name));
                let members = (start..start + offsets.len()).step_by(4).map(|at| self.table(at, def));
                Item::Tables(members.collect::<Fallible<_>>()?)
            }
        })
    }
}
