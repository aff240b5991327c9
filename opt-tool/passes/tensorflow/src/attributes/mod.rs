//! Passes that only add or remove attributes and names.

pub mod name_iterators;
pub mod strip_noinline;
pub mod strip_tf_attributes;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

/// An initializer is invalid without its exported name, and dropping it would lose what it sets up.
pub(crate) fn check_no_initializers(module: Op, ir: &Ir) -> Verdict {
    let Some(op) = SessionInitializer::of_module(module, ir) else { return Ok(()) };
    ensure!(op, ir, op.functions(ir).is_empty(), "needs the attributes that this pass would strip");
    Ok(())
}
