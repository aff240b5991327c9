//! From a module to a model file.

mod custom;
mod names;
mod operator;
mod subgraph;

use std::borrow::Cow;
use std::collections::VecDeque;

use relit_core_dialects::func::Func;
use relit_ir::interfaces::AttrSite;
use relit_ir::{Attr, Diagnostic, Function, Ir, Location, Map, Name, NamedAttr, Op, Severity};

use self::names::Names;
use self::subgraph::Body;
use crate::attr_names::{DESCRIPTION, ENTRY_FUNCTION, EXPORTED_NAMES, INDEX_PATH, METADATA};
use crate::control_edges::{self, Edge};
use crate::flat::{self, Item, Table};
use crate::{DATA_ALIGNMENT, Fallible, IDENTIFIER, SCHEMA_VERSION, locations, versions};

#[derive(Clone, Copy)]
pub struct ExportOptions {
    /// Allows `tfl` ops.
    pub builtin_ops: bool,
    /// Writes the ops that the `tf` dialect defines as flex ops, which TensorFlow's own kernels run.
    pub flex_ops: bool,
    /// Writes any other `tf` op as a custom op.
    pub custom_ops: bool,
    /// Numbers the tensors rather than naming them.
    pub strip_names: bool,
    /// Lets equal constants share a buffer.
    pub share_buffers: bool,
    /// Puts the data of constants after the FlatBuffer, as a model above 2 GB needs anyway.
    pub buffer_offsets: bool,
    pub debug_metadata: bool,
}

type Bytes = Cow<'static, [u8]>;
type Result<T> = std::result::Result<T, Diagnostic>;

/// The model file for a verified module, in pieces to write one after another.
pub fn export(ir: &Ir, module: Op, options: ExportOptions) -> Result<Vec<Bytes>> {
    let functions = functions(ir, module)?;
    let mut exporter = Exporter {
        ir,
        options,
        names: Names::new(options.strip_names),
        function_indices: functions.iter().enumerate().map(|(index, (it, _))| (it.sym_name(ir), index)).collect(),
        pending: VecDeque::new(),
        subgraph_count: functions.len(),
        codes: Vec::new(),
        code_indices: Map::new(),
        buffers: vec![Cow::default()],
        shared_buffers: Map::new(),
        unsupported: Vec::new(),
        edges: Vec::new(),
        locations: Vec::new(),
    };
    for &(function, name) in &functions {
        let body = exporter.function_body(function, name)?;
        exporter.pending.push_back(body);
    }
    let mut subgraphs = Vec::new();
    while let Some(body) = exporter.pending.pop_front() {
        subgraphs.push(exporter.subgraph(&body)?);
        exporter.refuse_unsupported(&body)?;
    }
    let mut signatures = Vec::new();
    for (index, &(function, _)) in functions.iter().enumerate() {
        signatures.extend(signatures_of(ir, function, index, &subgraphs[index])?);
    }
    let metadata = exporter.metadata(module)?;
    let model = Table::new("Model")
        .with("version", SCHEMA_VERSION)
        .with("operator_codes", exporter.codes)
        .with("subgraphs", subgraphs)
        .with("description", module.read(ir, DESCRIPTION).unwrap_or("MLIR Converted."))
        .with("metadata", metadata)
        .with("signature_defs", signatures);
    serialize(model, exporter.buffers, options.buffer_offsets).map_err(|why| module.plain_error(ir, why))
}

struct Exporter<'a> {
    ir: &'a Ir,
    options: ExportOptions,
    names: Names,
    function_indices: Map<Name, usize>,
    /// The subgraphs that have an index and are not yet written.
    pending: VecDeque<Body>,
    subgraph_count: usize,
    codes: Vec<Table<'static>>,
    code_indices: Map<(i64, Option<Name>), usize>,
    /// The first is empty, for the tensors that have none.
    buffers: Vec<Bytes>,
    shared_buffers: Map<(Attr, Option<i64>), usize>,
    /// The `tf` ops that the options do not allow.
    unsupported: Vec<Op>,
    /// For each subgraph.
    edges: Vec<Vec<Edge>>,
    /// For each operator of each subgraph.
    locations: Vec<Vec<Location>>,
}

/// The functions and the names of their subgraphs: `main`, then the other entry points, then the rest.
fn functions(ir: &Ir, module: Op) -> Result<Vec<(Function, Name)>> {
    let function = |op: Op| match op.cast::<Func>(ir) {
        Some(func) => Ok((func.function(), func.sym_name(ir))),
        None => Err(op.error(ir, "cannot be in a model file, whose module holds only functions")),
    };
    let mut functions = module.children(ir).map(function).collect::<Result<Vec<_>>>()?;
    let is_entry = |function: Function| function.has_attr(ir, ENTRY_FUNCTION);
    functions.sort_by_key(|&(function, name)| (name != "main", !is_entry(function)));
    match &mut functions[..] {
        [(_, name), ..] if *name == "main" => {}
        [_, (second, _), ..] if is_entry(*second) => {}
        [(only, name), ..] if is_entry(*only) => *name = "main".into(),
        _ => {
            return Err(
                module.plain_error(ir, format_args!("a model needs a function @main, or one with '{ENTRY_FUNCTION}'"))
            );
        }
    }
    Ok(functions)
}

