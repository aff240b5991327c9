//! The tables that ops refer to. An attribute or type is decoded when it is first needed.

use std::fmt;

use relit_ir::def::Registry;
use relit_ir::validity::LARGEST_TREE;
use relit_ir::{Entity, Ir, MAX_NESTING, Map, Name, OpDef, Resource};
use relit_syntax::{ParseOptions, Parser, Source};

use super::Sections;
use crate::Fallible;
use crate::bytes::Cursor;
use crate::entries::{self, Decoder};
use crate::layout::{Section, since};

/// Locations count as attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Attr,
    Type,
}

impl Kind {
    pub fn of(entity: Entity) -> Kind {
        if matches!(entity, Entity::Type(_)) { Kind::Type } else { Kind::Attr }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Kind::Type { "type" } else { "attribute" })
    }
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    dialect: Name,
    data: Cursor<'a>,
    is_text: bool,
}

#[derive(Clone, Copy)]
pub struct OpName {
    pub def: &'static OpDef,
    /// Whether the writer had a definition of it.
    pub was_registered: bool,
}

pub struct Tables<'a> {
    pub version: u64,
    pub strings: Vec<Name>,
    pub dialects: Vec<Name>,
    pub op_names: Vec<OpName>,
    pub properties: Vec<Cursor<'a>>,
    pub resources: Vec<Resource>,
    pub resources_by_name: Map<Name, Resource>,
    /// Attributes, and types.
    entries: [Vec<Entry<'a>>; 2],
    decoded: [Vec<Option<Entity>>; 2],
    depth: usize,
    /// For the parser of entries that are text, which makes no ops.
    scratch: Ir,
    options: ParseOptions,
}

