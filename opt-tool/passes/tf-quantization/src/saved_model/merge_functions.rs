//! Moves the graphs of the initializers, and of the function that saves, into that of `main`. A GraphDef has only one,
//! in which a node stands for each of them.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, is_control};
use relit_tensorflow_dialects::tf_saved_model::{
    INDEX_PATH, INIT_OP, INITIALIZER_TYPE, RESTORE_OP, SessionInitializer,
};

use super::{FILE_PREFIX, MAIN, SAVE, add_argument, file_prefix_attrs, initializers, string_type};

pub static INITIALIZERS: Pass = pass!(
    "quant-merge-initializer-function-ops-to-main",
    "Move the graphs of the initializers into that of main",
    merge_initializers
);
pub static SAVING: Pass =
    pass!("quant-merge-save-function-ops-to-main", "Move the graph that saves into that of main", merge_save);

fn graph_of(function: Func, ir: &Ir) -> Option<Graph> {
    function.children(ir).next()?.cast(ir)
}

/// `main` with its graph, unless it has none.
fn main_graph(module: Module, ir: &Ir) -> Result<Option<(Function, Graph)>, Diagnostic> {
    let main = ir.lookup_symbol(*module, MAIN.into()).and_then(|main| main.cast::<Func>(ir));
    let main = main.ok_or_else(|| module.plain_error(ir, "Main function op not found."))?;
    Ok(graph_of(main, ir).map(|graph| (main.function(), graph)))
}

/// Copies the nodes of `from` to the end of `into`, and adds the node `last`, which waits for them and is fetched.
fn merge(from: Graph, into: Graph, copies: &mut Mapping, last: impl Build, ir: &mut Ir) {
    ir.cursor_before(into.fetch(ir));
    for node in from.body_block(ir).ops_before_terminator(ir).collect::<Vec<_>>() {
        ir.clone_op(node, copies);
    }
    let (awaited, last) = (copies.values(from.fetch(ir).operands(ir)), last.insert(ir).op());
    let island = Island::around(ir, last, &awaited);
    ir.push_operand(into.fetch(ir), island.control(ir));
}

fn named(name: &str) -> Location {
    Location::named(name, Location::unknown())
}

fn check_initializer(function: Func, ir: &Ir) -> Verdict {
    let name = function.function().sym_name(ir);
    if !function.has_attr(ir, INITIALIZER_TYPE) {
        let message = format!("Initializer func op does not have {INITIALIZER_TYPE} attribute. Func op: {name}");
        return Err(function.plain_error(ir, message));
    }
    let Some(fetch) = graph_of(function, ir).map(|graph| graph.fetch(ir)) else { return Ok(()) };
    let Some(data) = fetch.operands(ir).iter().find(|&&value| !is_control(value, ir)) else { return Ok(()) };
    let message = format!(
        "Validation failed for the initializer function: {name}. All initializer function's fetches should be \
         tf_executor::ControlType. Got: {}.",
        data.ty(ir)
    );
    Err(fetch.plain_error(ir, message))
}

fn merge_initializers(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some((main, into)) = main_graph(module, ir)? else { return Ok(()) };
    let Some(session) = SessionInitializer::of_module(*module, ir) else { return Ok(()) };
    let mut functions = initializers(module, ir);
    let failed = |error: Diagnostic| error.then(module.plain_error(ir, "Validation on initializer functions failed."));
    functions.iter().try_for_each(|&function| check_initializer(function, ir)).map_err(failed)?;

    for kind in [RESTORE_OP, INIT_OP] {
        let is_next =
            |it: &Func| it.read(ir, INITIALIZER_TYPE) == Some(kind) && **it != *main && graph_of(*it, ir).is_some();
        let Some(function) = functions.iter().position(is_next).map(|at| functions.remove(at)) else { continue };
        let (mut copies, source) = (Mapping::new(), function.function());
        for (index, attrs) in source.arg_dictionaries(ir).into_iter().enumerate() {
            let old = source.args(ir)[index];
            if old.is_unused(ir) {
                continue;
            }
            copies.insert(old, add_argument(main, old.ty(ir), attrs, &format!("{kind}_{index}"), ir).unwrap_or(old));
        }
        let last = tf::NoOp::new().at(named(&format!("{kind}_{}", source.sym_name(ir))));
        if let Some(from) = graph_of(function, ir) {
            merge(from, into, &mut copies, last, ir);
        }
        ir.erase(function);
    }
    let left: Vec<Attr> = functions.iter().map(|it| Attr::symbol(it.function().sym_name(ir))).collect();
    session.set_initializers(ir, Attr::array(left));
    Ok(())
}

fn merge_save(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let main = main_graph(module, ir)?;
    let Some(save) = ir.lookup_symbol(*module, SAVE.into()).and_then(|it| it.cast::<Func>(ir)) else { return Ok(()) };
    if let (Some((main, into)), Some(from)) = (main, graph_of(save, ir)) {
        let &[own_prefix] = save.function().args(ir) else {
            return Err(save.error(ir, "must take just a file prefix"));
        };
        let is_prefix = |&at: &usize| main.arg_attr(ir, at, INDEX_PATH) == Some(Attr::string_list(&[FILE_PREFIX]));
        let prefix = (0..main.args(ir).len()).find(is_prefix).map(|at| main.args(ir)[at]);
        let prefix = prefix.or_else(|| add_argument(main, string_type(&[]), file_prefix_attrs(), FILE_PREFIX, ir));
        let (prefix, mut copies) = (prefix.unwrap_or(own_prefix), Mapping::new());
        copies.insert(own_prefix, prefix);
        let last = tf::Identity::new(prefix).result(prefix.ty(ir)).at(named("tf_quant__save_op"));
        merge(from, into, &mut copies, last, ir);
    }
    ir.erase(save);
    Ok(())
}
