//! Removes from the module, its functions and its global tensors each attribute whose name or value is TensorFlow's.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::strip_attrs;
use relit_tensorflow_dialects::tf_saved_model::GlobalTensor;

use super::check_no_initializers;

pub static PASS: Pass =
    pass!("tf-strip-tf-attributes", "Remove TensorFlow's attributes from functions and the module", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_tensorflows = |attr: &NamedAttr| {
        attr.name.starts_with("tf.")
            || attr.name.starts_with("tf_")
            || attr.value.def().is_some_and(|def| def.dialect == "tf_type")
    };
    check_no_initializers(*module, ir)?;
    let globals = module.body_block(ir).ops_of::<GlobalTensor>(ir).into_iter().map(View::op);
    for op in module.walk::<Function>(ir).into_iter().map(View::op).chain(globals).chain([*module]) {
        strip_attrs(op, ir, is_tensorflows);
    }
    Ok(())
}
