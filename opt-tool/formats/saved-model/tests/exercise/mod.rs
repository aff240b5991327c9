//! Reading TensorFlow's files in each way that the tool may, for the tests and the fuzz target.

use relit_core_dialects::{builtin, func};
use relit_graphdef::import::{Entry, ImportOptions, Interface};
use relit_ir::def::Registry;
use relit_ir::{Diagnostic, Ir, Name, Op, verify};
use relit_saved_model::{Form, Options};
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};
use relit_tensorflow_dialects::{tf, tf_executor, tf_saved_model, tf_type};

pub static DIALECTS: Registry = Registry(&[
    &builtin::DIALECT,
    &func::DIALECT,
    &tf::DIALECT,
    &tf_executor::DIALECT,
    &tf_saved_model::DIALECT,
    &tf_type::DIALECT,
]);

/// Each file with its name: the graph, the checkpoint's index, and its shards.
pub type Model = &'static [(&'static str, &'static [u8])];

macro_rules! model {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../../../../test-suites/opt-tool/saved-models/Inputs/", $folder, "/", $name)))),*]
    };
}

pub static MODELS: [Model; 2] = [
    model!("objects": "saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00001"),
    model!("session": "saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00002",
        "variables/variables.data-00001-of-00002"),
];

/// Imports, verifies, prints and reads back, and says whether the module is valid.
fn is_accepted(import: impl FnOnce(&mut Ir) -> Result<Op, Diagnostic>) -> bool {
    let mut ir = Ir::new(DIALECTS);
    let Some(module) = import(&mut ir).ok().filter(|&module| verify::verify(&ir, module).is_ok()) else { return false };
    let text = op_to_string(&ir, module, &PrintOptions::default());
    let source = Source::new("text", text.as_bytes());
    if let Err(error) = parse_file(&mut Ir::new(DIALECTS), source, ParseOptions::default()) {
        panic!("the printed module cannot be read back: {}", error.message);
    }
    true
}

pub fn is_graph(bytes: &[u8]) -> bool {
    let ways = [(Entry::Whole, false), (Entry::Guessed(Interface::default()), true)];
    let accepted = ways.map(|(entry, infers_shapes)| {
        let options = ImportOptions { infers_shapes, ..ImportOptions::default() };
        is_accepted(|ir| relit_graphdef::import::import(ir, "graph".into(), bytes, &entry, options))
    });
    accepted[0]
}

/// Reads `model` with these `bytes` in its file that is `changed`.
pub fn is_model(model: Model, changed: &str, bytes: &[u8]) -> bool {
    let files = model.iter().map(|&(name, sound)| (Name::from(name), if name == changed { bytes } else { sound }));
    let files: Vec<_> = files.collect();
    let accepted = [Form::Signatures, Form::Objects].map(|form| {
        let (tags, exported_names, graph) = Default::default();
        let options = Options { form, tags, exported_names, skips_keras_twin: false, graph };
        is_accepted(|ir| relit_saved_model::import(ir, files[0].0, files[0].1, &files[1..], &options))
    });
    accepted[0]
}
