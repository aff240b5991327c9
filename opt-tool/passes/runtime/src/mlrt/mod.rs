//! Lowering to MLRT, and tidying the result.

pub mod assign_op_key;
pub mod fuse;
pub mod tf_to_mlrt;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::functions;

/// On a TensorFlow op: the number under which the runtime keeps its kernel.
const OP_KEY: &str = "__op_key";

/// Whether `op` runs as a TensorFlow kernel, rather than as an op that MLRT has for it.
fn needs_kernel(op: Op, ir: &Ir) -> bool {
    let has_own_op = functions::is_control_flow(op, ir)
        || op.is::<tf::BatchFunction>(ir)
        || op.is::<tf::IfrtRestoreVariableOp>(ir)
        || op.is::<tf::TfrtGetResource>(ir)
        || op.is::<tf::TfrtSetResource>(ir);
    tf::is_tf_op(op, ir) && !has_own_op && op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR)
}
