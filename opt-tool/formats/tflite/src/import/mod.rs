//! From a model file to a module. Nothing in the file is trusted: every index and size is checked before use.

mod constant;
mod function;
mod metadata;
mod noting;
mod operator;
mod subgraph;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::{Attr, Build, Diagnostic, Ir, Location, Map, Name, Op, Place, Region, Set, Type};

use self::noting::{CodeUsage, code_usage};
use crate::control_edges::Edge;
use crate::flat::Table;
use crate::{Fallible, Origins, SCHEMA_VERSION, member, read_model};

/// A file can refer to one buffer, tensor or name many times, but their copies may take only this many times its size.
const MOST_SHARING: usize = 64;
/// A smaller file counts as this large.
const LEAST_SIZE: usize = 1 << 20;

#[derive(Default)]
pub struct ImportOptions {
    /// The tensors to take as the inputs of the first subgraph, rather than its own.
    pub inputs: Vec<String>,
    /// Likewise for its outputs.
    pub outputs: Vec<String>,
    /// Leaves out the operators that no output depends on.
    pub prune: bool,
    /// Refers to the data of constants by the index of its buffer.
    pub external_constants: bool,
    /// Reads StableHLO operators as `vhlo` ops rather than `stablehlo` ops.
    pub vhlo_ops: bool,
}

/// The module, not yet verified, for the model in the file `name`, and where its ops came from.
pub fn import(ir: &mut Ir, name: Name, bytes: &[u8], options: &ImportOptions) -> Result<(Op, Origins), Diagnostic> {
    let location = Location::file(name);
    let module = read_model(bytes).and_then(|(model, end)| {
        let mut importer = Importer {
            ir,
            file: bytes,
            model: &model,
            options,
            location,
            origins: Origins::new(location),
            metadata: Map::new(),
            edges: Vec::new(),
            locations: Vec::new(),
            names: Vec::new(),
            codes: code_usage(&model),
            repeated_names: repeated_names(&model),
            inlined: Set::new(),
            region_notes: Map::new(),
            regions_keep_indices: true,
            depth: 0,
            calls: Vec::new(),
            constants: Map::new(),
            budget: bytes.len().max(LEAST_SIZE).saturating_mul(MOST_SHARING),
        };
        Ok((importer.module(end)?, importer.origins))
    });
    module.map_err(|why| Diagnostic::error(location, why))
}

/// The names that several tensors have.
fn repeated_names<'a>(model: &'a Table) -> Set<&'a [u8]> {
    let (tensors, mut seen) = (model.tables("subgraphs").iter().flat_map(|it| it.tables("tensors")), Set::new());
    tensors.map(|tensor| tensor.bytes("name")).filter(|&name| !name.is_empty() && !seen.insert(name)).collect()
}

struct Importer<'a> {
    ir: &'a mut Ir,
    file: &'a [u8],
    model: &'a Table<'a>,
    options: &'a ImportOptions,
    location: Location,
    origins: Origins,
    metadata: Map<Name, &'a [u8]>,
    /// For each subgraph.
    edges: Vec<Vec<Edge>>,
    locations: Vec<Vec<Location>>,
    /// The name of each subgraph's function.
    names: Vec<Name>,
    /// For each operator code.
    codes: Vec<CodeUsage>,
    repeated_names: Set<&'a [u8]>,
    /// The subgraphs that have become regions.
    inlined: Set<i64>,
    /// The notes on those, until their operators have them.
    region_notes: Map<i64, Table<'a>>,
    /// The writer puts regions last, in the order of their operators.
    regions_keep_indices: bool,
    /// How many regions are being read.
    depth: usize,
    /// The regions that are to call a function, once its type is known.
    calls: Vec<(Region, Name)>,
    constants: Map<(i64, Type), Attr>,
    /// How many more bytes may be copied.
    budget: usize,
}

