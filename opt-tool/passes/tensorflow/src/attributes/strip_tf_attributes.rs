//! Removes from the module and its functions each attribute whose name or value is TensorFlow's.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use super::strip;

pub static PASS: Pass =
    pass!("tf-strip-tf-attributes", "Remove TensorFlow's attributes from functions and the module", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let is_tensorflows = |attr: &NamedAttr| {
        attr.name.starts_with("tf.")
            || attr.name.starts_with("tf_")
            || attr.value.def().is_some_and(|def| def.dialect == "tf_type")
    };
    for op in module.walk::<Function>(ir).into_iter().map(View::op).chain([*module]) {
        strip(op, ir, is_tensorflows);
    }
    Ok(())
}
