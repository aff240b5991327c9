//! Passes on TensorFlow graphs, by theme and one file a pass.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `analysis`, formats, and the core, TensorFlow and HLO dialects.

pub mod attributes;
pub mod containers;
pub mod control_flow;
pub mod data;
pub mod devices;
pub mod executor;
pub mod grouping;
pub mod layout;
pub mod ml_program;
pub mod remarks;
pub mod resources;
pub mod rewrites;
pub mod saved_model;
pub mod session;
pub mod shape_inference;
pub mod xla_call_module;

use relit_rewrite::pass::AnyPass;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &remarks::print_module::PASS,
    &remarks::show_aliases::PASS,
    &remarks::show_side_effects::PASS,
    &remarks::show_written_variables::PASS,
    &control_flow::decompose_optionals::PASS,
    &control_flow::drop_shape_invariant::IN_CLUSTERS,
    &control_flow::drop_shape_invariant::PASS,
    &control_flow::functional_to_cfg::PASS,
    &control_flow::functional_to_regions::PASS,
    &control_flow::hoist_loop_invariant::PASS,
    &control_flow::materialize_passthrough::PASS,
    &control_flow::one_use_per_function::PASS,
    &control_flow::regions_to_functional::PASS,
    &control_flow::regions_to_scf::PASS,
    &control_flow::remove_unused_arguments::PASS,
    &control_flow::remove_unused_while_results::PASS,
    &shape_inference::PASS,
    &xla_call_module::deserialize::PASS,
    &xla_call_module::serialize::PASS,
    &xla_call_module::to_call::PASS,
    &executor::break_up_islands::PASS,
    &executor::check_control_dependencies::PASS,
    &executor::coarsen_islands::PASS,
    &executor::from_functional::PASS,
    &executor::functionalize::PASS,
    &executor::graph_optimizations::PASS,
    &executor::inline_tpu_islands::PASS,
    &executor::legalize_tfg::PASS,
    &executor::outline_tpu_islands::PASS,
    &executor::prune_graph::PASS,
    &executor::split_into_island_per_op::PASS,
    &executor::to_functional::PASS,
    &executor::update_control_dependencies::PASS,
    &executor::verify_for_export::PASS,
    &attributes::name_iterators::PASS,
    &attributes::strip_noinline::PASS,
    &attributes::strip_tf_attributes::PASS,
    &rewrites::batch_matmul_to_einsum::PASS,
    &rewrites::einsum::PASS,
    &rewrites::fold_broadcast::PASS,
    &rewrites::fuse_batch_norms::PASS,
    &rewrites::fuse_contractions::PASS,
    &rewrites::lower::PASS,
    &rewrites::lower_quantized::PASS,
    &rewrites::optimize::PASS,
    &rewrites::unroll_batch_matmul::PASS,
    &saved_model::add_exported_functions::PASS,
    &saved_model::dedup_bound_inputs::PASS,
    &saved_model::freeze_assets::PASS,
    &saved_model::freeze_global_tensors::PASS,
    &saved_model::initializer_to_function::PASS,
    &saved_model::optimize_global_tensors::PASS,
    &saved_model::remove_initializer_variables::PASS,
    &saved_model::sink_assets::PASS,
    &saved_model::strip_metadata::PASS,
    &devices::assign_by_function::PASS,
    &devices::assign_constants::PASS,
    &devices::assign_default::PASS,
    &devices::attribute_to_launch::PASS,
    &devices::fold_copies::PASS,
    &devices::form_clusters::PASS,
    &devices::hoist_replicate_invariants::PASS,
    &devices::infer_for_resources::PASS,
    &devices::launch_func_to_call::PASS,
    &devices::launch_to_attribute::PASS,
    &devices::outline_clusters::PASS,
    &devices::outline_launches::PASS,
    &devices::parallel_execute_to_islands::PASS,
    &devices::replicate_to_islands::PASS,
    &devices::select_device_index::PASS,
    &devices::sink_constants::PASS,
    &grouping::group_by_dialect::PASS,
    &grouping::order_by_dialect::PASS,
    &layout::PIPELINE,
    &layout::assign::PASS,
    &layout::move_transposes::PASS,
    &resources::decompose::PASS,
    &resources::decompose_in_clusters::PASS,
    &resources::lift_accesses::INTO_MAIN,
    &resources::lift_accesses::PASS,
    &resources::localize_handles::PASS,
    &resources::promote_handles::PASS,
    &resources::promote_to_arguments::PASS,
    &resources::references_to_resources::PASS,
    &containers::arrays::PASS,
    &containers::lists::PASS,
    &containers::separate_lists::PASS,
    &containers::stacks::PASS,
    &data::decompose_reduce::PASS,
    &data::fuse_map_and_batch::PASS,
    &data::import_vocabularies::ON_SAMPLE,
    &data::import_vocabularies::ON_SAMPLE_ASSET,
    &data::import_vocabularies::PASS,
    &ml_program::global_tensors::PASS,
    &ml_program::variables::PASS,
    &session::freeze::PASS,
    &session::initialize::PASS,
    &session::lift::PASS,
    &session::lift::WITHOUT_SESSION,
    &session::mark::PASS,
    &session::mark::WITHOUT_SESSION,
];