impl<'a> Importer<'a> {
    /// `end` is where the model's tables end in the file.
    fn module(&mut self, end: usize) -> Fallible<Op> {
        let (model, subgraphs) = (self.model, self.model.tables("subgraphs"));
        if model.int("version") != SCHEMA_VERSION {
            return Err(format!("the model has version {} of the schema, not {SCHEMA_VERSION}", model.int("version")));
        }
        member(subgraphs, 0, "subgraph")?;
        let module = *Module::new()
            .at(self.location)
            .annotate("tfl.schema_version", Attr::i32(SCHEMA_VERSION))
            .detached(self.ir);
        let body = self.ir.add_block(module.region(self.ir, 0), &[]);
        self.read_metadata(module, end)?;
        let mut signatures = vec![Vec::new(); subgraphs.len()];
        for signature in model.tables("signature_defs") {
            member(subgraphs, signature.int("subgraph_index"), "subgraph")?;
            signatures[signature.int("subgraph_index") as usize].push(signature);
        }
        self.name_functions();
        let operators = subgraphs.iter().flat_map(|subgraph| subgraph.tables("operators"));
        let regions: Vec<_> = operators.flat_map(|operator| self.regions_of(operator)).collect();
        self.regions_keep_indices =
            regions.iter().rev().zip(1..).all(|(&index, back)| index == subgraphs.len() as i64 - back);
        let (regions, mut functions) = (Set::from_iter(regions), Vec::new());
        for (index, signatures) in signatures.iter().enumerate() {
            if index == 0 || !signatures.is_empty() || !regions.contains(&(index as i64)) {
                self.ir.set_cursor(Place::End(body));
                let made = self.function(index, signatures).map_err(|why| format!("in subgraph {index}: {why}"))?;
                functions.push((index, made));
            }
        }
        self.mark_saved_model(module);
        let is_read = |index: &i64| {
            self.inlined.contains(index) || functions.binary_search_by_key(index, |it| it.0 as i64).is_ok()
        };
        if let Some(lost) = (0..subgraphs.len() as i64).find(|index| !self.options.prune && !is_read(index)) {
            return Err(format!("subgraph {lost} is a region only of itself, or of others that are"));
        }
        self.note_functions(functions);
        for (region, name) in std::mem::take(&mut self.calls) {
            let callee = self.ir.lookup_symbol(module, name).and_then(|callee| callee.cast::<Func>(self.ir));
            self.fill_with_call(
                region,
                callee.ok_or_else(|| format!("the subgraph '{name}' is both called and a region"))?,
            );
        }
        Ok(module)
    }

    /// The data of a buffer, inside the FlatBuffer or after it.
    fn buffer(&self, index: i64) -> Fallible<&'a [u8]> {
        if index == 0 {
            return Ok(&[]);
        }
        let buffer = member(self.model.tables("buffers"), index, "buffer")?;
        self.data(buffer, "data", "offset", "size")
    }

    /// Bytes that are either a field of `table`, or lie where two others say. An offset of 1 is a placeholder.
    fn data(&self, table: &'a Table, inside: &str, offset: &str, size: &str) -> Fallible<&'a [u8]> {
        match (table.int(offset) as usize, table.int(size) as usize) {
            (0 | 1, _) => Ok(table.bytes(inside)),
            (offset, size) => self.slice(offset, size),
        }
    }

    fn slice(&self, offset: usize, size: usize) -> Fallible<&'a [u8]> {
        (self.file.get(offset..).and_then(|rest| rest.get(..size)))
            .ok_or_else(|| format!("the file is truncated or corrupt: it lacks {size} bytes at offset {offset}"))
    }

    /// The data of a buffer that the IR is to hold as it is.
    fn copy_of_buffer(&mut self, index: i64) -> Fallible<&'a [u8]> {
        let data = self.buffer(index)?;
        self.spend(data.len()).map(|()| data)
    }

    /// Accounts for a copy of a part of the file.
    fn spend(&mut self, bytes: usize) -> Fallible<()> {
        let excess = || format!("the model, once read, takes more than {MOST_SHARING} times the size of its file");
        self.budget = self.budget.checked_sub(bytes).ok_or_else(excess)?;
        Ok(())
    }
}
