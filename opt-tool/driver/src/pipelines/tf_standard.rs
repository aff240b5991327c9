//! What every imported graph goes through, whatever its target: out of the executor form, shapes, and clean-up.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_tensorflow_passes::executor::{coarsen_islands, prune_graph};
use relit_tensorflow_passes::{control_flow, devices, rewrites, shape_inference};

pub static PASS: Pass<Options> =
    relit_rewrite::pipeline!("tf-standard-pipeline", "Simplify a freshly imported graph", stages);

options! {
    pub struct Options {
        /// Inline calls
        enable_inliner: bool,
        /// Refine the modules in tf.XlaCallModule too
        enable_stablehlo_shape_propagation: bool,
        /// Group the ops of each device
        form_clusters: bool,
        /// Names of ops that pruning keeps
        ops_to_preserve: Vec<String>,
    }
}

fn stages(options: &Options, pipeline: &mut Pipeline) {
    pipeline
        .on_each::<Func>()
        .add_with(&prune_graph::PASS, prune_graph::Options { ops_to_preserve: options.ops_to_preserve.clone() })
        .add(&coarsen_islands::PASS)
        .add(&control_flow::materialize_passthrough::PASS)
        .add(&canonicalize::PASS);
    if options.form_clusters {
        pipeline.add(&devices::form_clusters::PASS);
    }
    let enable_stablehlo_propagation = options.enable_stablehlo_shape_propagation;
    let inference = shape_inference::Options { enable_stablehlo_propagation, ..Default::default() };
    pipeline.add_with(&shape_inference::PASS, inference);
    if options.enable_inliner {
        pipeline.add(&inline::PASS);
    }
    pipeline.add(&symbol_dce::PASS).on_each::<Func>().add(&rewrites::optimize::PASS).add(&cse::PASS);
}
