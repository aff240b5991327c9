//! Removes `device` from the attributes that `corert` ops hand to their kernels: the op handler already says where.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{attr_pairs, corert, pairs_attr};
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("tfrt-remove-device-attribute", "Remove the device attribute from corert ops", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.walk::<Op>(ir) {
        let executes = op.is::<corert::Execute>(ir) || op.is::<corert::ExecuteSeq>(ir);
        if let Some(attrs) = op.attr(ir, "op_attrs").filter(|_| executes).and_then(attr_pairs) {
            ir.set_attr(op, "op_attrs", pairs_attr(attrs.into_iter().filter(|attr| attr.name != tf::DEVICE)));
        }
    }
    Ok(())
}
