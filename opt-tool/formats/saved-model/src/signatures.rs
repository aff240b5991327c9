//! A function for each signature, cut out of the model's graph, and one for each op that initializes the model.

use relit_graphdef::import::{Body, Feed, Graph, ImportOptions, Importer, Interface, Result, element_type, shape};
use relit_ir::text::comma_list;
use relit_ir::{Attr, Ir, Name, NamedAttr, Op, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf_saved_model::{Asset, INIT_OP, INITIALIZER_TYPE, RESTORE_OP, SessionInitializer};
use relit_tensorflow_dialects::tf_type;

use crate::checkpoint::{Checkpoint, PREFIX};
use crate::exports::{append, exported_as, label};
use crate::meta_graph::MetaGraph;
use crate::restore;
use crate::variables::Variables;

/// A function that is to be exported.
struct Export {
    symbol: Name,
    body: Body,
    attrs: Vec<NamedAttr>,
    /// The index paths of its first arguments and of its results, and the symbols that its other arguments are.
    inputs: Vec<Attr>,
    outputs: Vec<Attr>,
    bound: Vec<Name>,
}

/// Without a checkpoint, variables stay as they are, and the graph's own op restores them.
pub fn import<'a>(
    ir: &mut Ir,
    meta_graph: MetaGraph<'a>,
    checkpoint: Option<Checkpoint>,
    exported_names: &[Name],
    options: ImportOptions<'a>,
) -> Result<Op> {
    let options = ImportOptions { keeps_original_names: true, ..options };
    let mut importer = Importer::new(ir, meta_graph.graph_def(), options)?;
    let graph = importer.graph()?;
    let mut exports = Vec::new();
    for (name, def) in chosen_signatures(meta_graph, exported_names)? {
        exports.push(signature(&mut importer, &graph, name, def).map_err(|why| format!("signature '{name}': {why}"))?);
    }
    let signature_count = exports.len();
    let mut assets = Vec::new();
    for (index, asset) in meta_graph.assets()?.into_iter().enumerate() {
        let (symbol, path) =
            (format!("__tf_saved_model_asset{index}_{}", asset.name), format!("assets/{}", asset.name));
        assets.push((asset.tensor, add_asset(&mut importer, &symbol, &path)));
    }
    if let Some((restore_op, file)) = meta_graph.saver().filter(|_| checkpoint.is_none()) {
        let variables = [(file, add_asset(&mut importer, "__tf_saved_model_variables", PREFIX))];
        exports.push(initializer(&mut importer, &graph, restore_op, RESTORE_OP, &[&assets[..], &variables].concat())?);
    }
    if let Some(init_op) = meta_graph.init_op()? {
        exports.push(initializer(&mut importer, &graph, init_op, INIT_OP, &assets)?);
    }
    if let Some(checkpoint) = checkpoint {
        let setup = lift_variables(&mut importer, meta_graph, checkpoint, &graph, &mut exports)?;
        let setup = setup.map(|body| Export::initializer(&mut importer, "restore".into(), RESTORE_OP, body));
        exports.splice(signature_count..signature_count, setup);
    }

    if exports.len() > signature_count {
        let initializers = Attr::array(exports[signature_count..].iter().map(|export| Attr::symbol(export.symbol)));
        append(SessionInitializer::new().initializers(initializers), importer.module, importer.ir);
    }
    for export in exports {
        let function = importer.add_function(export.symbol, &export.body, &export.attrs)?;
        label(function.function(), &export.inputs, &export.bound, &export.outputs, importer.ir);
    }
    importer.finish()
}

fn chosen_signatures<'a>(meta_graph: MetaGraph<'a>, names: &[Name]) -> Result<Vec<(Name, MessageRef<'a>)>> {
    let mut signatures = meta_graph.signatures();
    if let Some(missing) = names.iter().find(|&name| !signatures.iter().any(|(other, _)| other == name)) {
        let choices = comma_list(signatures.iter().map(|(name, _)| format!("'{name}'")));
        return Err(format!("the model has no signature '{missing}'; it has {choices}"));
    }
    if signatures.is_empty() {
        return Err("the model has no signature; --savedmodel-objectgraph-to-mlir reads its objects".into());
    }
    signatures.retain(|(name, _)| names.is_empty() || names.contains(name));
    Ok(signatures)
}