/// One signature for each name that a function is exported under.
fn signatures_of(ir: &Ir, function: Function, index: usize, subgraph: &Table) -> Result<Vec<Table<'static>>> {
    let tensor_maps = |side: &str, site: fn(usize) -> AttrSite| -> Result<Vec<Table<'static>>> {
        let mut maps = Vec::new();
        for (position, &tensor) in subgraph.ints(side).iter().enumerate() {
            let path = NamedAttr::find(function.attrs_at(ir, site(position)), INDEX_PATH);
            let Some(&[name]) = path.and_then(Attr::read::<Vec<Name>>).as_deref() else {
                return Err(
                    function.error(ir, format_args!("needs an '{INDEX_PATH}' of one string on each of its {side}"))
                );
            };
            maps.push(Table::new("TensorMap").with("name", name.as_bytes()).with("tensor_index", tensor));
        }
        maps.sort_by(|a, b| a.bytes("name").cmp(b.bytes("name")));
        Ok(maps)
    };
    let signature = |key: Name| {
        Ok(Table::new("SignatureDef")
            .with("inputs", tensor_maps("inputs", AttrSite::Argument)?)
            .with("outputs", tensor_maps("outputs", AttrSite::Result)?)
            .with("signature_key", key.as_bytes())
            .with("subgraph_index", index))
    };
    function.read::<Vec<Name>>(ir, EXPORTED_NAMES).unwrap_or_default().into_iter().map(signature).collect()
}

impl Exporter<'_> {
    fn add_buffer(&mut self, data: impl Into<Bytes>) -> usize {
        self.buffers.push(data.into());
        self.buffers.len() - 1
    }

    fn metadata(&mut self, module: Op) -> Result<Vec<Table<'static>>> {
        let (ir, mut entries) = (self.ir, Vec::<(&[u8], Cow<[u8]>)>::new());
        let malformed = || module.plain_error(ir, format_args!("'{METADATA}' must be a dictionary of strings"));
        for entry in module.attr(ir, METADATA).map_or(Some(&[][..]), Attr::as_dictionary).ok_or_else(malformed)? {
            let value = entry.value.as_name().ok_or_else(malformed)?.as_bytes();
            if entry.name != versions::RUNTIME_KEY {
                entries.push((entry.name.as_bytes(), value.into()));
            } else if value.len() != versions::RUNTIME_SIZE {
                // One that was read from a model file is renewed without a word.
                let message = "Skipping runtime version metadata in the model. This will be generated by the exporter.";
                ir.report(Diagnostic::new(Severity::Warning, module.location(ir), message.into()));
            }
        }
        if self.options.debug_metadata {
            let bytes = locations::encode(&self.locations).map_err(|why| module.plain_error(ir, why))?;
            entries.push((locations::KEY.as_bytes(), bytes.into()));
        }
        entries.push((versions::RUNTIME_KEY.as_bytes(), versions::first_runtime(&self.codes).into()));
        if self.edges.iter().any(|edges| !edges.is_empty()) {
            entries.push((control_edges::KEY.as_bytes(), control_edges::encode(&self.edges).into()));
        }
        let table = |(name, data): (&'static [u8], _)| {
            Table::new("Metadata").with("name", name).with("buffer", self.add_buffer(data))
        };
        Ok(entries.into_iter().map(table).collect())
    }
}

fn serialize(model: Table<'static>, mut buffers: Vec<Bytes>, use_offsets: bool) -> Fallible<Vec<Bytes>> {
    /// More than a buffer takes beside its data.
    const OVERHEAD: usize = 256;
    let inside = |data: Bytes| match data.is_empty() {
        true => Table::new("Buffer"),
        false => Table::new("Buffer").with("data", Item::Bytes(data)),
    };
    if !use_offsets && model.fits_with(buffers.iter().map(|data| data.len() + OVERHEAD).sum()) {
        return flat::write(
            model.with("buffers", buffers.into_iter().map(inside).collect::<Vec<_>>()),
            Some(IDENTIFIER),
        );
    }
    // The runtime looks for metadata only inside the FlatBuffer, and the metadata's buffers are the last.
    let metadata = buffers.split_off(buffers.len() - model.tables("metadata").len());
    let write_with_data_at = |mut offset: usize| {
        let outside = |data: &Bytes| {
            if data.is_empty() {
                return Table::new("Buffer");
            }
            let start = offset.next_multiple_of(DATA_ALIGNMENT);
            offset = start + data.len();
            Table::new("Buffer").with("offset", start).with("size", data.len())
        };
        let tables: Vec<_> = buffers.iter().map(outside).chain(metadata.iter().cloned().map(inside)).collect();
        flat::write(model.clone().with("buffers", tables), Some(IDENTIFIER))
    };
    // The size of the tables does not depend on the offsets in them.
    let mut end: usize = write_with_data_at(DATA_ALIGNMENT)?.iter().map(|piece| piece.len()).sum();
    let mut pieces = write_with_data_at(end)?;
    for data in buffers.into_iter().filter(|data| !data.is_empty()) {
        let padding = end.next_multiple_of(DATA_ALIGNMENT) - end;
        end += padding + data.len();
        pieces.extend([vec![0; padding].into(), data]);
    }
    Ok(pieces)
}
