//! A `GraphDef` as a module of executor graphs: the graph is `@main`, and the functions that it reaches follow.
//!
//! The stages are those of the modules here. Messages become a [`Graph`] of nodes and edges, an [`Interface`] cuts a
//! [`Body`] out of that, and the [`Importer`] makes a function of the body, one op for each node in TensorFlow's order.

mod attrs;
mod constants;
mod facts;
mod file;
mod functions;
mod graph;
mod importer;
mod interface;
mod library;
mod locations;
mod nodes;
mod order;
mod signature;
mod types;

pub use attrs::{element_type, shape, tensor_type};
pub use constants::{constant, constant_of_bytes, list_items};
pub use file::{binary_form, is_graph_def, unreadable};
pub use graph::{Body, Graph, Node, Port};
pub use importer::Importer;
pub use interface::{Feed, Interface};
pub use locations::{DebugInfo, explain};
use relit_ir::{Attr, Diagnostic, Ir, Location, Name, NamedAttr, Op};
use relit_protobuf::MessageRef;
pub use signature::group_lengths;

use crate::schema::GRAPH;

/// The cause of a failure names the node or function. The caller adds the file.
pub type Result<T> = std::result::Result<T, String>;

pub type Listener<'a> = &'a dyn Fn(&[u8]);

/// How nodes become ops, in the graph and in its functions.
#[derive(Clone, Copy, Default)]
pub struct ImportOptions<'a> {
    /// Otherwise most results have no rank.
    pub infers_shapes: bool,
    /// Believes each node's `_output_shapes`.
    pub trusts_output_shapes: bool,
    /// Gives each function its name in the library, as `tf._original_func_name`.
    pub keeps_original_names: bool,
    /// Gives a variable or table that has no `shared_name` the one that TensorFlow would use.
    pub names_resources: bool,
    /// Reads a `LegacyFedInput` without inputs as a placeholder.
    pub converts_legacy_inputs: bool,
    /// Makes each constant a splat of its first element.
    pub splats_constants: bool,
    /// The `OpDef`s of ops that TensorFlow does not have.
    pub custom_ops: &'a [MessageRef<'a>],
    /// In place of the graph's own.
    pub debug_info: Option<MessageRef<'a>>,
    /// Is told of the bytes of each large constant once they have been copied.
    pub on_copied: Option<Listener<'a>>,
}

/// Which part of the graph becomes `@main`.
pub enum Entry {
    /// Its `_Arg` and `_Retval` nodes are the arguments and results, and the control outputs are these.
    Function {
        targets: Vec<Name>,
        soft_placement: bool,
        compile_device_type: Option<Name>,
    },
    Cut(Interface),
    /// A function if it has such nodes, and otherwise all of it, without arguments or results.
    Whole,
    /// Unless some are named, its placeholders are the arguments, and the nodes that nothing reads give the results.
    Guessed(Interface),
}

/// Reads a GraphDef in either form.
pub fn import(
    ir: &mut Ir,
    file: Name,
    bytes: &[u8],
    entry: &Entry,
    options: ImportOptions,
) -> std::result::Result<Op, Diagnostic> {
    let binary = binary_form(&GRAPH, file, bytes)?;
    let graph_def = GRAPH.read(&binary).map_err(|why| unreadable(Location::file(file), &why))?;
    import_graph(ir, graph_def, entry, options).map_err(|why| Diagnostic::error(Location::file(file), why))
}

/// The op and the attributes of a `NodeDef` in its binary form. A function is a `#tf_type.func`.
pub fn read_node(bytes: &[u8]) -> Result<Node> {
    Node::read(crate::schema::NODE.read(bytes)?, &ImportOptions::default())
}

fn import_graph<'a>(ir: &mut Ir, graph_def: MessageRef<'a>, entry: &Entry, options: ImportOptions<'a>) -> Result<Op> {
    if !graph_def.has("node") && !graph_def.has("library") && !graph_def.has("versions") {
        return Err("this is no GraphDef: it has no nodes, functions or versions".into());
    }
    let mut importer = Importer::new(ir, graph_def, options)?;
    let graph = importer.graph()?;
    let is_function = graph.nodes.iter().any(|node| node.is_argument() || node.is_result());
    let (body, attrs) = match entry {
        Entry::Function { targets, soft_placement, compile_device_type } => {
            as_function(&mut importer, graph, targets, *soft_placement, *compile_device_type)?
        }
        Entry::Whole if is_function => as_function(&mut importer, graph, &[], false, None)?,
        Entry::Guessed(given) if is_function && given.feeds.is_empty() && given.fetches.is_empty() => {
            as_function(&mut importer, graph, &given.targets, false, None)?
        }
        Entry::Whole => (importer.cut(graph, &Interface::default())?, Vec::new()),
        Entry::Guessed(given) => {
            let interface = importer.guess_interface(&graph, given.clone())?;
            (importer.cut(graph, &interface)?, vec![interface.entry_function()])
        }
        Entry::Cut(interface) => (importer.cut(graph, interface)?, vec![interface.entry_function()]),
    };
    importer.add_function("main".into(), &body, &attrs)?;
    importer.finish()
}

fn as_function(
    importer: &mut Importer,
    graph: Graph,
    targets: &[Name],
    soft_placement: bool,
    compile_device_type: Option<Name>,
) -> Result<(Body, Vec<NamedAttr>)> {
    let interface = Interface { targets: targets.to_vec(), ..Interface::of_function(&graph)? };
    let mut attrs =
        vec![interface.entry_function(), NamedAttr::new("allow_soft_placement", Attr::bool(soft_placement))];
    attrs.extend(compile_device_type.map(|name| NamedAttr::new("_xla_compile_device_type", Attr::string(name))));
    Ok((importer.cut(graph, &interface)?, attrs))
}
