//! The numbers of all that ops refer to. What is used most gets the numbers that take one byte.

use std::cmp::Reverse;
use std::hash::Hash;

use relit_ir::text::Writer;
use relit_ir::{Attr, Entity, IdTable, Ir, Map, Op, OpDef, Region, Resource};

use crate::entries::{self, Encoder, Token};
use crate::layout::since;
use crate::properties;
use crate::read::Kind;

/// Distinct things, numbered in the order in which they came.
pub struct Table<T> {
    pub members: Vec<T>,
    pub numbers: Map<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { members: Vec::new(), numbers: Map::new() }
    }
}

impl<T: Clone + Eq + Hash> Table<T> {
    pub fn number(&mut self, member: T) -> usize {
        *self.numbers.entry(member).or_insert_with_key(|member| {
            self.members.push(member.clone());
            self.members.len() - 1
        })
    }
}

pub struct Entry<K, C> {
    pub key: K,
    pub dialect: usize,
    uses: u32,
    /// How many of its kind were met before it.
    arrival: u32,
    pub content: C,
}

pub enum Content {
    Encoded(Encoder),
    Text(String),
    /// Nearly every op has one of its own, so encoding them again costs less than keeping their tokens.
    Location,
}

#[derive(Default)]
pub struct Numbering {
    pub dialects: Table<&'static str>,
    pub op_names: Vec<Entry<&'static OpDef, ()>>,
    /// Attributes, and types.
    pub entries: [Vec<Entry<Entity, Content>>; 2],
    pub resources: Table<Resource>,
    pub op_numbers: Map<&'static OpDef, usize>,
    arrivals: Map<Entity, u32>,
    /// The arrival of each op's location, which saves a search of the largest table.
    op_locations: IdTable<u32>,
    /// The numbers of the entries, by arrival.
    numbers: [Vec<u32>; 2],
    pub values: IdTable<u32>,
    /// The place of each op in the file.
    pub positions: IdTable<u32>,
    /// For each op, whether its regions use a value from outside.
    pub captures: IdTable<bool>,
}

impl Numbering {
    pub fn new(ir: &Ir, root: Op, version: u64) -> Numbering {
        let (values, positions, captures) =
            (IdTable::for_values(ir), IdTable::with_len(ir.op_capacity()), IdTable::with_len(ir.op_capacity()));
        let (arrivals, op_locations) = (Map::with_capacity(ir.op_count()), IdTable::with_len(ir.op_capacity()));
        let mut numbering = Numbering { values, positions, captures, arrivals, op_locations, ..Numbering::default() };
        numbering.survey(ir, root);
        numbering.op(root, ir, version);
        let mut pending = Vec::from_iter(root.regions(ir).iter().map(|&region| (region, 0)));
        while let Some((region, first)) = pending.pop() {
            let end = numbering.region(region, first, ir, version);
            for op in region.ops(ir) {
                let first = if numbering.captures[op.id()] { end } else { 0 };
                pending.extend(op.regions(ir).iter().map(|&inner| (inner, first)));
            }
        }
        put_in_order(&mut numbering.op_names);
        numbering.op_numbers = numbering.op_names.iter().map(|entry| entry.key).zip(0..).collect();
        numbering.numbers = numbering.entries.each_mut().map(|entries| {
            put_in_order(entries);
            let mut numbers = vec![0; entries.len()];
            entries.iter().zip(0..).for_each(|(entry, number)| numbers[entry.arrival as usize] = number);
            numbers
        });
        numbering
    }

    pub fn of(&self, entity: impl Into<Entity>) -> usize {
        let entity = entity.into();
        self.numbers[Kind::of(entity) as usize][self.arrivals[&entity] as usize] as usize
    }

    pub fn location_of(&self, op: Op) -> usize {
        self.numbers[Kind::Attr as usize][self.op_locations[op.id()] as usize] as usize
    }

    /// Fills in `positions` and `captures`.
    fn survey(&mut self, ir: &Ir, root: Op) {
        for (op, position) in root.walk_preorder::<Op>(ir).into_iter().zip(0..) {
            self.positions[op.id()] = position;
            for home in op.operands(ir).iter().map(|operand| operand.region(ir)) {
                let inside_home = op.self_and_ancestors(ir).take_while(|inner| inner.parent_region(ir) != home);
                inside_home.filter_map(|inner| inner.parent(ir)).for_each(|holder| self.captures[holder.id()] = true);
            }
        }
    }

