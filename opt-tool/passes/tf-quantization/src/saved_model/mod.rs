//! The passes that make a quantized module a SavedModel again: one graph, with its initializers and a checkpoint.

pub mod checkpoints;
pub mod hash_tables;
pub mod insert_main;
pub mod merge_functions;
pub mod merge_resources;
pub mod no_inlining;
pub mod shape_constants;
pub mod unfreeze;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{INDEX_PATH, INITIALIZER_TYPE, RESTORE_OP, SessionInitializer};
use relit_tensorflow_dialects::{tf, tf_type};

const MAIN: &str = "main";
const ENTRY: &str = "tf.entry_function";

/// The function that writes the checkpoint.
const SAVE: &str = "tf_quant__save";

/// The index path of the argument that says where the checkpoint is.
const FILE_PREFIX: &str = "__tf_file_prefix";

/// Describes a call. A `tf.PartitionedCall` promises to have no effects, so it goes if its results are unused.
pub fn call_of(function: Function, arguments: &[Value], ir: &Ir) -> NewOp {
    // The ops of a graph only arrange those inside them.
    let is_frame = |op: Op| op == *function || op.dialect_name(ir) == "tf_executor";
    let is_pure = function.walk::<Op>(ir).into_iter().all(|op| is_frame(op) || op.is_effect_free(ir));
    match is_pure && !function.is_declaration(ir) {
        true => tf::edit::partitioned_call(Attr::symbol(function.sym_name(ir)), arguments).untyped(),
        false => tf::edit::stateful_call(function.sym_name(ir), arguments).untyped(),
    }
}

fn initializers(module: Module, ir: &Ir) -> Vec<Func> {
    SessionInitializer::of_module(*module, ir).map(|it| it.functions(ir)).unwrap_or_default()
}

/// The initializer that gives the variables their values.
fn restorer(module: Module, ir: &Ir) -> Option<Func> {
    initializers(module, ir).into_iter().find(|it| it.read(ir, INITIALIZER_TYPE) == Some(RESTORE_OP))
}

fn string_type(shape: &[i64]) -> Type {
    Type::tensor(shape, tf_type::string())
}

/// The attributes of an argument that says where the checkpoint is.
fn file_prefix_attrs() -> Attr {
    Attr::dictionary([NamedAttr::new(INDEX_PATH, Attr::string_list(&[FILE_PREFIX]))])
}

/// Adds a last argument with the dictionary `attrs`. An entry function knows it as the tensor `name`.
fn add_argument(function: Function, ty: Type, attrs: Attr, name: &str, ir: &mut Ir) -> Option<Value> {
    let dictionaries = [function.arg_dictionaries(ir), vec![attrs]].concat();
    let argument = ir.add_arg(function.entry(ir)?, ty, function.location(ir));
    function.set_signature(ir, [function.inputs(ir), &[ty]].concat(), function.outputs(ir));
    function.set_dictionaries(ir, Function::ARG_ATTRS, dictionaries);
    if let Some(entry) = function.attr(ir, ENTRY) {
        let known = entry.get("inputs").and_then(Attr::as_str).filter(|names| !names.is_empty());
        let names = known.map_or(format!("{name}:0"), |known| format!("{known},{name}:0"));
        ir.set_attr(function, ENTRY, entry.with_entry("inputs", Some(names.as_str().into())));
    }
    Some(argument)
}
