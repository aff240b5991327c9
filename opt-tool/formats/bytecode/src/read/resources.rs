//! Resources: the data of `dense_resource` attributes, and external ones that are only kept.

use relit_ir::text::Writer;
use relit_ir::{Attr, Blob, Name, Resource};
use relit_syntax::ExternalResources;

use super::{Sections, Tables};
use crate::Fallible;
use crate::bytes::Cursor;
use crate::layout::{Section, resource};

/// Fills in the resources of `tables`, and returns the external ones.
pub fn read(sections: &Sections, tables: &mut Tables) -> Fallible<ExternalResources> {
    let Some(mut sizes) = sections.optional(Section::ResourceSizes) else { return Ok(Vec::new()) };
    let (mut data, mut external) = (sections.get(Section::Resources)?, Vec::new());
    let strings = &tables.strings;
    let mut group = |sizes: &mut Cursor| {
        let count = sizes.count()?;
        let entry = |_| {
            let (key, size, kind) = (sizes.member(strings, "string")?, sizes.number()?, sizes.byte()?);
            Ok((key, kind, data.part(data.plausible(size)?)?))
        };
        (0..count).map(entry).collect::<Fallible<Vec<_>>>()
    };
    for _ in 0..sizes.count()? {
        let name = sizes.member(strings, "string")?;
        let entries =
            group(&mut sizes)?.into_iter().map(|(key, kind, value)| Ok((key, external_value(kind, value, strings)?)));
        external.push((name, entries.collect::<Fallible<_>>()?));
    }
    while !sizes.is_empty() {
        let dialect = sizes.member(&tables.dialects, "dialect")?;
        for (key, kind, value) in group(&mut sizes)? {
            if dialect != "builtin" || kind != resource::BLOB {
                return Err(value.problem(format_args!("unknown resource '{key}' of dialect '{dialect}'")));
            }
            let resource = Resource::new(key);
            if !value.is_empty() {
                let _is_first = resource.blob().set(blob(value)?);
            }
            if tables.resources_by_name.insert(key, resource).is_some() {
                return Err(value.problem(format_args!("resource '{key}' is given twice")));
            }
            tables.resources.push(resource);
        }
    }
    Ok(external)
}

fn blob(mut from: Cursor) -> Fallible<Blob> {
    let (alignment, size) = (from.number()?, from.count()?);
    from.align(alignment)?;
    let bytes = from.bytes(size)?;
    from.finish("a resource").map(|()| Blob::new(alignment as u32, bytes))
}

/// As text has it, where a blob is a string of hex digits.
fn external_value(kind: u8, mut from: Cursor, strings: &[Name]) -> Fallible<Attr> {
    match kind {
        resource::BOOL => Ok(Attr::bool(from.byte()? != 0)),
        resource::STRING => from.member(strings, "string").map(Attr::string),
        resource::BLOB => {
            let Blob { alignment, bytes } = blob(from)?;
            Ok(Attr::string(Writer::render(|writer| {
                writer.text("0x");
                writer.hex(&alignment.to_le_bytes());
                writer.hex(&bytes);
            })))
        }
        _ => Err(from.problem(format_args!("unknown kind of resource {kind}"))),
    }
}
