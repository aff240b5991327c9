//! Reads a SavedModel as a module of the `tf_saved_model` dialect, through its signatures or its object graph.
//!
//! This crate may depend on `ir`, `protobuf`, the GraphDef format, and the core and TensorFlow dialects. It opens no
//! file: the caller hands it those of the model's folder.

mod checkpoint;
mod exports;
mod meta_graph;
mod objects;
mod restore;
mod schema;
mod signatures;
mod variables;

use meta_graph::MetaGraph;
use relit_graphdef::import::{ImportOptions, binary_form, unreadable};
use relit_ir::{Diagnostic, Ir, Location, Name, Op};

/// The names that the main file of a model may have.
pub const MAIN_FILES: [&str; 2] = ["saved_model.pb", "saved_model.pbtxt"];

/// The files of the checkpoint, by their paths within the model's folder.
pub type Files<'a> = &'a [(Name, &'a [u8])];

/// Which of its two descriptions a model is read through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A function for each signature. Variables become global tensors, with their values from the checkpoint.
    Signatures,
    /// The same, but variables stay, and an initializer restores them. The checkpoint is not read.
    UnliftedSignatures,
    /// The functions, variables and constants of a TensorFlow 2 object, under their paths from it.
    Objects,
}

pub struct Options<'a> {
    pub form: Form,
    /// Those of the graph to read. If empty, the only graph, or the one to `serve`.
    pub tags: Vec<Name>,
    /// The signatures or paths to export. If empty, all.
    pub exported_names: Vec<Name>,
    /// Keras exports its one function as `serve` and again as `serving_default`. This leaves out the first.
    pub skips_keras_twin: bool,
    pub graph: ImportOptions<'a>,
}

/// Reads the model whose main file is called `file` and holds `bytes`, in either form.
pub fn import(ir: &mut Ir, file: Name, bytes: &[u8], files: Files, options: &Options) -> Result<Op, Diagnostic> {
    let binary = binary_form(&schema::SAVED_MODEL, file, bytes)?;
    let model = schema::SAVED_MODEL.read(&binary).map_err(|why| unreadable(Location::file(file), &why))?;
    let mut read = || {
        let meta_graph = MetaGraph::select(model, &options.tags)?;
        // A model declares the custom ops that it uses.
        let custom_ops: Vec<_> = meta_graph.op_defs().chain(options.graph.custom_ops.iter().copied()).collect();
        let graph = ImportOptions { custom_ops: &custom_ops, names_resources: true, ..options.graph };
        let checkpoint = checkpoint::Checkpoint::new(files, graph);
        let module = match options.form {
            Form::Objects => objects::import(ir, meta_graph, checkpoint, &options.exported_names, graph)?,
            form => {
                let checkpoint = (form == Form::Signatures).then_some(checkpoint);
                let mut names = options.exported_names.clone();
                let present: Vec<_> = meta_graph.signatures().into_iter().map(|(name, _)| name).collect();
                if options.skips_keras_twin && names.is_empty() && present == ["serve", "serving_default"] {
                    names.push(present[1]);
                }
                signatures::import(ir, meta_graph, checkpoint, &names, graph)?
            }
        };
        exports::finish_module(module, ir);
        Ok(module)
    };
    read().map_err(|why: String| Diagnostic::error(Location::file(file), why))
}
