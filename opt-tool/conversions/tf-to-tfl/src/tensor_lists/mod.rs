//! The two ways to get rid of tensor lists: as plain tensors, or else as the runtime's custom list operators.

pub mod as_custom;
pub mod as_tensors;
mod lengths;
mod lowering;
mod rows;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

fn is_list_op(op: Op, ir: &Ir) -> bool {
    tf::is_tf_op(op, ir) && op.def(ir).mnemonic().contains("TensorList")
}
