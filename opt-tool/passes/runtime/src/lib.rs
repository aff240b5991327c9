//! The passes that take a TensorFlow graph to a runtime, and those that expand compositions. One file a pass.
//!
//! - [`prepare`] tidies a graph that is still in the `tf` dialect.
//! - [`tfrt`] and [`mlrt`] lower it to those runtimes, and tidy the result. They share `lowering`.
//! - [`tfr`] replaces an op with the ops that it is composed of.
//!
//! This crate may depend on `ir`, `rewrite`, the dialects, `analysis` and the GraphDef format.

mod functions;
mod lowering;
pub mod mlrt;
pub mod prepare;
pub mod tfr;
pub mod tfrt;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &mlrt::assign_op_key::PASS,
    &mlrt::fuse::PASS,
    &mlrt::tf_to_mlrt::PASS,
    &prepare::convert_ref_variables::PASS,
    &prepare::deduplicate_batch_functions::PASS,
    &prepare::deduplicate_if_result::PASS,
    &prepare::lower_saved_model::PASS,
    &prepare::merge_if_ops::PASS,
    &prepare::optimize_control_flow_side_effect::PASS,
    &prepare::remove_if_const_args::PASS,
    &prepare::reorder_assert::PASS,
    &prepare::sink_in_invariant_ops::PASS,
    &tfr::decompose::PASS,
    &tfr::raise_to_tf::PASS,
    &tfr::rewrite_quantized_io::PASS,
    &tfrt::insert_fallback_tensor_copy::PASS,
    &tfrt::remove_device_attribute::PASS,
    &tfrt::test_cost_analysis::PASS,
    &tfrt::tf_to_tfrt::PASS,
];
