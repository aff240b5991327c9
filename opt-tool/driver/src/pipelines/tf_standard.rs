//! What every imported graph goes through, whatever its target: out of the executor form, shapes, and clean-up.

use relit_rewrite::pass::Options;
use relit_rewrite::prelude::*;

pub static PASS: Pass = relit_rewrite::pipeline!("tf-standard-pipeline", "Simplify a freshly imported graph", stages)
    .with_options(&[
        PassOption::flag("enable-inliner", false, "Inline calls"),
        PassOption::flag("enable-stablehlo-shape-propagation", false, "Refine the modules in tf.XlaCallModule too"),
        PassOption::flag("form-clusters", false, "Group the ops of each device"),
        PassOption::list("ops-to-preserve", "Names of ops that pruning keeps"),
    ]);

fn stages(options: &Options, pipeline: &mut relit_rewrite::pass::Pipeline) {
    pipeline.add_text(crate::PASSES, &text(options)).expect("the stages exist");
}

fn text(options: &Options) -> String {
    let only_if = |flag, stage| if options.flag(flag) { stage } else { "" };
    let (clusters, inline) =
        (only_if("form-clusters", "tf-device-cluster-formation,"), only_if("enable-inliner", "inline,"));
    let (preserved, stablehlo) =
        (options.list("ops-to-preserve").join(","), options.flag("enable-stablehlo-shape-propagation"));
    format!(
        "func.func(tf-executor-graph-pruning{{ops-to-preserve={preserved}}},tf-executor-island-coarsening,\
         tf-materialize-passthrough-op,canonicalize),{clusters}\
         tf-shape-inference{{enable-stablehlo-propagation={stablehlo}}},{inline}\
         symbol-dce,func.func(tf-optimize,cse)"
    )
}
