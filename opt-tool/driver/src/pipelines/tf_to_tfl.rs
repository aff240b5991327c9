//! TensorFlow to TensorFlow Lite, in floats. Ops that have no counterpart stay as they are.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_hlo_to_tfl::leftovers;
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_stablehlo_passes::twins;
use relit_tensorflow_passes::control_flow::{
    functional_to_regions, one_use_per_function, regions_to_functional, remove_unused_while_results,
};
use relit_tensorflow_passes::executor::{functionalize, prune_graph, to_functional};
use relit_tensorflow_passes::resources::{decompose, references_to_resources};
use relit_tensorflow_passes::saved_model::{freeze_global_tensors, optimize_global_tensors};
use relit_tensorflow_passes::{attributes, layout, shape_inference, xla_call_module};
use relit_tf_to_tfl::functions::{legalize_while, optimize_branches, prepare_export};
use relit_tf_to_tfl::tensor_lists::as_tensors;
use relit_tf_to_tfl::{composites, legalize, prepare, raise_custom_ops, variables};
use relit_tflite_passes::constants::{split_states, unfold_splats};
use relit_tflite_passes::control_flow::{merge_counters, outline, reduce_while};
use relit_tflite_passes::insert_call_once;
use relit_tflite_passes::optimize::{self, batch_matmul, broadcasts, last, push_transposes};

use super::{hlo_to_tfl, inference, tf_standard};

pub static PASS: Pass<Options> =
    relit_rewrite::pipeline!("tf-to-tfl-pipeline", "Convert a TensorFlow model to TensorFlow Lite's ops", stages);

options! {
    pub struct Options {
        /// Unroll batch matrix products into layers
        unfold_batch_matmul as "unfold_batchmatmul": bool,
        /// Do not move constants into the functions of branches and loops
        keep_branches: bool,
        /// Also convert StableHLO, such as the programs that jax2tf packs into tf.XlaCallModule
        with_stablehlo: bool,
    }
}

fn stages(options: &Options, pipeline: &mut Pipeline) {
    to_plain_functions(options, pipeline);
    lower_lists(options, pipeline);
    to_tflite_ops(options, pipeline);
    if options.with_stablehlo {
        hlo_to_tfl::to_tflite_ops(&hlo_to_tfl::Options::default(), pipeline);
    }
    optimize(options, pipeline);
    if options.with_stablehlo {
        pipeline.add(&twins::FROM_MHLO).add(&outline::IF_PASS);
    }
    simplify_loops(pipeline);
    pipeline.add(&symbol_dce::PASS).add(&insert_call_once::PASS).add(&prepare_export::PASS);
    pipeline.on_each::<Func>().add(&unfold_splats::PASS).add(&split_states::PASS).add(&raise_custom_ops::PASS);
    if options.with_stablehlo {
        pipeline.add(&leftovers::PASS);
    }
}

fn tidy(pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);
}

/// Inlines calls, and gives branches and loops regions, in which they see the constants around them.
fn open_up(options: &Options, pipeline: &mut Pipeline) {
    if !options.keep_branches {
        pipeline.add(&functional_to_regions::PASS);
    }
    pipeline.add(&inline::PASS);
}

