//! Numbers the TensorFlow ops that will run as kernels, in order through the module, in the attribute `__op_key`.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use super::{OP_KEY, needs_kernel};

pub static PASS: Pass = pass!("tf-mlrt-assign-op-key", "Number the TensorFlow ops that MLRT runs as kernels", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut ops = module.walk_preorder::<Op>(ir);
    ops.retain(|&op| needs_kernel(op, ir));
    ops.into_iter().zip(0..).for_each(|(op, key)| ir.set_attr(op, OP_KEY, Attr::i32(key)));
    Ok(())
}
