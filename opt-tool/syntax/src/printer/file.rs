//! Printing an op as a file: alias definitions, the op, and the resources that it uses.

use std::io::{self, Write};

use relit_ir::text::Writer;
use relit_ir::{Flags, Ir, Op};

use super::{Names, PrintOptions, Printer};
use crate::ExternalResources;

/// Prints a top-level op with all that is needed to parse it again.
pub fn print_file(
    ir: &Ir,
    root: Op,
    options: &PrintOptions,
    external: &ExternalResources,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let names = Names::new(ir, naming_scope(ir, root, options), options);
    let writer = Writer::new(options.text.clone(), Some(sink));
    let mut printer = Printer { ir, writer, options, names: &names, indent: 0, default_dialect: "builtin" };
    if options.local_scope || root.parent(ir).is_some() {
        printer.op(root);
    } else {
        if options.locations || ir.may_need_aliases() {
            printer.start_collecting_aliases();
            printer.op(root);
            printer.finish_collecting_aliases();
        }
        printer.alias_definitions(false);
        printer.op(root);
        printer.text("\n");
        printer.alias_definitions(true);
        printer.metadata(external);
    }
    printer.writer.finish().map(drop)
}

/// Prints any op. A nested one has no aliases and no last newline.
pub fn print_op(ir: &Ir, op: Op, options: &PrintOptions, sink: &mut dyn Write) -> io::Result<()> {
    print_file(ir, op, options, &Vec::new(), sink)
}

pub fn op_to_string(ir: &Ir, op: Op, options: &PrintOptions) -> String {
    let mut text = Vec::new();
    print_op(ir, op, options, &mut text).expect("a buffer takes any text");
    String::from_utf8_lossy(&text).into_owned()
}

/// The op from which values are numbered.
fn naming_scope(ir: &Ir, op: Op, options: &PrintOptions) -> Op {
    let is_scope = |op: &Op| op.parent(ir).is_none() || options.local_scope && op.has(ir, Flags::ISOLATED_FROM_ABOVE);
    op.self_and_ancestors(ir).find(is_scope).unwrap_or(op)
}

impl Printer<'_> {
    /// `{-# ... #-}`, if there is anything to put in it.
    fn metadata(&mut self, external: &ExternalResources) {
        let limit = self.options.elide_resources_above.unwrap_or(usize::MAX);
        let with_blobs = self.resources().iter().filter_map(|resource| Some((resource.name(), resource.blob().get()?)));
        // The text of a blob is its quotes, `0x`, the alignment and the data.
        let blobs: Vec<_> = with_blobs.filter(|(_, blob)| 12 + 2 * blob.bytes.len() <= limit).collect();
        let fits = |value: relit_ir::Attr| value.as_name().is_none_or(|text| text.len() + 2 <= limit);
        let kept = external
            .iter()
            .map(|(name, entries)| (name, entries.iter().filter(|(_, value)| fits(*value)).collect::<Vec<_>>()));
        let groups: Vec<_> = kept.filter(|(_, entries)| !entries.is_empty()).collect();
        if blobs.is_empty() && groups.is_empty() {
            return;
        }

        self.text("\n{-#\n");
        if !blobs.is_empty() {
            self.text("  dialect_resources: {\n    builtin: {\n");
            for (index, (key, blob)) in blobs.iter().enumerate() {
                self.resource_key(index, key.as_bytes());
                self.text("\"0x");
                self.hex(&blob.alignment.to_le_bytes());
                self.hex(&blob.bytes);
                self.text("\"");
            }
            self.text(if groups.is_empty() { "\n    }\n  }\n" } else { "\n    }\n  },\n" });
        }
        for (index, (name, entries)) in groups.iter().enumerate() {
            write!(self, "{}\n    {name}: {{\n", if index == 0 { "  external_resources: {" } else { "," });
            for (index, (key, value)) in entries.iter().enumerate() {
                self.resource_key(index, key.as_bytes());
                self.attr(*value);
            }
            self.text(if index + 1 == groups.len() { "\n    }\n  }\n" } else { "\n    }" });
        }
        self.text("#-}\n");
    }

    fn resource_key(&mut self, index: usize, key: &[u8]) {
        self.text(if index == 0 { "      " } else { ",\n      " });
        self.keyword_or_string(key);
        self.text(": ");
    }
}
