//! Removes every `tf_saved_model.` attribute of a module and its functions.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::strip_attrs;

use crate::attributes::check_no_initializers;

pub static PASS: Pass =
    pass!("tf-strip-saved-module-metadata", "Remove the attributes that make a module a SavedModel", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    check_no_initializers(*module, ir)?;
    for op in module.children(ir).chain([*module]).collect::<Vec<_>>() {
        strip_attrs(op, ir, |attr| attr.name.starts_with("tf_saved_model."));
    }
    Ok(())
}
