//! Replaces each read of an immutable global tensor with its value, and stops passing its handle around.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{GlobalTensor, has_semantics};

use super::bound_inputs;
use crate::resources::freezing::{self, Handles};

pub static PASS: Pass<Options> =
    pass!("tf-saved-model-freeze-global-tensors", "Replace immutable global tensors with constants", run);

options! {
    pub struct Options {
        /// Leave mutable global tensors, rather than fail
        allow_mutable_tensors: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if !has_semantics(*module, ir) {
        return Ok(());
    }
    let (allows_mutable, mut handles) = (cx.allow_mutable_tensors, Handles::new());
    for (arg, global) in
        bound_inputs::functions(module, ir).into_iter().flat_map(|it| bound_inputs::bound::<GlobalTensor>(it, ir))
    {
        ensure!(
            global,
            ir,
            allows_mutable || !global.is_mutable(ir),
            "is not immutable, try removing mutable variables in your model"
        );
        if !global.is_mutable(ir) && global.value(ir).is_some() {
            handles.insert(arg, *global);
        }
    }
    if let Some(obstacle) = freezing::follow(module, &mut handles, |_| false, ir).first() {
        return Err(obstacle.user.plain_error(ir, "could not rewrite use of immutable bound input"));
    }
    freezing::freeze(module, &handles, |global, ir| GlobalTensor::wrap(global).value(ir), ir);

    for &global in handles.values() {
        ir.erase(global);
    }
    let is_done = allows_mutable || module.body_block(ir).ops_of::<GlobalTensor>(ir).is_empty();
    if is_done { Ok(()) } else { Err(module.plain_error(ir, "could not freeze all global tensors in the module")) }
}
