//! From a module to a model file.

mod custom;
mod file;
mod model;
mod names;
mod operator;
mod subgraph;
mod tensor;

pub use custom::{flex_operator, is_tensorflow_op};
use std::borrow::Cow;
use std::collections::VecDeque;

use relit_core_dialects::func::Func;
use relit_ir::{Attr, Diagnostic, Function, Ir, Location, Map, Name, Op};

use self::names::Names;
use self::subgraph::Body;
use crate::attr_names::{DESCRIPTION, ENTRY_FUNCTION};
use crate::control_edges::Edge;
use crate::flat::Table;
use crate::{SCHEMA_VERSION, notes, variables};

#[derive(Clone, Copy)]
pub struct ExportOptions {
    /// Allows `tfl` ops.
    pub builtin_ops: bool,
    /// Allows `stablehlo` and `vhlo` ops.
    pub stablehlo_ops: bool,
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
    /// Keeps the locations of ops, as is done anyway for a model that came with them.
    pub debug_metadata: bool,
    /// Refuses an op whose quantized types LiteRT has no kernel for, unless it came so from a model file.
    pub check_kernels: bool,
}

impl Default for ExportOptions {
    fn default() -> ExportOptions {
        ExportOptions {
            builtin_ops: true,
            stablehlo_ops: true,
            flex_ops: false,
            custom_ops: false,
            strip_names: false,
            share_buffers: true,
            buffer_offsets: false,
            debug_metadata: false,
            check_kernels: true,
        }
    }
}

type Bytes = Cow<'static, [u8]>;
type Result<T> = std::result::Result<T, Diagnostic>;

/// The model file for a verified module, in pieces to write one after another. The module may gain copies of ops.
pub fn export(ir: &mut Ir, module: Op, mut options: ExportOptions) -> Result<Vec<Bytes>> {
    custom::unwrap_all(module, ir);
    variables::separate(module, ir)?;
    let ir = &*ir;
    let (functions, note) = (functions(ir, module)?, notes::of(module, "ModelNote", ir)?);
    options.debug_metadata |= note.says("has_debug_metadata") && !options.strip_names;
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
    let keeps_numbering = exporter.restore_numbering(module, &mut subgraphs, &note)?;
    let mut signatures = Vec::new();
    for (index, &(function, _)) in functions.iter().enumerate() {
        signatures.extend(model::signatures_of(ir, function, index, &subgraphs[index])?);
    }
    model::restore_signatures(&mut signatures, note.tables("signatures"));
    let metadata = exporter.metadata(module, &note)?;
    let model = Table::new("Model")
        .with("version", SCHEMA_VERSION)
        .with("subgraphs", subgraphs)
        .with("description", module.read::<Name>(ir, DESCRIPTION).unwrap_or("MLIR Converted.".into()).as_bytes())
        .with("signature_defs", signatures)
        .with_fields(&note, &["external_buffer_groups", "external_buffers"]);
    exporter.serialize(model, metadata, &note, keeps_numbering).map_err(|why| module.plain_error(ir, why))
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
    /// By builtin code, custom name and noted version.
    code_indices: Map<(i64, Option<Name>, Option<i64>), usize>,
    /// The first is empty, for the tensors that have none.
    buffers: Vec<Bytes>,
    /// By value, number of elements, and whether those are widened.
    shared_buffers: Map<(Attr, Option<i64>, bool), usize>,
    /// The `tf` ops that the options do not allow.
    unsupported: Vec<Op>,
    /// For each subgraph.
    edges: Vec<Vec<Edge>>,
    /// For each operator of each subgraph.
    locations: Vec<Vec<Location>>,
}

/// Orders functions as subgraphs: `main`, then the other entry points, then the rest.
pub(crate) fn rank(function: Function, ir: &Ir) -> (bool, bool) {
    (function.sym_name(ir) != "main", !function.has_attr(ir, ENTRY_FUNCTION))
}

/// The functions in the order of their subgraphs, and the names of those.
fn functions(ir: &Ir, module: Op) -> Result<Vec<(Function, Name)>> {
    let mut ranked = Vec::new();
    for op in module.children(ir) {
        let misplaced = || op.error(ir, "cannot be in a model file, whose module holds only functions");
        let (function, note) =
            (op.cast::<Func>(ir).ok_or_else(misplaced)?.function(), notes::of(op, "SubgraphNote", ir)?);
        ranked.push((note.get("index").map_or(i64::MAX, |_| note.int("index")), function));
    }
    ranked.sort_by_key(|&(index, function)| (index, rank(function, ir)));
    let mut functions: Vec<_> = ranked.into_iter().map(|(_, function)| (function, function.sym_name(ir))).collect();
    let is_entry = |function: Function| function.has_attr(ir, ENTRY_FUNCTION);
    let has_one_entry = functions.iter().filter(|&&(function, _)| is_entry(function)).count() == 1;
    let Some((_, name)) = functions.first_mut().filter(|(first, name)| *name == "main" || is_entry(*first)) else {
        let message = format!("a model needs a function @main, or one with '{ENTRY_FUNCTION}'");
        return Err(module.plain_error(ir, message));
    };
    if has_one_entry {
        *name = "main".into();
    }
    Ok(functions)
}

impl Exporter<'_> {
    fn add_buffer(&mut self, data: impl Into<Bytes>) -> usize {
        self.buffers.push(data.into());
        self.buffers.len() - 1
    }
}
