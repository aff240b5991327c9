//! The passes that take a TensorFlow graph to a runtime, and those that expand compositions. One file a pass.
//!
//! - [`prepare`] tidies a graph that is still in the `tf` dialect.
//! - [`tfrt`] and [`mlrt`] lower it to those runtimes, and tidy the result. They share `lowering`, `cost` and `streams`.
//! - [`accelerators`] and [`ifrt`] get the compiled parts of a graph, and their variables, ready for that.
//! - [`tfr`] replaces an op with the ops that it is composed of.
//!
//! This crate may depend on `ir`, `rewrite`, the dialects, `analysis` and the GraphDef and TPU formats.

pub mod accelerators;
mod cost;
mod functions;
pub mod ifrt;
mod lowering;
pub mod mlrt;
pub mod prepare;
mod streams;
pub mod tfr;
pub mod tfrt;
mod variables;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &accelerators::fuse_tpu_ops::PASS,
    &accelerators::xla_rewrite::PASS,
    &ifrt::cluster_to_call::PASS,
    &ifrt::device_cleanup::PASS,
    &ifrt::identity_propagation::PASS,
    &ifrt::lower_restore_variable::PASS,
    &ifrt::restore_merging::PASS,
    &ifrt::restore_pruning::PASS,
    &ifrt::restore_splitting::PASS,
    &ifrt::sink_variables::PASS,
    &mlrt::assign_op_key::PASS,
    &mlrt::fuse::PASS,
    &mlrt::loops::async_while::PASS,
    &mlrt::loops::while_to_map_fn::PASS,
    &mlrt::parallelize::PASS,
    &mlrt::pre_parallel::PASS,
    &mlrt::rewrite_ifrt_load_variable::PASS,
    &mlrt::set_tpu_host_allocator::PASS,
    &mlrt::tf_to_mlrt::PASS,
    &prepare::convert_ref_variables::PASS,
    &prepare::deduplicate_batch_functions::PASS,
    &prepare::deduplicate_if_result::PASS,
    &prepare::lower_saved_model::PASS,
    &prepare::merge_if_ops::PASS,
    &prepare::optimize::PASS,
    &prepare::optimize_control_flow_side_effect::PASS,
    &prepare::reconfig_batch_op::PASS,
    &prepare::remove_if_const_args::PASS,
    &prepare::reorder_assert::PASS,
    &prepare::sink_in_invariant_ops::PASS,
    &tfr::decompose::PASS,
    &tfr::raise_to_tf::PASS,
    &tfr::rewrite_quantized_io::PASS,
    &tfrt::cross_device_transfer::PASS,
    &tfrt::insert_fallback_tensor_copy::PASS,
    &tfrt::remove_device_attribute::PASS,
    &tfrt::test_cost_analysis::PASS,
    &tfrt::test_tensor_array_effect::PASS,
    &tfrt::tf_to_tfrt::PASS,
];