    /// Numbers the values of a region from `next`, and returns the number after the last.
    fn region(&mut self, region: Region, mut next: u32, ir: &Ir, version: u64) -> u32 {
        for block in region.blocks(ir) {
            for &arg in block.args(ir) {
                self.count(arg.location(ir).into());
                self.count(arg.ty(ir).into());
            }
            block.ops(ir).for_each(|op| self.op(op, ir, version));
            for value in block.args(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir))) {
                self.values[value.id()] = next;
                next += 1;
            }
        }
        next
    }

    fn op(&mut self, op: Op, ir: &Ir, version: u64) {
        let def = op.def(ir);
        let at = *self.op_numbers.entry(def).or_insert_with(|| {
            self.op_names.push(Entry {
                key: def,
                dialect: self.dialects.number(def.dialect_name()),
                uses: 0,
                arrival: self.op_names.len() as u32,
                content: (),
            });
            self.op_names.len() - 1
        });
        self.op_names[at].uses += 1;
        op.results(ir).iter().for_each(|result| _ = self.count(result.ty(ir).into()));
        dictionary(op, ir, version).into_iter().for_each(|attrs| _ = self.count(attrs.into()));
        if let Some(tokens) = (version >= since::PROPERTIES).then(|| properties::encode(op, ir, version)).flatten() {
            self.count_all(&tokens);
        }
        self.op_locations[op.id()] = self.count(op.location(ir).into());
    }

    /// Returns its arrival.
    fn count(&mut self, entity: Entity) -> u32 {
        let kind = Kind::of(entity) as usize;
        let next = self.entries[kind].len() as u32;
        let arrival = *self.arrivals.entry(entity).or_insert(next);
        if arrival < next {
            self.entries[kind][arrival as usize].uses += 1;
            return arrival;
        }
        let dialect = self.dialects.number(entries::dialect_of(entity));
        self.entries[kind].push(Entry { key: entity, dialect, uses: 1, arrival, content: Content::Location });
        self.entries[kind][arrival as usize].content = match entries::encode(entity) {
            Some(tokens) => {
                self.count_all(&tokens);
                if matches!(entity, Entity::Location(_)) { Content::Location } else { Content::Encoded(tokens) }
            }
            None => Content::Text(self.text(entity)),
        };
        arrival
    }

    fn count_all(&mut self, Encoder(tokens): &Encoder) {
        for token in tokens {
            match *token {
                Token::Entry(entity) | Token::Present(entity) => _ = self.count(entity),
                Token::Resource(resource) => self.add_resource(resource),
                _ => {}
            }
        }
    }

    fn add_resource(&mut self, resource: Resource) {
        self.dialects.number("builtin");
        self.resources.number(resource);
    }

    fn text(&mut self, entity: Entity) -> String {
        Writer::render(|writer| {
            match entity {
                Entity::Attr(attr) => writer.attr(attr),
                Entity::Type(ty) => writer.ty(ty),
                Entity::Location(location) => writer.location(location),
            }
            writer.resources().iter().for_each(|&resource| self.add_resource(resource));
        })
    }
}

/// The attributes of `op` that are stored with their names, if it has any.
pub fn dictionary(op: Op, ir: &Ir, version: u64) -> Option<Attr> {
    let attrs = if version >= since::PROPERTIES { op.discardable_attrs(ir).collect() } else { op.attrs(ir).to_vec() };
    (!attrs.is_empty()).then(|| Attr::dictionary(attrs))
}

/// Sorts by use. Then, among numbers of one length, keeps each dialect together, as the file names it for each run.
fn put_in_order<K, C>(entries: &mut [Entry<K, C>]) {
    entries.sort_by_key(|entry| Reverse(entry.uses));
    let (mut rest, mut last_dialect, mut size) = (entries, 0, 0);
    for length in 1.. {
        size = (1 << (7 * length)) - size;
        let Some(group) = rest.split_off_mut(..size.min(rest.len())).filter(|group| !group.is_empty()) else { break };
        group.sort_by_key(|entry| (entry.dialect != last_dialect, entry.dialect));
        last_dialect = group[group.len() - 1].dialect;
    }
}
