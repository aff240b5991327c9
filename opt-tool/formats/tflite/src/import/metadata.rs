//! What a model has beside its subgraphs, as attributes of the module.

use relit_ir::{Attr, Name, NamedAttr, Op, Set};

use super::Importer;
use crate::attr_names::{DESCRIPTION, METADATA};
use crate::flat::Table;
use crate::{Fallible, appendix, control_edges, dispatch, locations, notes, numbering, versions};

impl<'a> Importer<'a> {
    /// `end` is where the model's tables end in the file.
    pub(super) fn read_metadata(&mut self, module: Op, end: usize) -> Fallible<()> {
        let mut note = Table::new("ModelNote");
        for entry in self.model.tables("metadata") {
            let (name, data) = (Name::new(entry.bytes("name")), self.copy_of_buffer(entry.int("buffer"))?);
            if name.is_empty() {
                return Err("the model has metadata without a name".into());
            }
            if self.metadata.insert(name, data).is_some_and(|earlier| earlier != data) {
                return Err(format!("the model has two values for the metadata '{name}'"));
            }
        }
        if let Some(bytes) = self.metadata.remove(&Name::new(control_edges::KEY)) {
            self.edges = control_edges::decode(bytes).ok_or("the model's control dependencies are corrupt")?;
            if self.edges.iter().skip(self.model.tables("subgraphs").len()).any(|edges| !edges.is_empty()) {
                return Err("the model has control dependencies for a subgraph that it lacks".into());
            }
        }
        if let Some(bytes) = self.metadata.remove(&Name::new(locations::KEY)) {
            self.locations = locations::decode(bytes).map_err(|why| format!("in the debug metadata: {why}"))?;
            note.set("has_debug_metadata", true);
        }
        if !self.metadata.is_empty() {
            let entries = self.metadata.iter().map(|(&name, data)| NamedAttr::new(name, Name::new(data)));
            self.ir.set_attr(module, METADATA, Attr::dictionary(entries));
        }
        if self.model.get("description").is_some() {
            self.ir.set_attr(module, DESCRIPTION, Name::new(self.model.bytes("description")));
        }
        self.note_codes(&mut note);
        let others = self.note_buffers(&mut note)?;
        numbering::note(self.model, &others).into_iter().for_each(|numbering| note.set("numbering", numbering));
        note.copy(self.model, &["external_buffer_groups", "external_buffers"]);
        let bytecodes = self.bytecodes()?;
        note_signatures(self.model.tables("signature_defs"), &mut note);
        note.set_unless_empty("appendix", self.appendix(end, &bytecodes)?);
        note.set_unless_empty("bytecodes", bytecodes);
        notes::attach(module, &note, self.ir);
        Ok(())
    }

    fn note_codes(&self, note: &mut Table<'a>) {
        let codes = self.model.tables("operator_codes").iter().zip(&self.codes);
        let (used, unused): (Vec<_>, Vec<_>) = codes.partition(|(_, usage)| usage.needed_version.is_some());
        note.set_unless_empty("unused_codes", unused.into_iter().map(|(code, _)| code.clone()).collect::<Vec<_>>());
        let needed = versions::first_runtime(used.into_iter().map(|(code, _)| code));
        let stated = self.metadata.get(&Name::new(versions::RUNTIME_KEY));
        if stated.is_some_and(|&stated| stated != versions::padded(needed)) {
            note.set("needed_runtime", needed);
        }
    }