impl<'a> Tables<'a> {
    pub fn read(sections: &Sections<'a>, scratch: Ir, options: ParseOptions) -> Fallible<Tables<'a>> {
        let mut tables = Tables {
            version: sections.version,
            strings: strings(sections.get(Section::Strings)?)?,
            dialects: Vec::new(),
            op_names: Vec::new(),
            properties: Vec::new(),
            resources: Vec::new(),
            resources_by_name: Map::new(),
            entries: Default::default(),
            decoded: Default::default(),
            depth: 0,
            scratch,
            options,
        };
        tables.read_op_names(sections.get(Section::Dialects)?)?;
        tables.find_entries(sections.get(Section::EntrySizes)?, sections.get(Section::Entries)?)?;
        if let Some(mut from) = sections.optional(Section::Properties).filter(|from| !from.is_empty()) {
            tables.properties = (0..from.count()?).map(|_| from.sized()).collect::<Fallible<_>>()?;
            from.finish("the table of properties")?;
        }
        Ok(tables)
    }

    pub fn registry(&self) -> Registry {
        self.scratch.registry()
    }

    fn read_op_names(&mut self, mut from: Cursor) -> Fallible<()> {
        let version = self.version;
        let flagged =
            |from: &mut Cursor, since| if version >= since { from.flagged() } else { Ok((from.number()?, false)) };
        for _ in 0..from.count()? {
            let (name, has_version) = flagged(&mut from, since::DIALECT_VERSIONS)?;
            let name = *from.look_up(&self.strings, name, "string")?;
            let is_known = self.registry().dialect(&name).is_some();
            if !is_known && !self.options.allow_unregistered_dialects {
                return Err(format!(
                    "dialect '{name}' is unknown. If this is intended, use --allow-unregistered-dialect"
                ));
            }
            // Ops that are kept as they are need no upgrade, and none of our dialects has versions of this kind.
            if has_version && (from.section().is_err() || is_known) {
                return Err(
                    from.problem(format_args!("dialect '{name}' states a version of its own, which is unknown"))
                );
            }
            self.dialects.push(name);
        }
        if version >= since::OPTIONAL_LOCATIONS {
            self.op_names.reserve(from.count()?);
        }
        while !from.is_empty() {
            let dialect = from.member(&self.dialects, "dialect")?;
            for _ in 0..from.count()? {
                let (name, was_registered) = flagged(&mut from, since::PROPERTIES)?;
                let name = from.look_up(&self.strings, name, "string")?;
                let def = self.registry().op(&if name.is_empty() {
                    dialect.to_string()
                } else {
                    format!("{dialect}.{name}")
                });
                let gap = self.registry().gap(def.name).filter(|_| !self.options.allow_unregistered_dialects);
                def.refusal().or(gap).map_or(Ok(()), Err)?;
                self.op_names.push(OpName { def, was_registered });
            }
        }
        Ok(())
    }

    fn find_entries(&mut self, mut sizes: Cursor, mut data: Cursor<'a>) -> Fallible<()> {
        for (kind, count) in [sizes.count()?, sizes.count()?].into_iter().enumerate() {
            self.entries[kind].reserve(count);
            while self.entries[kind].len() < count {
                let dialect = sizes.member(&self.dialects, "dialect")?;
                for _ in 0..sizes.count()? {
                    let (size, is_encoded) = sizes.flagged()?;
                    self.entries[kind].push(Entry {
                        dialect,
                        data: data.part(data.plausible(size)?)?,
                        is_text: !is_encoded,
                    });
                }
            }
            self.decoded[kind] = vec![None; count];
        }
        sizes.finish("the sizes of attributes and types")
    }

    /// The attribute or type whose number was just read at `place`.
    #[inline]
    pub fn entry(&mut self, kind: Kind, number: u64, place: &Cursor) -> Fallible<Entity> {
        match place.look_up(&self.decoded[kind as usize], number, "attribute or type")? {
            Some(known) => Ok(*known),
            None => self.decode(kind, number as usize),
        }
    }

    fn decode(&mut self, kind: Kind, number: usize) -> Fallible<Entity> {
        let Entry { dialect, mut data, is_text } = self.entries[kind as usize][number];
        let start = data;
        let too_deep = || {
            start.problem(format_args!(
                "an attribute or type holds itself, or nests deeper than the limit of {MAX_NESTING}"
            ))
        };
        self.depth += 1;
        let entity = if self.depth > MAX_NESTING {
            return Err(too_deep());
        } else if is_text {
            self.parse(kind, data.until_nul()?).map_err(|problem| start.problem(problem))?
        } else {
            let mut decoder = Decoder { cursor: data, tables: self };
            let entity = entries::decode(dialect, kind, &mut decoder)?;
            data = decoder.cursor;
            entity
        };
        self.depth -= 1;
        data.finish("an attribute or type")?;
        if entity.depth() > MAX_NESTING {
            return Err(too_deep());
        }
        if entity.size() > LARGEST_TREE {
            return Err(start
                .problem(format_args!("an attribute or type expands to more than the limit of {LARGEST_TREE} parts")));
        }
        self.decoded[kind as usize][number] = Some(entity);
        Ok(entity)
    }

    fn parse(&mut self, kind: Kind, text: &[u8]) -> Fallible<Entity> {
        let parser = Parser::new(&mut self.scratch, Source::new("", text), self.options);
        let parsed = match kind {
            Kind::Attr => parser.whole(&mut self.resources_by_name, Parser::attr).map(entries::entry_of),
            Kind::Type => parser.whole(&mut self.resources_by_name, Parser::ty).map(Entity::from),
        };
        parsed.map_err(|error| format!("{} in the text of an attribute or type", error.message))
    }
}

/// Their sizes come first, in reverse order. Each counts a NUL at its end.
fn strings(mut from: Cursor) -> Fallible<Vec<Name>> {
    let sizes: Vec<usize> = (0..from.count()?).map(|_| from.count()).collect::<Fallible<_>>()?;
    let strings = sizes.iter().rev().map(|&size| Ok(Name::new(&from.bytes(size)?[..size.saturating_sub(1)])));
    let strings = strings.collect::<Fallible<_>>()?;
    from.finish("the strings").map(|()| strings)
}
