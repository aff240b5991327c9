//! From a model file to a module. Nothing in the file is trusted: every index and size is checked before use.

mod operator;
mod subgraph;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_ir::{
    Attr, Diagnostic, Function, Ir, Location, Map, Name, NamedAttr, Op, OpKind, Place, Region, Set, Severity, Type,
};
use relit_tflite_dialects::tfl;

use self::subgraph::Ends;
use crate::attr_names::{DESCRIPTION, ENTRY_FUNCTION, EXPORTED_NAMES, INDEX_PATH, METADATA};
use crate::control_edges::{self, Edge};
use crate::flat::Table;
use crate::{Fallible, SCHEMA_VERSION, locations, member, read_model};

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
    /// The user asked for `stablehlo` ops, and is to be told that they stay `vhlo` ops.
    pub expects_stablehlo: bool,
}

/// The module, not yet verified, for the model in the file `name`.
pub fn import(ir: &mut Ir, name: Name, bytes: &[u8], options: &ImportOptions) -> Result<Op, Diagnostic> {
    let location = Location::file(name);
    let module = read_model(bytes).and_then(|model| {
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
            inlined: Set::new(),
            depth: 0,
            calls: Vec::new(),
            constants: Map::new(),
            constant_budget: bytes.len().saturating_mul(MOST_SHARING),
        };
        importer.module()
    });
    let module = module.map_err(|why| Diagnostic::error(location, why))?;
    if options.expects_stablehlo && module.walk::<Op>(ir).iter().any(|op| op.dialect_name(ir) == "vhlo") {
        let message = "the model's StableHLO operators are read as vhlo ops, as with --disable-vhlo-to-stablehlo";
        ir.report(Diagnostic::new(Severity::Warning, location, message.into()));
    }
    Ok(module)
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
    /// The subgraphs that have become regions.
    inlined: Set<i64>,
    /// How many of those are being read.
    depth: usize,
    /// The regions that are to call a function, once its type is known.
    calls: Vec<(Region, Name)>,
    constants: Map<(i64, Type), Attr>,
    constant_budget: usize,
}

impl<'a> Importer<'a> {
    fn module(&mut self) -> Fallible<Op> {
        let (model, subgraphs) = (self.model, self.model.tables("subgraphs"));
        if model.int("version") != SCHEMA_VERSION {
            return Err(format!("the model has version {} of the schema, not {SCHEMA_VERSION}", model.int("version")));
        }
        member(subgraphs, 0, "subgraph")?;
        let module =
            *Module::build().at(self.location).attr("tfl.schema_version", Attr::i32(SCHEMA_VERSION)).detached(self.ir);
        let body = self.ir.add_block(module.region(self.ir, 0), &[]);
        self.read_metadata(module)?;
        let mut signatures = vec![Vec::new(); subgraphs.len()];
        for signature in model.tables("signature_defs") {
            member(subgraphs, signature.int("subgraph_index"), "subgraph")?;
            signatures[signature.int("subgraph_index") as usize].push(signature);
        }
        self.name_functions();
        let (regions, mut is_saved_model) = (self.region_subgraphs(), false);
        for (index, signatures) in signatures.iter().enumerate() {
            if index > 0 && signatures.is_empty() && regions.contains(&(index as i64)) {
                continue;
            }
            self.ir.set_cursor(Place::End(body));
            let function = self.function(index, signatures).map_err(|why| format!("in subgraph {index}: {why}"))?;
            is_saved_model |= function.has_attr(self.ir, EXPORTED_NAMES);
        }
        if is_saved_model {
            self.ir.set_attr(module, "tf_saved_model.semantics", Attr::unit());
        }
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
            (offset, size) => (self.file.get(offset..).and_then(|rest| rest.get(..size)))
                .ok_or_else(|| format!("the file is truncated or corrupt: it lacks {size} bytes at offset {offset}")),
        }
    }

    fn read_metadata(&mut self, module: Op) -> Fallible<()> {
        if !self.model.ints("metadata_buffer").is_empty() {
            return Err("the model has metadata without a name, which is not supported".into());
        }
        for entry in self.model.tables("metadata") {
            let (name, data) = (Name::new(entry.bytes("name")), self.buffer(entry.int("buffer"))?);
            self.spend(data.len())?;
            if self.metadata.insert(name, data).is_some_and(|earlier| earlier != data) {
                return Err(format!("the model has two values for the metadata '{name}'"));
            }
        }
        if let Some(bytes) = self.metadata.remove(&Name::new(control_edges::KEY)) {
            self.edges = control_edges::decode(bytes).ok_or("the model's control dependencies are corrupt")?;
        }
        if let Some(bytes) = self.metadata.remove(&Name::new(locations::KEY)) {
            self.locations = locations::decode(bytes).map_err(|why| format!("in the debug metadata: {why}"))?;
        }
        // This one describes the file rather than the model.
        self.metadata.remove(&Name::new("buffer_location"));
        if !self.metadata.is_empty() {
            let entries = self.metadata.iter().map(|(&name, data)| NamedAttr::new(name, Name::new(data)));
            self.ir.set_attr(module, METADATA, Attr::dictionary(entries));
        }
        if self.model.get("description").is_some() {
            self.ir.set_attr(module, DESCRIPTION, Name::new(self.model.bytes("description")));
        }
        Ok(())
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

    fn function(&mut self, index: usize, signatures: &[&Table]) -> Fallible<Function> {
        let (subgraph, name) = (&self.model.tables("subgraphs")[index], self.names[index]);
        let location = Location::named(name, self.location);
        let function = Func::declare(name, Type::function([], [])).at(location).insert(self.ir).function();
        let (own, mut ends) = (Ends::of(subgraph), Ends::of(subgraph));
        if index == 0 {
            ends.choose(subgraph, self.options)?;
        }
        self.fill(function.body(self.ir), index, &ends, location, "func.return")?;
        function.update_signature(self.ir);
        if index > 0 && signatures.is_empty() {
            self.ir.set_attr(function, relit_ir::symbols::VISIBILITY, "private");
            return Ok(function);
        }
        let tensors = subgraph.tables("tensors");
        let names = |(side, indices): (&str, &Vec<i64>)| {
            let names: Vec<_> = indices.iter().map(|&index| tensors[index as usize].bytes("name")).collect();
            (!names.is_empty()).then(|| NamedAttr::new(side, Name::new(names.join(&b','))))
        };
        let sides = [("inputs", &ends.inputs), ("outputs", &ends.outputs)];
        self.ir.set_attr(function, ENTRY_FUNCTION, Attr::dictionary(sides.into_iter().filter_map(names)));
        if let Some(first) = signatures.first().filter(|_| ends == own) {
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
        Ok(function)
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
