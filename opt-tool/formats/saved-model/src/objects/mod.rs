//! The object graph of a TensorFlow 2 model. Its functions, variables and constants are exported under their paths.

mod functions;
mod names;
mod values;

use relit_graphdef::import::{Graph, ImportOptions, Importer, Result, tensor_type};
use relit_ir::{Attr, Function, Ir, Map, Name, Op, Set};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf_saved_model::GlobalTensor;

use crate::checkpoint::Checkpoint;
use crate::exports::{add_global, exported_as, label};
use crate::meta_graph::MetaGraph;
use names::{index_paths, object_index, object_paths};

/// The functions that TensorFlow adds to a model for its own use.
const INTERNAL_FUNCTIONS: [&str; 3] =
    ["__inference__traced_save_", "__inference__traced_restore_", "__inference_signature_wrapper_"];

struct Objects<'a> {
    all: Vec<MessageRef<'a>>,
    paths: Vec<Vec<Name>>,
    /// The paths under which each is exported.
    exported: Vec<Vec<Name>>,
}

pub fn import<'a>(
    ir: &mut Ir,
    meta_graph: MetaGraph<'a>,
    checkpoint: Checkpoint,
    exported_names: &[Name],
    options: ImportOptions<'a>,
) -> Result<Op> {
    let object_graph = meta_graph.object_graph().ok_or("the model has no object graph, as those of TensorFlow 2 do")?;
    let objects = Objects::new(object_graph, exported_names)?;
    let mut importer = Importer::new(ir, meta_graph.graph_def(), ImportOptions { infers_shapes: true, ..options })?;
    let globals = objects.add_globals(&mut importer, checkpoint)?;

    let mut library: Vec<Name> = importer.functions().keys().copied().collect();
    library.retain(|name| !INTERNAL_FUNCTIONS.iter().any(|prefix| name.starts_with(prefix)));
    library.sort();
    let symbols: Map<Name, Name> =
        library.into_iter().map(|it| Ok((it, importer.mention(it)?))).collect::<Result<_>>()?;
    let module = importer.finish()?;

    let mut taken: Set<Name> =
        module.symbol_uses(ir).into_iter().flatten().filter_map(|it| it.reference.as_symbol()).collect();
    let concrete: Map<Name, MessageRef> = object_graph.entries("concrete_functions").into_iter().collect();
    for (index, object) in objects.all.iter().enumerate().filter(|(_, object)| object.has("function")) {
        let Some(path) = objects.exported[index].first() else { continue };
        let name = match object.message("function").strings("concrete_functions").collect::<Vec<_>>()[..] {
            [] => continue,
            [only] => Name::new(only),
            _ => {
                return Err(format!(
                    "the function '{path}' has several traces; --tf-savedmodel-exported-names can leave it out"
                ));
            }
        };
        let found = symbols.get(&name).and_then(|&symbol| ir.lookup_symbol(module, symbol)?.cast::<Function>(ir));
        let (mut function, &def) =
            found.zip(concrete.get(&name)).ok_or_else(|| format!("the function '{name}' is missing"))?;
        if !taken.insert(function.sym_name(ir)) || objects.trace_count(name) > 1 {
            function =
                functions::wrapper(function, format!("__sm_exported_{index}_{}", function.sym_name(ir)).into(), ir);
        }
        objects.export(function, def, &globals, ir).map_err(|why| format!("function '{path}': {why}"))?;
        ir.add_attrs(function, [exported_as(objects.exported[index].iter().copied())]);
    }
    Ok(module)
}

impl<'a> Objects<'a> {
    fn new(graph: MessageRef<'a>, wanted: &[Name]) -> Result<Objects<'a>> {
        let all: Vec<_> = graph.messages("nodes").collect();
        let paths = object_paths(&all)?;
        if let Some(missing) = wanted.iter().find(|&name| !paths.iter().flatten().any(|path| path == name)) {
            return Err(format!("the model has no object '{missing}'"));
        }
        let exported =
            |paths: &Vec<Name>| paths.iter().copied().filter(|it| wanted.is_empty() || wanted.contains(it)).collect();
        Ok(Objects { all, exported: paths.iter().map(exported).collect(), paths })
    }

    /// How many objects have this concrete function.
    fn trace_count(&self, name: Name) -> usize {
        let traces = self.all.iter().flat_map(|object| object.message("function").strings("concrete_functions"));
        traces.filter(|&trace| trace == name.as_bytes()).count()
    }

    fn symbol(&self, index: usize) -> Name {
        match self.exported[index].first().or(self.paths[index].first()) {
            Some(path) => format!("__sm_node{index}__{path}").into(),
            None => format!("__sm_node{index}").into(),
        }
    }

    /// Adds a global tensor for each variable and constant.
    fn add_globals(&self, importer: &mut Importer, mut checkpoint: Checkpoint) -> Result<Map<usize, GlobalTensor>> {
        let has = |field| self.all.iter().any(|object| object.has(field));
        let keys = if has("variable") { values::checkpoint_keys(&self.all, &mut checkpoint)? } else { Map::new() };
        let graph = if has("constant") { importer.graph()? } else { Graph::default() };
        let mut globals = Map::new();
        for (index, object) in self.all.iter().enumerate() {
            let (ty, value) = if let Some(variable) = object.messages("variable").next() {
                let key =
                    keys.get(&index).ok_or_else(|| format!("the checkpoint lacks '{}'", variable.name("name")))?;
                (tensor_type(variable.int("dtype"), variable.message("shape"))?, checkpoint.tensor(*key, None)?)
            } else if let Some(constant) = object.messages("constant").next() {
                let value = graph.find(constant.string("operation")).and_then(|node| graph.nodes[node].attr("value"));
                let typed = value.and_then(Attr::ty).zip(value);
                typed.ok_or_else(|| format!("the graph has no constant '{}'", constant.name("operation")))?
            } else {
                continue;
            };
            let symbol = importer.unique_symbol(self.symbol(index));
            let global = add_global(symbol, ty, Some(value), importer.module, importer.ir)?;
            global.set_is_mutable(importer.ir, object.has("variable"));
            importer.ir.add_attrs(global, [exported_as(self.exported[index].iter().copied())]);
            globals.insert(index, global);
        }
        Ok(globals)
    }

    /// `def` is the function's `SavedConcreteFunction`.
    fn export(
        &self,
        function: Function,
        def: MessageRef,
        globals: &Map<usize, GlobalTensor>,
        ir: &mut Ir,
    ) -> Result<()> {
        let global = |id| {
            let index = object_index(id, &self.all)?;
            let why = "which is no variable or constant; read the model through its signatures";
            globals.get(&index).copied().ok_or_else(|| format!("it captures '{}', {why}", self.symbol(index)))
        };
        let captured: Vec<GlobalTensor> = def.ints("bound_inputs").map(global).collect::<Result<_>>()?;
        // The signature is a pair: the positional arguments, and those with keywords.
        let halves = def.message("canonicalized_input_signature").message("tuple_value").messages("values");
        let (inputs, outputs) =
            (Vec::from_iter(halves.flat_map(index_paths)), index_paths(def.message("output_signature")));
        if inputs.len() + captured.len() != function.inputs(ir).len() || outputs.len() != function.outputs(ir).len() {
            return Err("its arguments and results are not plain tensors in lists, tuples and dictionaries".into());
        }
        functions::bind(function, &captured, ir);
        label(function, &inputs, &Vec::from_iter(captured.iter().map(|global| global.sym_name(ir))), &outputs, ir);
        Ok(())
    }
}
