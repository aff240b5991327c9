//! Passes on branches, loops and calls: between their forms, and on the values that they carry.

pub mod decompose_optionals;
pub mod drop_shape_invariant;
pub mod functional_to_cfg;
pub mod functional_to_regions;
pub mod hoist_loop_invariant;
pub mod materialize_passthrough;
pub mod one_use_per_function;
pub mod regions_to_functional;
pub mod regions_to_scf;
pub mod remove_unused_arguments;
pub mod remove_unused_while_results;

use relit_core_dialects::func::{Call, Func};
use relit_ir::symbols::{SYMBOL_NAME, SymbolInserter, Visibility};
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Casts, at the cursor, each value that does not have its wanted type.
pub(crate) fn cast_all(ir: &mut Ir, values: &[Value], types: &[Type]) -> Vec<Value> {
    let cast = |(&value, &ty): (&Value, &Type)| if value.ty(ir) == ty { value } else { tf::cast(ir, value, ty) };
    values.iter().zip(types).map(cast).collect()
}

/// Calls `callee` at the cursor, with casts where its arguments need them.
fn call(ir: &mut Ir, callee: Func, arguments: &[Value]) -> Vec<Value> {
    let arguments = cast_all(ir, arguments, callee.function().inputs(ir));
    Call::to(callee, ir, &arguments).insert(ir).results(ir).to_vec()
}

/// Whether nothing reads an argument of a loop's condition. Being passed on to the body does not count.
fn is_only_forwarded(argument: Value, test: tf::Yield, ir: &Ir) -> bool {
    argument.uses(ir).all(|it| it.user(ir) == *test && it.index(ir) == argument.index(ir) + 1)
}

/// The functions of a branch or loop, in the order in which TensorFlow takes them.
pub(crate) fn functions_of(op: Op, ir: &Ir) -> Vec<Function> {
    let mut functions = referenced_functions(ir, op);
    if op.is::<tf::If>(ir) {
        functions.reverse();
    }
    functions
}

/// Adds a private copy of `function` to its module.
pub(crate) fn private_copy(function: Function, suffix: &str, symbols: &mut SymbolInserter, ir: &mut Ir) -> Function {
    let copy = Function::wrap(ir.clone_detached(*function, &mut Mapping::new()));
    ir.set_attr(copy, SYMBOL_NAME, format!("{}_{suffix}", function.sym_name(ir)));
    ir.set_visibility(copy, Visibility::Private);
    symbols.insert(ir, copy, None);
    copy
}

/// Makes a call, a branch or a loop run other functions, for those that have an `other`.
pub(crate) fn retarget(op: Op, ir: &mut Ir, mut other: impl FnMut(Function, &mut Ir) -> Option<Function>) {
    let mut rename = |name: Attr, ir: &mut Ir| {
        let function = ir.resolve_symbol(op, name).and_then(|it| it.cast::<Function>(ir));
        function.and_then(|it| other(it, ir)).map_or(name, |other| Attr::symbol(other.sym_name(ir)))
    };
    for key in ["then_branch", "else_branch", "branches", "cond", "body", "f", "callee"] {
        let Some(old) = op.attr(ir, key) else { continue };
        let new = match old.as_array() {
            Some(names) => Attr::array(names.iter().map(|&name| rename(name, ir))),
            None => rename(old, ir),
        };
        ir.set_attr(op, key, new);
    }
}
