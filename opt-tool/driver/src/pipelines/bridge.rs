//! The bridge to TPUs and XLA, in its three parts: forming clusters, lowering them to the runtime's ops, and turning the
//! functions back into graphs. Version 1 is for a session's graph, which may have TensorFlow 1's control flow.

use relit_bridge_passes::{
    clusters, embedding, graphs, inputs, layouts, lowering, outside, replicas, sharding, variables,
};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::pipeline;
use relit_rewrite::prelude::*;
use relit_tensorflow_passes::devices::{self, expansion};
use relit_tensorflow_passes::{control_flow, data, executor, resources, shape_inference};

pub static CLUSTER_V1: Pass =
    pipeline!("tf-replicated-clustering-bridge-v1", "Compile the TPU clusters of a session's graph", cluster_v1);
pub static CLUSTER_V2: Pass =
    pipeline!("tf-replicated-clustering-bridge-v2", "Form and outline the TPU clusters of a module", cluster_v2);
pub static LOWER_FOR_TPU: Pass = pipeline!(
    "tfrt-lower-cluster-to-runtime-ops-tpu",
    "Lower outlined clusters to the TPU runtime's ops",
    lower_for_tpu
);
pub static LOWER_FOR_XLA: Pass =
    pipeline!("tfrt-lower-cluster-to-runtime-ops-non-tpu", "Lower outlined clusters to tf.XlaLaunch", lower_for_xla);
pub static TO_GRAPH_V1: Pass =
    pipeline!("tf-dialect-to-executor-v1", "Turn what version 1 of the bridge leaves into a graph", to_graph_v1);
pub static TO_GRAPH_V2: Pass =
    pipeline!("tf-dialect-to-executor-v2", "Turn what version 2 of the bridge leaves into a graph", to_graph_v2);

/// The clusters go into a nested module, where no control flow of TensorFlow 1 is left.
fn cluster_v1(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&inputs::validate_tpu::FOR_SESSION).add(&inputs::translate_marks::FROM_LEGACY);
    pipeline.add(&control_flow::one_use_per_function::PASS).add(&shape_inference::PASS);
    pipeline.add(&clusters::coarsen_islands::PASS).add(&executor::outline_tpu_islands::PASS);
    let nested = pipeline.nest(Module::DEF.name);
    form_clusters(nested);
    lower_for_tpu(&(), nested);
}

fn cluster_v2(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&inputs::validate_tpu::PASS).add(&inputs::translate_marks::FROM_LEGACY);
    form_clusters(pipeline);
    pipeline.add(&inputs::verify::CLUSTERED);
}

