//! All the way from an imported graph or SavedModel to TFRT.
//!
//! It has no stages for accelerators, so it refuses a TPU program. A graph with TensorFlow 1's control flow is refused
//! too, since it has no functional form.

use relit_rewrite::pass::Options;
use relit_rewrite::prelude::*;

use relit_runtime_passes::prepare::lower_saved_model::HOIST;
use relit_runtime_passes::tfrt::tf_to_tfrt::{COST_THRESHOLD, MERGE_STREAMS, PARALLEL_ITERATIONS, REFUSE_TPU};

pub static PASS: Pass = relit_rewrite::pipeline!(
    "tf-executor-to-tfrt-pipeline",
    "Optimize a TensorFlow graph and lower it to TFRT",
    stages
)
.with_options(&[
    PassOption::flag("enable-optimizer", true, "Fuse convolutions and matrix products with what follows them"),
    PassOption::flag("decompose-resource-ops", false, "Split ops on variables into reads, arithmetic and writes"),
    PassOption::flag("sink-in-invariant-ops", false, "Copy constants and handles into the functions that use them"),
    PassOption { default: "true", ..REFUSE_TPU },
    HOIST,
    COST_THRESHOLD,
    MERGE_STREAMS,
    PARALLEL_ITERATIONS,
]);

fn stages(options: &Options, pipeline: &mut relit_rewrite::pass::Pipeline) {
    pipeline.add_text(crate::PASSES, &text(options)).expect("the stages exist");
}

fn text(options: &Options) -> String {
    let handed_on = |option: PassOption| format!("{}={}", option.name, options.text(option.name));
    let optional = |option: &str, stage: &'static str| if options.flag(option) { stage } else { "" };
    let saved_model = format!("tfrt-lower-tf-savedmodel{{{}}}", handed_on(HOIST));
    let settings = [REFUSE_TPU, COST_THRESHOLD, MERGE_STREAMS, PARALLEL_ITERATIONS].map(handed_on).join(" ");
    let lowering = format!("tf-to-tfrt{{{settings}}}");
    let stages = [
        // Plain functions on resource variables.
        "tf-executor-graph-pruning,tf-executor-to-functional-conversion,tfrt-convert-ref-variables",
        // With control flow in regions, the simplifications see through it.
        "tf-guarantee-all-funcs-one-use,tf-shape-inference,tf-functional-control-flow-to-regions,inline",
        "func.func(tf-remove-unused-while-results,canonicalize),tf-region-control-flow-to-functional,inline,symbol-dce",
        optional("decompose-resource-ops", "tf-device-decompose-resource-ops"),
        "tfrt-remove-tf-if-const-args,tfrt-merge-tf-if-ops,inline,tfrt-deduplicate-if-result,symbol-dce",
        "tf-shape-inference,func.func(canonicalize,cse)",
        optional("enable-optimizer", "tf-fused-kernel-matcher"),
        "tfrt-deduplicate-functions-invoked-by-batch-function",
        optional("sink-in-invariant-ops", "tfrt-sink-in-invariant-ops"),
        // Fewer side effects to keep in order.
        "tfrt-optimize-tf-control-flow-side-effect,tfrt-reorder-tf-assert,tf-tensor-device-copy",
        &saved_model,
        &lowering,
        "inline,func.func(canonicalize,cse,tfrt-insert-fallback-tensor-copy)",
    ];
    stages.into_iter().filter(|stage| !stage.is_empty()).collect::<Vec<_>>().join(",")
}
