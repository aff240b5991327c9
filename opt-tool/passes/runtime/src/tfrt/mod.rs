//! Lowering to TFRT, and tidying the result.

pub mod cross_device_transfer;
pub mod insert_fallback_tensor_copy;
pub mod remove_device_attribute;
pub mod test_cost_analysis;
pub mod test_tensor_array_effect;
pub mod tf_to_tfrt;

use relit_rewrite::prelude::*;

/// The ops on a tensor array pass a flow value from one to the next, which orders them without a chain.
fn is_ordered_by_flow(op: Op, ir: &Ir) -> bool {
    op.name(ir).starts_with("tf.TensorArray") && !op.results(ir).is_empty()
}