fn form_clusters(pipeline: &mut Pipeline) {
    // The boundary ops and the metadata may have no path to a fetch.
    let kept = ["tf.TPUReplicateMetadata", "tf.TPUCompilationResult", "tf.TPUReplicatedOutput"];
    let pruning = executor::prune_graph::Options { ops_to_preserve: kept.map(String::from).into() };
    pipeline.add_with(&executor::prune_graph::PASS, pruning).add(&executor::to_functional::PASS);
    pipeline.add(&control_flow::one_use_per_function::PASS).add(&shape_inference::PASS);
    pipeline.add(&sharding::upgrade_ops::PASS).add(&sharding::reorder_inputs::PASS).add(&data::decompose_reduce::PASS);
    pipeline.add(&embedding::pipeline::PASS).add(&embedding::sequence::PASS).add(&clusters::form_for_tpu::PASS);
    pipeline.add(&control_flow::one_use_per_function::PASS).add(&clusters::clean_up::PASS);

    // Rewrites drop device attributes but not launches, so those stand in meanwhile.
    pipeline.add(&devices::attribute_to_launch::PASS).on_each::<Func>().add(&canonicalize::PASS);
    pipeline
        .add(&resources::decompose_in_clusters::PASS)
        .add(&outside::expand::PASS)
        .add(&embedding::enqueue_mode::PASS);
    pipeline.add(&devices::launch_to_attribute::PASS);

    // Each cluster becomes one body that touches no variable.
    pipeline.add(&control_flow::functional_to_regions::PASS).add(&inline::PASS);
    pipeline.add(&control_flow::drop_shape_invariant::IN_CLUSTERS).add(&shape_inference::PASS);
    pipeline.on_each::<Func>().add(&canonicalize::PASS);
    pipeline.add(&clusters::clean_up::PASS).add(&resources::lift_accesses::PASS);
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);

    pipeline.add(&clusters::merge_branches::PASS).add(&outside::mark::PASS).add(&outside::head_and_tail::PASS);
    pipeline.add(&outside::extract::PASS).add(&inputs::verify::EXTRACTED);

    pipeline.add(&devices::sink_constants::PASS).add(&devices::infer_for_resources::PASS);
    pipeline.add(&replicas::hoist_reads::PASS).add(&replicas::broadcast::PASS).add(&devices::outline_clusters::PASS);
    pipeline.add(&variables::read_for_write::PASS).add(&variables::alias_results::PASS);
    pipeline.add(&sharding::identify::PASS).add(&sharding::partition_variables::PASS);
    pipeline.add(&replicas::annotate_shared::PASS).add(&embedding::deduplicate::PASS);
    pipeline.add(&layouts::bounded_shapes::ANNOTATE).add(&replicas::hoist_writes::PASS);
}

fn lower_for_tpu(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&lowering::tpu::PASS).add(&symbol_dce::PASS).add(&devices::hoist_replicate_invariants::PASS);
    pipeline.add(&embedding::program_key::PASS).add(&variables::merge_with_execute::PASS);
    pipeline
        .add(&layouts::bounded_shapes::EXTRACT_COPIES)
        .add(&variables::colocate::PASS)
        .add(&variables::reformat::PASS);
}

fn lower_for_xla(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&lowering::xla_launch::PASS).on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);
    pipeline.add(&symbol_dce::PASS);
}

/// The graph keeps its own control edges, so each step that makes islands of several ops is followed by one that splits them.
fn to_graph_v1(_: &(), pipeline: &mut Pipeline) {
    let split = &executor::break_up_islands::PASS;
    pipeline.add(&executor::inline_tpu_islands::PASS).add(&inputs::translate_marks::TO_LEGACY);
    pipeline.add(&control_flow::regions_to_functional::PASS).add(&executor::from_functional::PASS).add(split);
    pipeline.add(&devices::replicate_to_islands::PASS).add(split).add(&replicas::number_devices::PASS);
    pipeline
        .add(&devices::parallel_execute_to_islands::PASS)
        .add(split)
        .add(&devices::launch_to_attribute::PASS)
        .add(split);
    pipeline.add(&graphs::propagate_devices::PASS).add(&graphs::colocate_splits::PASS);
    pipeline.add(&symbol_dce::PASS).add(&executor::verify_for_export::PASS);
}

/// Control edges are worked out once, from the effects, when every op has its island.
fn to_graph_v2(_: &(), pipeline: &mut Pipeline) {
    let one_op_each = || expansion::Options { legacy_graph_export: false };
    pipeline.add(&control_flow::regions_to_functional::PASS).add(&executor::from_functional::PASS);
    pipeline.add(&executor::split_into_island_per_op::PASS);
    pipeline.add_with(&devices::replicate_to_islands::PASS, one_op_each()).add(&replicas::number_devices::PASS);
    pipeline.add_with(&devices::parallel_execute_to_islands::PASS, one_op_each());
    pipeline
        .add_with(&devices::launch_to_attribute::PASS, one_op_each())
        .add(&executor::update_control_dependencies::PASS);
    pipeline.add(&graphs::propagate_devices::PASS).add(&graphs::colocate_splits::PASS);
    pipeline.add(&symbol_dce::PASS).add(&executor::prune_graph::PASS).add(&executor::verify_for_export::PASS);
}
