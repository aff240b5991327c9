//! Turns a SavedModel into a plain module, whose functions have the names under which they were exported.
//!
//! The runtime then finds initializers by name too, and runs each on one thread. Global tensors and assets must have
//! been bound before. With `hoist-invariant-ops`, what is the same on every run is computed once: see `hoist`.
//! A module that is no SavedModel stays as it is.

mod hoist;

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::{SYMBOL_NAME, SymbolInserter};
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfrt;
use relit_tensorflow_dialects::tf_saved_model::{self, SessionInitializer};

use crate::functions;

pub static PASS: Pass<Options> =
    pass!("tfrt-lower-tf-savedmodel", "Turn a SavedModel into a plain module for TFRT", run);

options! {
    pub struct Options {
        /// Compute once what is the same on every run
        hoist_invariant_ops: bool,
        /// Fetch a function's hoisted values with one op a device
        fuse_get_resource_ops: bool = true,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if !tf_saved_model::has_semantics(*module, ir) {
        return Ok(());
    }
    let functions = functions::defined_in(module, ir);
    for function in &functions {
        let bound = (0..function.args(ir).len()).find(|&it| tf_saved_model::bound_input(*function, ir, it).is_some());
        if let Some(index) = bound {
            return Err(function.error(ir, format_args!("argument {index} is still bound to a global tensor or asset")));
        }
    }
    if cx.hoist_invariant_ops {
        hoist::run(module, ir, cx.fuse_get_resource_ops);
    }
    for initializer in functions::initializers(module, ir) {
        ir.set_attr(initializer, tfrt::COST_THRESHOLD, Attr::i64(1));
    }
    SessionInitializer::of_module(*module, ir).into_iter().for_each(|op| _ = ir.erase(op));
    for global in
        module.children(ir).filter(|op| op.dialect_name(ir) == tf_saved_model::DIALECT.name).collect::<Vec<_>>()
    {
        ir.erase(global);
    }
    let exported: Vec<_> = functions.iter().map(|&it| (it, tf_saved_model::exported_names(*it, ir))).collect();
    functions.into_iter().for_each(|function| strip(function, ir));
    remove_own_attrs(*module, ir);
    rename(module, exported, ir);
    Ok(())
}

fn is_own(attr: &NamedAttr) -> bool {
    attr.name.split_once('.').is_some_and(|(dialect, _)| dialect == tf_saved_model::DIALECT.name)
}

fn remove_own_attrs(op: Op, ir: &mut Ir) {
    op.attrs(ir).to_vec().into_iter().filter(is_own).for_each(|attr| _ = ir.remove_attr(op, &attr.name));
}

fn strip(function: Function, ir: &mut Ir) {
    let without_own =
        |all: Attr| Attr::dictionary(all.as_dictionary().into_iter().flatten().copied().filter(|it| !is_own(it)));
    let lists = [
        (Function::ARG_ATTRS, function.arg_dictionaries(ir)),
        (Function::RESULT_ATTRS, function.result_dictionaries(ir)),
    ];
    for (list, dictionaries) in lists {
        function.set_dictionaries(ir, list, dictionaries.into_iter().map(without_own).collect());
    }
    remove_own_attrs(*function, ir);
}

/// Gives each function its first exported name, and a copy of it each further one. Any other symbol with such a name
/// makes way.
fn rename(module: Module, exported: Vec<(Function, Vec<Name>)>, ir: &mut Ir) {
    let others: Vec<Op> =
        exported.iter().flat_map(|(_, names)| names).filter_map(|&it| ir.lookup_symbol(*module, it)).collect();
    let mut new_names = Map::new();
    for (function, names) in exported {
        let Some((&first, further)) = names.split_first() else { continue };
        new_names.insert(function.sym_name(ir), first);
        ir.set_attr(function, SYMBOL_NAME, first);
        for &name in further.iter().rev() {
            let copy = ir.clone_detached(*function, &mut Mapping::new());
            ir.set_attr(copy, SYMBOL_NAME, name);
            ir.move_op(copy, Place::After(*function));
        }
    }
    let mut symbols = SymbolInserter::new(module);
    for other in others.into_iter().filter(|other| !other.is_public(ir)).collect::<Vec<_>>() {
        let (old, place) = (other.symbol_name(ir), other.next(ir).map(Place::Before));
        new_names.extend(old.zip(Some(symbols.insert(ir, other, place))));
    }
    ir.rename_symbol_uses(*module, &|name| new_names.get(&name).copied());
}
