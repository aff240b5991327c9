//! Writing a file. The choices that the format leaves open are made as MLIR makes them, so that the bytes are the same.

mod numbering;
mod ops;
mod resources;

use std::borrow::Cow;

use numbering::{Content, Entry, Numbering, Table};
use relit_ir::def::OPAQUE_PROPERTIES;
use relit_ir::{Diagnostic, Flags, Ir, Name, Op};
use relit_syntax::ExternalResources;

use crate::bytes::Output;
use crate::entries::{self, Encoder, Token};
use crate::layout::{MAGIC, NEWEST_VERSION, Section, since};

/// A file, in pieces to write one after another.
pub type Pieces = Vec<Cow<'static, [u8]>>;

pub struct WriteOptions {
    /// The version of the format, at most [`NEWEST_VERSION`].
    pub version: u64,
    /// The name of the program, for the header.
    pub producer: String,
    pub keeps_use_lists: bool,
    pub keeps_resource_data: bool,
}

impl Default for WriteOptions {
    fn default() -> WriteOptions {
        let producer = concat!("relit ", env!("CARGO_PKG_VERSION")).into();
        WriteOptions { version: NEWEST_VERSION, producer, keeps_use_lists: true, keeps_resource_data: true }
    }
}

/// `root` must be valid.
pub fn write(ir: &Ir, root: Op, external: &ExternalResources, options: &WriteOptions) -> Result<Pieces, Diagnostic> {
    let version = options.version;
    if version < since::PROPERTIES
        && let Some(op) = root.walk::<Op>(ir).into_iter().find(|op| op.has_attr(ir, OPAQUE_PROPERTIES))
    {
        return Err(op.error(ir, format_args!("has properties, which bytecode version {version} cannot hold")));
    }
    let numbering = Numbering::new(ir, root, version);
    let mut writer =
        Writer { ir, options, numbering: &numbering, strings: Table::default(), properties: Table::default() };
    let mut out = Output::default();
    out.bytes(MAGIC);
    out.number(version);
    out.bytes(options.producer.as_bytes());
    out.byte(0);
    out.section(Section::Dialects, writer.op_names());
    let (sizes, entries) = writer.entries();
    out.section(Section::EntrySizes, sizes);
    out.section(Section::Entries, entries);
    out.section(Section::Ops, writer.top_level(root));
    let (sizes, resources) = writer.resources(external);
    out.section(Section::ResourceSizes, sizes);
    out.section(Section::Resources, resources);
    out.section(Section::Strings, writer.strings());
    if version >= since::PROPERTIES {
        out.section(Section::Properties, writer.properties());
    }
    Ok(out.into_pieces())
}

/// The attributes and types of `dialect` under `root` that have no encoding, as the text that is stored for them.
pub fn stored_as_text(ir: &Ir, root: Op, dialect: &str) -> Vec<String> {
    let numbering = Numbering::new(ir, root, NEWEST_VERSION);
    let entries =
        numbering.entries.iter().flatten().filter(|entry| numbering.dialects.members[entry.dialect] == dialect);
    entries
        .filter_map(|entry| if let Content::Text(text) = &entry.content { Some(text.clone()) } else { None })
        .collect()
}

struct Writer<'a> {
    ir: &'a Ir,
    options: &'a WriteOptions,
    numbering: &'a Numbering,
    strings: Table<Name>,
    properties: Table<Vec<u8>>,
}

impl Writer<'_> {
    fn string(&mut self, text: impl Into<Name>) -> usize {
        self.strings.number(text.into())
    }

    fn op_names(&mut self) -> Output {
        let (mut out, numbering, version) = (Output::default(), self.numbering, self.options.version);
        let flagged = |out: &mut Output, since, number, flag| {
            if version >= since { out.flagged(number, flag) } else { out.count(number) }
        };
        out.count(numbering.dialects.members.len());
        for &dialect in &numbering.dialects.members {
            flagged(&mut out, since::DIALECT_VERSIONS, self.string(dialect), false);
        }
        if version >= since::OPTIONAL_LOCATIONS {
            out.count(numbering.op_names.len());
        }
        for group in numbering.op_names.chunk_by(|a, b| a.dialect == b.dialect) {
            out.count(group[0].dialect);
            out.count(group.len());
            for Entry { key: def, .. } in group {
                let name = self.string(def.name.split_once('.').map_or("", |(_, mnemonic)| mnemonic));
                flagged(&mut out, since::PROPERTIES, name, !def.flags.contains(Flags::UNREGISTERED));
            }
        }
        out
    }

    /// The sizes of the attributes and types, and their data.
    fn entries(&mut self) -> (Output, Output) {
        let (mut sizes, mut data, numbering) = (Output::default(), Output::default(), self.numbering);
        numbering.entries.iter().for_each(|entries| sizes.count(entries.len()));
        for group in numbering.entries.iter().flat_map(|entries| entries.chunk_by(|a, b| a.dialect == b.dialect)) {
            sizes.count(group[0].dialect);
            sizes.count(group.len());
            for entry in group {
                let start = data.len();
                match &entry.content {
                    Content::Encoded(tokens) => self.tokens(tokens, &mut data),
                    Content::Location => {
                        self.tokens(&entries::encode(entry.key).expect("it was encoded before"), &mut data)
                    }
                    Content::Text(text) => data.bytes(&[text.as_bytes(), &[0]].concat()),
                }
                sizes.flagged(data.len() - start, !matches!(entry.content, Content::Text(_)));
            }
        }
        (sizes, data)
    }

    fn tokens(&mut self, Encoder(tokens): &Encoder, out: &mut Output) {
        for token in tokens {
            match token {
                Token::Byte(byte) => out.byte(*byte),
                Token::Number(number) => out.number(*number),
                Token::Bytes(bytes) => out.piece(bytes.clone()),
                Token::String(text) => out.count(self.string(*text)),
                Token::Entry(entity) => out.count(self.numbering.of(*entity)),
                Token::Present(entity) => out.flagged(self.numbering.of(*entity), true),
                Token::Resource(resource) => out.count(self.numbering.resources.numbers[resource]),
            }
        }
    }

    fn strings(&self) -> Output {
        let (mut out, strings) = (Output::default(), &self.strings.members);
        out.count(strings.len());
        strings.iter().rev().for_each(|text| out.count(text.as_bytes().len() + 1));
        for text in strings {
            out.piece(text.as_bytes().into());
            out.byte(0);
        }
        out
    }

    fn properties(&self) -> Output {
        let mut out = Output::default();
        out.count(self.properties.members.len());
        for bytes in &self.properties.members {
            out.count(bytes.len());
            out.bytes(bytes);
        }
        out
    }
}