    /// Notes the buffers that no tensor or name refers to, and returns their indices.
    fn note_buffers(&mut self, note: &mut Table<'a>) -> Fallible<Vec<i64>> {
        let model = self.model;
        let tensors = model.tables("subgraphs").iter().flat_map(|subgraph| subgraph.tables("tensors"));
        let has_variables = tensors.clone().any(|tensor| tensor.says("is_variable"));
        let users = tensors.chain(model.tables("metadata")).map(|user| user.int("buffer"));
        let used: Set<_> = users.chain(model.ints("metadata_buffer").iter().copied()).filter(|&it| it > 0).collect();
        let (mut unnamed, mut unused, mut indices) = (Vec::new(), Vec::new(), model.ints("metadata_buffer").to_vec());
        for &index in model.ints("metadata_buffer") {
            unnamed.push(Table::new("Buffer").with("data", self.copy_of_buffer(index)?));
        }
        for (buffer, index) in model.tables("buffers").iter().zip(0..).filter(|(_, index)| !used.contains(index)) {
            let data = self.data(buffer, "data", "offset", "size")?;
            self.spend(data.len())?;
            if !(data.is_empty() || has_variables && is_placeholder(data)) {
                unused.push(Table::new("Buffer").with("data", data));
                indices.push(index);
            }
        }
        note.set_unless_empty("unnamed_metadata", unnamed);
        note.set_unless_empty("unused_buffers", unused);
        Ok(indices)
    }

    /// The bytecode that operators name by its offset, each once.
    fn bytecodes(&mut self) -> Fallible<Vec<Table<'a>>> {
        let (model, mut seen, mut bytecodes) = (self.model, Set::new(), Vec::new());
        let operators = model.tables("subgraphs").iter().flat_map(|subgraph| subgraph.tables("operators"));
        for operator in operators.filter(|it| dispatch::is_dispatch(it, model.tables("operator_codes"))) {
            let options =
                self.data(operator, "custom_options", "large_custom_options_offset", "large_custom_options_size")?;
            self.spend(options.len())?;
            let Some((offset, size)) = dispatch::extent(options).filter(|&extent| seen.insert(extent)) else {
                continue;
            };
            let data = self.slice(offset as usize, size as usize)?;
            self.spend(data.len())?;
            bytecodes.push(Table::new("Buffer").with("data", data).with("offset", offset).with("size", size));
        }
        Ok(bytecodes)
    }

    /// What follows the tables and their data, without the padding before it.
    fn appendix(&self, end: usize, bytecodes: &[Table]) -> Fallible<Vec<u8>> {
        let extent = |table: &Table, offset, size| match table.int(offset) as usize {
            0 | 1 => 0,
            offset => offset.saturating_add(table.int(size) as usize),
        };
        let buffers =
            self.model.tables("buffers").iter().chain(bytecodes).map(|buffer| extent(buffer, "offset", "size"));
        let operators = self.model.tables("subgraphs").iter().flat_map(|subgraph| subgraph.tables("operators"));
        let options = operators.map(|it| extent(it, "large_custom_options_offset", "large_custom_options_size"));
        let rest = self.file.get(buffers.chain(options).fold(end, usize::max)..).unwrap_or_default();
        appendix::moved_to(0, &rest[rest.iter().take_while(|&&byte| byte == 0).count()..])
    }
}

/// Whether the data repeats one element, as does the buffer that is written, and never used, for each variable.
fn is_placeholder(data: &[u8]) -> bool {
    let repeats = |size: usize| data.len().is_multiple_of(size) && data[size..] == data[..data.len() - size];
    [1, 2, 4, 8].into_iter().any(repeats)
}

/// The writer lists signatures by subgraph, and their tensors by name.
fn note_signatures<'a>(signatures: &[Table<'a>], note: &mut Table<'a>) {
    let is_plain = |signature: &Table| {
        let is_sorted = |side| signature.tables(side).is_sorted_by_key(|map| map.bytes("name"));
        is_sorted("inputs") && is_sorted("outputs") && signature.bytes("deprecated_tag").is_empty()
    };
    if signatures.is_sorted_by_key(|signature| signature.int("subgraph_index")) && signatures.iter().all(is_plain) {
        return;
    }
    let outline = |signature: &Table<'a>| {
        let mut outline = Table::new("SignatureDef").with_fields(signature, &["signature_key", "deprecated_tag"]);
        for side in ["inputs", "outputs"] {
            let names = signature.tables(side).iter().map(|map| Table::new("TensorMap").with_fields(map, &["name"]));
            outline.set_unless_empty(side, names.collect::<Vec<_>>());
        }
        outline
    };
    note.set("signatures", signatures.iter().map(outline).collect::<Vec<_>>());
}
