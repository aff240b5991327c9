//! Lowering to TFRT, and tidying the result.

mod cost;
pub mod insert_fallback_tensor_copy;
pub mod remove_device_attribute;
mod streams;
pub mod test_cost_analysis;
pub mod tf_to_tfrt;
