//! From a model file to a module. Nothing in the file is trusted: every index and size is checked before use.

mod constant;
mod metadata;
mod noting;
mod operator;
mod subgraph;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_ir::{Attr, Diagnostic, Function, Ir, Location, Map, Name, NamedAttr, Op, OpKind, Place, Region, Set, Type};
use relit_tflite_dialects::tfl;

use self::noting::{CodeUsage, code_usage, is_listable};
use self::subgraph::Ends;
use crate::attr_names::{ENTRY_FUNCTION, EXPORTED_NAMES, INDEX_PATH};
use crate::control_edges::Edge;
use crate::export::rank;
use crate::flat::Table;
use crate::{Fallible, SCHEMA_VERSION, member, notes, read_model};

/// Tensors may share a buffer under different types, but their constants may take only this many times the file's size.
const MOST_SHARING: usize = 64;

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

/// The module, not yet verified, for the model in the file `name`.
pub fn import(ir: &mut Ir, name: Name, bytes: &[u8], options: &ImportOptions) -> Result<Op, Diagnostic> {
    let location = Location::file(name);
    let module = read_model(bytes).and_then(|(model, end)| {
        let mut importer = Importer {
            ir,
            file: bytes,
            model: &model,
            options,
            location,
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
            constant_budget: bytes.len().saturating_mul(MOST_SHARING),
        };
        importer.module(end)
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
    constant_budget: usize,
}

impl<'a> Importer<'a> {
    /// `end` is where the model's tables end in the file.
    fn module(&mut self, end: usize) -> Fallible<Op> {
        let (model, subgraphs) = (self.model, self.model.tables("subgraphs"));
        if model.int("version") != SCHEMA_VERSION {
            return Err(format!("the model has version {} of the schema, not {SCHEMA_VERSION}", model.int("version")));
        }
        member(subgraphs, 0, "subgraph")?;
        let module =
            *Module::build().at(self.location).attr("tfl.schema_version", Attr::i32(SCHEMA_VERSION)).detached(self.ir);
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

    /// A module with signatures is a saved model, in which the functions without one are private.
    fn mark_saved_model(&mut self, module: Op) {
        let (exported, others): (Vec<_>, Vec<_>) =
            module.children(self.ir).partition(|it| it.has_attr(self.ir, EXPORTED_NAMES));
        if !exported.is_empty() {
            self.ir.set_attr(module, "tf_saved_model.semantics", Attr::unit());
            others.into_iter().for_each(|other| self.ir.set_attr(other, relit_ir::symbols::VISIBILITY, "private"));
        }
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
            (offset, size) => (self.file.get(offset..).and_then(|rest| rest.get(..size)))
                .ok_or_else(|| format!("the file is truncated or corrupt: it lacks {size} bytes at offset {offset}")),
        }
    }

    /// The data of a buffer that the IR is to hold as it is.
    fn copy_of_buffer(&mut self, index: i64) -> Fallible<&'a [u8]> {
        let data = self.buffer(index)?;
        self.spend(data.len()).map(|()| data)
    }

    /// Accounts for a copy of a buffer.
    fn spend(&mut self, bytes: usize) -> Fallible<()> {
        let excess = || format!("the model's constants take more than {MOST_SHARING} times the size of its file");
        self.constant_budget = self.constant_budget.checked_sub(bytes).ok_or_else(excess)?;
        Ok(())
    }

    fn name_functions(&mut self) {
        let mut taken = Set::new();
        for (index, subgraph) in self.model.tables("subgraphs").iter().enumerate() {
            let mut name = match subgraph.bytes("name") {
                _ if index == 0 && self.model.tables("signature_defs").len() <= 1 => "main".into(),
                [] => format!("fn_{index}").into(),
                name => Name::new(name),
            };
            while !taken.insert(name) {
                name = format!("{name}_{index}").into();
            }
            self.names.push(name);
        }
    }

    /// The name of a subgraph. One without gets that of its function.
    fn written_name(&self, index: usize) -> Name {
        match self.model.tables("subgraphs")[index].bytes("name") {
            [] => self.names[index],
            name => Name::new(name),
        }
    }

    /// Attaches the note of each subgraph's function, with the place and name that the writer would not give it.
    fn note_functions(&mut self, functions: Vec<(usize, (Function, Table<'a>))>) {
        let ranks: Vec<_> = functions.iter().map(|(_, (function, _))| rank(*function, self.ir)).collect();
        let has_one_entry = functions.iter().filter(|(_, (it, _))| it.has_attr(self.ir, ENTRY_FUNCTION)).count() == 1;
        let is_in_order = ranks.is_sorted();
        for (index, (function, mut note)) in functions {
            let name = self.written_name(index);
            if name != if index == 0 && has_one_entry { "main".into() } else { self.names[index] } {
                note.set("name", name.as_bytes());
            }
            if !is_in_order {
                note.store("index", index);
            }
            notes::attach(*function, &note, self.ir);
        }
    }

    /// The function for a subgraph, and the note on it so far.
    fn function(&mut self, index: usize, signatures: &[&Table]) -> Fallible<(Function, Table<'a>)> {
        let (subgraph, name) = (&self.model.tables("subgraphs")[index], self.names[index]);
        let location = Location::named(name, self.location);
        let function = Func::declare(name, Type::function([], [])).at(location).insert(self.ir).function();
        let mut ends = Ends::of(subgraph);
        if index == 0 {
            ends.choose(subgraph, self.options)?;
        }
        ends.are_listed = index == 0 || !signatures.is_empty();
        let note = self.fill(function.body(self.ir), index, &ends, location, "func.return")?;
        function.update_signature(self.ir);
        if !ends.are_listed {
            self.ir.set_attr(function, relit_ir::symbols::VISIBILITY, "private");
            return Ok((function, note));
        }
        let tensors = subgraph.tables("tensors");
        let names = |(side, indices): (&str, &Vec<i64>)| {
            let names: Vec<_> = indices.iter().map(|&index| listed_name(&tensors[index as usize], index)).collect();
            (!names.is_empty()).then(|| NamedAttr::new(side, Name::new(names.join(&b','))))
        };
        let sides = [("inputs", &ends.inputs), ("outputs", &ends.outputs)];
        self.ir.set_attr(function, ENTRY_FUNCTION, Attr::dictionary(sides.into_iter().filter_map(names)));
        if let Some(first) = signatures.first().filter(|_| ends.are_those_of(subgraph)) {
            for ((side, indices), list) in sides.into_iter().zip([Function::ARG_ATTRS, Function::RESULT_ATTRS]) {
                let paths = index_paths(first.tables(side), indices)?;
                if signatures.iter().any(|other| index_paths(other.tables(side), indices).as_ref() != Ok(&paths)) {
                    return Err(format!("its signatures give its {side} different names"));
                }
                function.set_dictionaries(self.ir, list, paths);
            }
            let keys = signatures.iter().map(|signature| Name::new(signature.bytes("signature_key")));
            self.ir.set_attr(function, EXPORTED_NAMES, Attr::array(keys));
        }
        Ok((function, note))
    }

    fn fill_with_call(&mut self, region: Region, callee: Func) {
        let ir = &mut *self.ir;
        let block = ir.add_block(region, callee.function().inputs(ir));
        ir.set_cursor(Place::End(block));
        ir.set_cursor_location(callee.location(ir));
        let call = Call::to(callee, ir, block.args(ir)).insert(ir);
        tfl::Yield::build().operands((*call).results(ir)).insert(ir);
    }
}

/// The name of a tensor in `tf.entry_function`. One that cannot be there is in the tensor's note.
fn listed_name(tensor: &Table, index: i64) -> Vec<u8> {
    let name = tensor.bytes("name");
    if is_listable(name) { name.to_vec() } else { format!("tensor_{index}").into_bytes() }
}

/// The attributes that give each of `tensors` its name in a signature.
fn index_paths(maps: &[Table], tensors: &[i64]) -> Fallible<Vec<Attr>> {
    let mut names = Map::<i64, Vec<Name>>::new();
    for map in maps.iter().rev() {
        names.entry(map.int("tensor_index")).or_default().push(Name::new(map.bytes("name")));
    }
    let path =
        |tensor| Some(Attr::dictionary([NamedAttr::new(INDEX_PATH, Attr::array([names.get_mut(tensor)?.pop()?]))]));
    let paths: Option<Vec<_>> = tensors.iter().map(path).collect();
    paths
        .filter(|paths| paths.len() == maps.len())
        .ok_or_else(|| "its signature does not fit its inputs and outputs".into())
}
