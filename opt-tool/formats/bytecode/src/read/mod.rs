//! Reading a file. Nothing in it is trusted: each count is checked against the bytes that are left.

mod ops;
mod resources;
mod tables;

use relit_ir::{Diagnostic, Ir, Location, Name};
use relit_syntax::{ParseOptions, ParsedFile, root_of};
pub use tables::{Kind, Tables};

use crate::Fallible;
use crate::bytes::Cursor;
use crate::layout::{MAGIC, NEWEST_VERSION, Section, since};

pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The version of the format, and the name of the program that wrote the file.
pub fn header<'a>(from: &mut Cursor<'a>) -> Fallible<(u64, &'a [u8])> {
    if !is_bytecode(from.bytes(MAGIC.len())?) {
        return Err("this is not MLIR bytecode".into());
    }
    Ok((from.number()?, from.until_nul()?))
}

/// Reads `bytes` into `ir`, as `parse_file` does with text.
pub fn read(ir: &mut Ir, name: Name, bytes: &[u8], options: ParseOptions) -> Result<ParsedFile, Diagnostic> {
    let (location, mut from) = (Location::file(name), Cursor::new(bytes));
    let (version, producer) = header(&mut from).map_err(|problem| Diagnostic::error(location, problem))?;
    let mut read_all = || {
        let sections = Sections::find(version, from)?;
        let mut tables = Tables::read(&sections, ir.sibling(), options)?;
        let external_resources = resources::read(&sections, &mut tables)?;
        Ok((ops::read(sections.get(Section::Ops)?, &mut tables, ir)?, external_resources))
    };
    let (block, external_resources) = read_all().map_err(|problem: String| {
        let producer = String::from_utf8_lossy(producer);
        Diagnostic::error(location, problem).note(format_args!("in bytecode version {version} produced by: {producer}"))
    })?;
    Ok(ParsedFile { root: root_of(ir, block, location, options)?, external_resources })
}

pub struct Sections<'a> {
    version: u64,
    found: [Option<Cursor<'a>>; Section::COUNT],
}

impl<'a> Sections<'a> {
    fn find(version: u64, mut from: Cursor<'a>) -> Fallible<Sections<'a>> {
        if version > NEWEST_VERSION {
            return Err(format!("bytecode version {version} is newer than the current version {NEWEST_VERSION}"));
        }
        let mut sections = Sections { version, found: [None; Section::COUNT] };
        while !from.is_empty() {
            let (start, (kind, data)) = (from, from.section()?);
            let slot = sections.found.get_mut(kind).filter(|slot| slot.is_none());
            *slot.ok_or_else(|| start.problem(format_args!("section {kind} is unknown or repeated")))? = Some(data);
        }
        if version >= since::PROPERTIES {
            sections.get(Section::Properties)?;
        }
        Ok(sections)
    }

    fn optional(&self, kind: Section) -> Option<Cursor<'a>> {
        self.found[kind as usize]
    }

    fn get(&self, kind: Section) -> Fallible<Cursor<'a>> {
        self.optional(kind)
            .ok_or_else(|| format!("the section '{kind:?}' is missing, as if the file had been cut short"))
    }
}