/// Out of graphs, with calls inlined, and constants for the variables that nothing writes.
fn to_plain_functions(options: &Options, pipeline: &mut Pipeline) {
    // A fake quantization of weights would fold, and its range be lost.
    let targets = ["Args", "Vars", "VarsPerChannel"].map(|kind| format!("tf.FakeQuantWithMinMax{kind}")).to_vec();
    pipeline.add(&functionalize::PASS).on_each::<Func>().add(&prune_graph::PASS);
    pipeline.add_with(&shape_inference::PASS, inference());
    pipeline.on_each::<Func>().add_with(&raise_custom_ops::PASS, raise_custom_ops::Options { targets });
    pipeline.add(&tf_standard::PASS).on_each::<Func>().add(&to_functional::PASS).add(&references_to_resources::PASS);
    // A fused LSTM would start each run from the state of the last.
    pipeline.add_with(&composites::PASS, composites::Options { fuse_lstm: false, fuse_tftext: true });
    pipeline.add(&attributes::strip_noinline::PASS);
    open_up(options, pipeline);
    pipeline.add(&symbol_dce::PASS).on_each::<Func>().add(&decompose::PASS).add(&canonicalize::PASS);
    pipeline.add(&optimize_global_tensors::PASS);
    pipeline.add_with(&freeze_global_tensors::PASS, freeze_global_tensors::Options { allow_mutable_tensors: true });
    pipeline.add(&variables::unfreeze::PASS).add_with(&shape_inference::PASS, inference());
    if options.with_stablehlo {
        pipeline.add(&xla_call_module::to_call::PASS).add(&inline::PASS).add_with(&shape_inference::PASS, inference());
    }
    tidy(pipeline);
    pipeline.add(&regions_to_functional::PASS).add(&symbol_dce::PASS).add(&one_use_per_function::PASS);
}

/// Lists become tensors. Then loops and branches get their own copies of the weights, and carry only what changes.
fn lower_lists(options: &Options, pipeline: &mut Pipeline) {
    let lists = as_tensors::Options {
        allow_tensorlist_pass_through: true,
        default_to_single_batch: false,
        take_sizes_from_items: true,
        enable_dynamic_update_slice: true,
    };
    pipeline.add_with(&as_tensors::PASS, lists).add_with(&shape_inference::PASS, inference());
    pipeline.add(&optimize_branches::PASS);
    open_up(options, pipeline);
    pipeline.add_with(&shape_inference::PASS, inference()).on_each::<Func>().add(&remove_unused_while_results::PASS);
    tidy(pipeline);
    pipeline.add(&regions_to_functional::PASS).add(&symbol_dce::PASS);
}

fn to_tflite_ops(options: &Options, pipeline: &mut Pipeline) {
    let prepared = || prepare::Options { unfold_batch_matmul: options.unfold_batch_matmul, ..Default::default() };
    let channels_last = layout::Options { force_data_format: "NHWC".into(), skip_fold_transpose_in_ops: true };
    pipeline.on_each::<Func>().add_with(&layout::PIPELINE, channels_last);
    // Preparing makes ops without shapes, past which casts can move only once they have them.
    for _ in 0..2 {
        pipeline.on_each::<Func>().add_with(&prepare::PASS, prepared()).add(&canonicalize::PASS);
        pipeline.add_with(&shape_inference::PASS, inference());
    }
    tidy(pipeline);
    // Without its assertion, the branch around one does nothing.
    pipeline.on_each::<Func>().add(&legalize::PASS);
    pipeline.add(&optimize_branches::PASS);
    pipeline.add(&variables::analyze::PASS).add(&variables::legalize::PASS).add(&variables::hash_tables::PASS);
}

pub(super) fn optimize(options: &Options, pipeline: &mut Pipeline) {
    tidy(pipeline);
    let functions = pipeline.on_each::<Func>();
    for is_first in [true, false] {
        if !options.unfold_batch_matmul {
            functions.add(&batch_matmul::PASS);
        }
        if is_first {
            functions.add(&push_transposes::PASS).add(&broadcasts::PASS);
        }
        functions.add(&optimize::PASS).add(&cse::PASS);
    }
}

/// While a loop has regions, it shows which of its values it needs.
fn simplify_loops(pipeline: &mut Pipeline) {
    pipeline.add(&legalize_while::PASS).add(&inline::PASS).add(&symbol_dce::PASS);
    let loops = pipeline.on_each::<Func>();
    loops.add(&merge_counters::PASS).add(&reduce_while::PASS).add(&cse::PASS).add(&optimize::PASS).add(&last::PASS);
    // On the module, canonicalizing also drops the initializers that do nothing.
    pipeline.add(&outline::WHILE_PASS).add(&canonicalize::PASS).add(&cse::PASS);
}
