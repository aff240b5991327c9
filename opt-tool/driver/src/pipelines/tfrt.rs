//! All the way from an imported graph or SavedModel to TFRT.
//!
//! TFRT has no ops for a TPU, so it refuses such a program. A graph with TensorFlow 1's control flow is refused
//! too, since it has no functional form.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_runtime_passes::prepare::{self, lower_saved_model};
use relit_runtime_passes::tfrt::{insert_fallback_tensor_copy, tf_to_tfrt};
use relit_tensorflow_passes::{control_flow, devices, executor, resources, rewrites, shape_inference};

pub static PASS: Pass<Options> = relit_rewrite::pipeline!(
    "tf-executor-to-tfrt-pipeline",
    "Optimize a TensorFlow graph and lower it to TFRT",
    stages
);

options! {
    pub struct Options {
        /// Fuse convolutions and matrix products with what follows them
        enable_optimizer: bool = true,
        /// Split ops on variables into reads, arithmetic and writes
        decompose_resource_ops: bool,
        /// Copy constants and handles into the functions that use them
        sink_in_invariant_ops: bool,
        /// Refuse TPU programs, rather than run them with TensorFlow's kernels
        target_tpurt: bool = true,
        /// Compute once what is the same on every run
        hoist_invariant_ops: bool,
        ..scheduling: tf_to_tfrt::Scheduling,
        ..gpu: tf_to_tfrt::Gpu,
    }
}

fn stages(options: &Options, pipeline: &mut Pipeline) {
    // Plain functions on resource variables.
    pipeline.add(&executor::prune_graph::PASS).add(&executor::to_functional::PASS);
    pipeline.add(&prepare::convert_ref_variables::PASS);

    // With control flow in regions, the simplifications see through it.
    pipeline.add(&control_flow::one_use_per_function::PASS).add(&shape_inference::PASS);
    pipeline.add(&control_flow::functional_to_regions::PASS).add(&inline::PASS);
    pipeline.on_each::<Func>().add(&control_flow::remove_unused_while_results::PASS).add(&canonicalize::PASS);
    pipeline.add(&control_flow::regions_to_functional::PASS).add(&inline::PASS).add(&symbol_dce::PASS);
    if options.decompose_resource_ops {
        pipeline.add(&resources::decompose::PASS);
    }
    pipeline.add(&prepare::remove_if_const_args::PASS).add(&prepare::merge_if_ops::PASS).add(&inline::PASS);
    pipeline.add(&prepare::deduplicate_if_result::PASS).add(&symbol_dce::PASS).add(&shape_inference::PASS);
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);
    if options.enable_optimizer {
        pipeline.add(&rewrites::fuse_contractions::PASS);
    }
    pipeline.add(&prepare::deduplicate_batch_functions::PASS);
    if options.sink_in_invariant_ops {
        pipeline.add(&prepare::sink_in_invariant_ops::PASS);
    }

    // Fewer side effects to keep in order.
    pipeline.add(&prepare::optimize_control_flow_side_effect::PASS).add(&prepare::reorder_assert::PASS);
    pipeline.add(&devices::fold_copies::PASS);

    let Options { hoist_invariant_ops, target_tpurt, scheduling, gpu, .. } = options.clone();
    pipeline
        .add_with(&lower_saved_model::PASS, lower_saved_model::Options { hoist_invariant_ops, ..Default::default() })
        .add_with(&tf_to_tfrt::PASS, tf_to_tfrt::Options { target_tpurt, scheduling, gpu, ..Default::default() })
        .add(&inline::PASS);
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS).add(&insert_fallback_tensor_copy::PASS);
}
