//! From tables to bytes.

use std::borrow::Cow;

use flatbuffers::{FlatBufferBuilder, Push, PushAlignment, UnionWIPOffset, WIPOffset, field_index_to_field_offset};

use super::schema::{Field, Kind};
use super::{Item, Table};
use crate::{DATA_ALIGNMENT, Fallible};

/// The offsets in a FlatBuffer have 31 bits.
const LARGEST: usize = i32::MAX as usize;

/// Lists of at least this many bytes are not copied into the builder.
const SMALLEST_IN_TAIL: usize = 1 << 12;

type Offset = WIPOffset<UnionWIPOffset>;

/// Takes no room, but makes the builder align what it holds so far, and the whole, for a tensor's data.
struct Alignment;

impl Push for Alignment {
    type Output = ();

    unsafe fn push(&self, _: &mut [u8], _: usize) {}

    fn alignment() -> PushAlignment {
        PushAlignment::new(DATA_ALIGNMENT)
    }
}

impl Table<'_> {
    /// Whether one FlatBuffer can hold the table and `more` bytes.
    pub fn fits_with(&self, more: usize) -> bool {
        self.size() + more < LARGEST
    }
}

/// The large lists of bytes. Offsets point forward, so they can follow all that the builder holds.
#[derive(Default)]
struct Tail<'a> {
    pieces: Vec<Cow<'a, [u8]>>,
    size: usize,
}

impl<'a> Tail<'a> {
    /// Returns where the list starts in the tail.
    fn add(&mut self, bytes: Cow<'a, [u8]>) -> usize {
        let start = (self.size + 4).next_multiple_of(DATA_ALIGNMENT) - 4;
        let header = [&vec![0; start - self.size][..], &(bytes.len() as u32).to_le_bytes()].concat();
        self.size = start + 4 + bytes.len();
        self.pieces.extend([header.into(), bytes]);
        start
    }
}

/// The FlatBuffer, in pieces to write one after another.
pub fn write<'a>(mut root: Table<'a>, identifier: Option<&str>) -> Fallible<Vec<Cow<'a, [u8]>>> {
    if !root.fits_with(0) {
        return Err("the model's tables take more than 2 GB".into());
    }
    let (mut builder, mut tail) = (FlatBufferBuilder::new(), Tail::default());
    builder.push(Alignment);
    let root = table(&mut builder, &mut tail, &mut root)?;
    builder.finish(root, identifier);
    let (mut bytes, start) = builder.collapse();
    bytes.drain(..start);
    tail.pieces.insert(0, bytes.into());
    Ok(tail.pieces)
}

fn check_range(field: &Field, value: i64) -> Fallible<()> {
    let Kind::Int { size: size @ ..8, is_signed } = field.kind else { return Ok(()) };
    let least = if is_signed { -(1 << (8 * size - 1)) } else { 0 };
    match (least..least + (1 << (8 * size))).contains(&value) {
        true => Ok(()),
        false => Err(format!("{value} is out of the range of the field '{}'", field.name)),
    }
}

fn tag(field: &Field, member: &Table) -> u8 {
    field.value_of(member.def.name).expect("the union has the table") as u8
}

/// Writes what a field points to, unless it is a number or belongs in the tail.
fn child<'a>(
    builder: &mut FlatBufferBuilder,
    tail: &mut Tail<'a>,
    field: &Field,
    item: &mut Item<'a>,
) -> Fallible<Option<Offset>> {
    Ok(Some(match item {
        Item::Int(value) => return check_range(field, *value).map(|()| None),
        Item::Float(_) => return Ok(None),
        Item::Bytes(bytes) if is_for_tail(field, bytes) => return Ok(None),
        Item::Bytes(bytes) => {
            if field.kind == Kind::Bytes {
                // The builder works from the back, and ends the bytes with a zero.
                builder.push(Alignment);
                for _ in bytes.len() + 1..(bytes.len() + 1).next_multiple_of(DATA_ALIGNMENT) {
                    builder.push(0u8);
                }
            }
            builder.create_byte_string(bytes).as_union_value()
        }
        Item::Ints(list) => {
            list.iter().try_for_each(|&value| check_range(field, value))?;
            let list = list.iter().copied();
            match field.kind {
                Kind::Int { size: 1, .. } => builder.create_vector_from_iter(list.map(|it| it as u8)).as_union_value(),
                Kind::Int { size: 2, .. } => builder.create_vector_from_iter(list.map(|it| it as u16)).as_union_value(),
                Kind::Int { size: 4, .. } => builder.create_vector_from_iter(list.map(|it| it as u32)).as_union_value(),
                _ => builder.create_vector_from_iter(list).as_union_value(),
            }
        }
        Item::Floats(list) => builder.create_vector(list).as_union_value(),
        Item::Table(member) => table(builder, tail, member)?,
        Item::Tables(members) => {
            let members =
                members.iter_mut().map(|member| table(builder, tail, member)).collect::<Fallible<Vec<_>>>()?;
            builder.create_vector(&members).as_union_value()
        }
    }))
}

fn is_for_tail(field: &Field, bytes: &[u8]) -> bool {
    field.kind == Kind::Bytes && bytes.len() >= SMALLEST_IN_TAIL
}

fn table<'a>(builder: &mut FlatBufferBuilder, tail: &mut Tail<'a>, table: &mut Table<'a>) -> Fallible<Offset> {
    let mut children = Vec::new();
    for (field, item) in &mut table.items {
        if let (Kind::Union, Item::Tables(members)) = (field.kind, &*item) {
            let tags = builder.create_vector_from_iter(members.iter().map(|member| tag(field, member)));
            children.push((field.slot, tags.as_union_value()));
        }
        let slot = field.slot + u16::from(field.kind == Kind::Union);
        children.extend(child(builder, tail, field, item)?.map(|offset| (slot, offset)));
    }
    let start = builder.start_table();
    for (field, item) in &mut table.items {
        let slot = field_index_to_field_offset(field.slot);
        match (field.kind, item) {
            (Kind::Int { size: 1, .. }, Item::Int(value)) => builder.push_slot_always(slot, *value as u8),
            (Kind::Int { size: 2, .. }, Item::Int(value)) => builder.push_slot_always(slot, *value as u16),
            (Kind::Int { size: 4, .. }, Item::Int(value)) => builder.push_slot_always(slot, *value as u32),
            (_, Item::Int(value)) => builder.push_slot_always(slot, *value),
            (_, Item::Float(value)) => builder.push_slot_always(slot, *value),
            (Kind::Union, Item::Table(member)) => builder.push_slot_always(slot, tag(field, member)),
            (_, Item::Bytes(bytes)) if is_for_tail(field, bytes) => {
                let to_end = builder.unfinished_data().len().next_multiple_of(4) + 4;
                builder.push_slot_always(slot, (to_end + tail.add(std::mem::take(bytes))) as u32);
            }
            _ => {}
        }
    }
    for (slot, offset) in children {
        builder.push_slot_always(field_index_to_field_offset(slot), offset);
    }
    Ok(builder.end_table(start).as_union_value())
}
