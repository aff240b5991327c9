//! Erases each `tf.RestoreV2` whose tensors nothing uses.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::RestoreV2;

pub static PASS: Pass = pass!("tf-restore-pruning", "Erase the tf.RestoreV2 ops whose tensors are unused", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    // One may give the prefix of a later one.
    for op in function.walk::<RestoreV2>(ir).into_iter().rev() {
        if op.is_unused(ir) {
            ir.erase(op);
        }
    }
    Ok(())
}
