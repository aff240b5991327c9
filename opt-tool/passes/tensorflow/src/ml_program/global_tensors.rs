//! Replaces each global tensor of a SavedModel with a global, and erases the arguments that were bound to it.
//! Every read and write in the module must be of one certain global tensor.

use relit_analysis::{HandleSources, Sources};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::ml_program::Global;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::{GlobalTensor, exported_names, has_semantics};

use super::{is_access, lower_access, uses_of_resources};
use crate::saved_model::bound_inputs;

pub static PASS: Pass =
    pass!("tf-saved-model-lower-globals-to-mlprogram", "Replace global tensors with the globals of ml_program", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    if !has_semantics(*module, ir) {
        return Ok(());
    }
    let (sources, mut accesses) = (HandleSources::new(module, ir), Map::<Op, Vec<Op>>::new());
    for operand in uses_of_resources(*module, &sources, ir) {
        let (user, sources) = (operand.user(ir), sources.of(operand.value(ir)));
        if is_access(operand, ir) {
            accesses.entry(accessed_tensor(user, &sources, ir)?).or_default().push(user);
        } else {
            let is_other = !sources.known.iter().any(|source| source.is::<GlobalTensor>(ir));
            ensure!(user, ir, is_other, "uses a global tensor, which can only be loaded and stored");
        }
    }
    let mut globals = Vec::new();
    for tensor in module.body_block(ir).ops_of::<GlobalTensor>(ir) {
        let mut names = exported_names(*tensor, ir);
        ensure!(tensor, ir, names.len() < 2, "has several exported names, and a global has one");
        let name = names.pop().unwrap_or_else(|| format!("global_ml_{}", tensor.sym_name(ir)).into());
        let global = Global::new().sym_name(name).sym_visibility("private").r#type(tensor.r#type(ir));
        let global = global.is_mutable(tensor.is_mutable(ir)).given(tensor.value(ir), |it, value| it.with_value(value));
        globals.push((tensor, global.at(tensor.location(ir)).detached(ir)));
    }
    bound_inputs::functions(module, ir).into_iter().for_each(|function| unbind(function, ir));
    // The tensors go first, since a global may take the name of one.
    globals.iter().for_each(|&(tensor, _)| _ = ir.erase(tensor));
    let (mut symbols, first) = (SymbolInserter::new(module), module.body_block(ir).first_op(ir));
    for (tensor, global) in globals {
        let name = symbols.insert(ir, global, first.map(Place::Before));
        for access in accesses.remove(&*tensor).unwrap_or_default() {
            lower_access(access, name, global.r#type(ir), ir);
        }
    }
    Ok(())
}

fn accessed_tensor(access: Op, sources: &Sources, ir: &Ir) -> Result<Op, Diagnostic> {
    let function = access.enclosing::<Function>(ir).map_or(access, |function| *function);
    let other = sources.known.iter().copied().find(|source| !source.is::<GlobalTensor>(ir));
    match (other.or(sources.unknown.and_then(|it| it.defining_op(ir))), sources.only()) {
        (Some(other), _) => Err(other.plain_error(ir, "Non constant predecessor: this handle is no global tensor's")),
        (_, Some(tensor)) => Ok(tensor),
        _ if sources.unknown.is_some() => Err(access.error(ir, "gets a handle that is not bound to a global tensor")),
        _ if sources.known.is_empty() => Err(function.plain_error(ir, "a block with no predecessor uses a variable")),
        _ => Err(function.plain_error(ir, "Incompatible code paths: one handle may be several global tensors")),
    }
}

/// What passes a handle around stays, and gets one of no variable.
fn unbind(function: Function, ir: &mut Ir) {
    let args: Vec<Value> = bound_inputs::bound::<GlobalTensor>(function, ir).into_iter().map(|(arg, _)| arg).collect();
    let Some(entry) = function.entry(ir) else { return };
    ir.set_cursor(Place::Start(entry));
    for arg in args.iter().copied().filter(|arg| !arg.is_unused(ir)).collect::<Vec<_>>() {
        let unused = tf::VarHandleOp::new().container("dummy").shared_name("dummy").result(arg.ty(ir));
        let unused = unused.at(function.location(ir)).value(ir);
        ir.replace_all_uses(arg, unused);
    }
    bound_inputs::erase(function, args, ir);
}