fn signature(importer: &mut Importer, graph: &Graph, name: Name, def: MessageRef) -> Result<Export> {
    let (inputs, outputs) = (def.entries("inputs"), def.entries("outputs"));
    if let Some((key, _)) = inputs.iter().chain(&outputs).find(|(_, info)| !info.has("name")) {
        return Err(format!("'{key}' is a sparse or composite tensor, which no one value can hold"));
    }
    let feed = |(_, info): &(Name, MessageRef)| {
        let element = info.has("dtype").then(|| element_type(info.int("dtype")).map(tf_type::drop_ref)).transpose()?;
        let shape = info.messages("tensor_shape").next().map(shape).transpose()?;
        Ok(Feed { tensor: info.name("name"), element, shape })
    };
    let interface = Interface {
        feeds: inputs.iter().map(feed).collect::<Result<_>>()?,
        fetches: outputs.iter().map(|(_, info)| info.name("name")).collect(),
        targets: Vec::new(),
        prunes: true,
        is_declared: true,
    };
    let paths = |tensors: &[(Name, _)]| tensors.iter().map(|&(key, _)| Attr::array([Attr::string(key)])).collect();
    Ok(Export {
        symbol: importer.unique_symbol(name),
        body: importer.cut(graph.clone(), &interface)?,
        attrs: vec![interface.entry_function(), exported_as([name])],
        inputs: paths(&inputs),
        outputs: paths(&outputs),
        bound: Vec::new(),
    })
}

fn add_asset(importer: &mut Importer, symbol: &str, path: &str) -> Name {
    let symbol = importer.unique_symbol(symbol.into());
    append(Asset::new().sym_name(symbol).filename(Name::new(path)), importer.module, importer.ir);
    symbol
}

/// A function that runs `op`. Each of `files` is a tensor, and the asset whose path it is fed.
fn initializer(importer: &mut Importer, graph: &Graph, op: Name, kind: &str, files: &[(Name, Name)]) -> Result<Export> {
    let target = graph.port(op.as_bytes()).ok_or_else(|| format!("the {kind} '{op}' is missing"))?;
    let (target, path) = (graph.nodes[target.node].name, Type::tensor(&[], tf_type::string()));
    let feeds = files.iter().map(|&(tensor, _)| Feed::typed(tensor, path)).collect();
    let interface = Interface { feeds, targets: vec![target], prunes: true, ..Interface::default() };
    let body = importer.cut(graph.clone(), &interface)?;
    let bound = files.iter().map(|&(_, asset)| asset).collect();
    Ok(Export { bound, ..Export::initializer(importer, target, kind, body) })
}

impl Export {
    fn initializer(importer: &mut Importer, name: Name, kind: &str, body: Body) -> Export {
        let symbol = importer.unique_symbol(name);
        let exported = exported_as([format!("__tf_saved_model_session_initializer_{symbol}").into()]);
        let attrs = vec![exported, NamedAttr::new(INITIALIZER_TYPE, Attr::string(kind))];
        Export { symbol, body, attrs, inputs: Vec::new(), outputs: Vec::new(), bound: Vec::new() }
    }
}

/// Returns the initializer of the state that cannot be lifted.
fn lift_variables(
    importer: &mut Importer,
    meta_graph: MetaGraph,
    checkpoint: Checkpoint,
    graph: &Graph,
    exports: &mut [Export],
) -> Result<Option<Body>> {
    let restored = meta_graph.saver().map(|(restore_op, _)| restore::trace(importer, graph, restore_op)).transpose()?;
    let bodies = exports.iter().map(|export| &export.body);
    let mut variables = Variables::new(importer, checkpoint, graph, restored.unwrap_or_default(), bodies)?;
    for export in exports {
        export.bound.extend(variables.lift(&mut export.body, importer)?);
    }
    Ok(variables.into_initializer())
}
