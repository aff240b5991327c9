//! Makes a global tensor immutable if nothing may write it, and erases unused bindings and unused global tensors.
//! An exported global tensor is left alone, since users of the model can reach it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{GlobalTensor, has_semantics, is_exported};

use super::bound_inputs;
use super::written_handles::written_handles;

pub static PASS: Pass =
    pass!("tf-saved-model-optimize-global-tensors", "Mark global tensors immutable, and erase unused ones", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    if !has_semantics(*module, ir) {
        return Ok(());
    }
    let (written, mut is_written) = (written_handles(module, ir), Map::<Op, bool>::new());
    for function in bound_inputs::functions(module, ir) {
        let (unused, used): (Vec<_>, Vec<_>) =
            bound_inputs::bound::<Op>(function, ir).into_iter().partition(|(arg, _)| arg.is_unused(ir));
        used.into_iter().for_each(|(arg, symbol)| *is_written.entry(symbol).or_default() |= written.contains(&arg));
        bound_inputs::erase(function, unused.into_iter().map(|(arg, _)| arg), ir);
    }
    for global in module.body_block(ir).ops_of::<GlobalTensor>(ir) {
        match is_written.get(&*global) {
            _ if is_exported(*global, ir) => {}
            None => _ = ir.erase(global),
            Some(false) if global.r#type(ir).has_static_shape() => global.set_is_mutable(ir, false),
            Some(_) => {}
        }
    }
    Ok(())
}
