//! StableHLO to TensorFlow Lite. An op that the runtime could not run is an error.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_hlo_to_tfl::composites::LOWER as LOWER_COMPOSITES;
use relit_hlo_to_tfl::{chlo, leftovers, legalize, prepare, quantized};
use relit_lite_hlo_passes::{batch_norm, fuse_convolution, layout, optimize};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_stablehlo_passes::expand::compatibility;
use relit_stablehlo_passes::shapes::legalize as shape_arithmetic;
use relit_stablehlo_passes::{composites, expand, twins};
use relit_tf_to_tfl::functions::prepare_export;
use relit_tflite_passes::constants::unfold_splats;
use relit_tflite_passes::control_flow::outline;

use super::tf_to_tfl;

pub static PASS: Pass<Options> =
    relit_rewrite::pipeline!("hlo-to-tfl-pipeline", "Convert a StableHLO model to TensorFlow Lite's ops", stages);

options! {
    pub struct Options {
        /// Leave composites for a delegate to recognize, rather than turn them into builtin ops or inline them
        keep_composites: bool,
    }
}

fn stages(options: &Options, pipeline: &mut Pipeline) {
    to_tflite_ops(options, pipeline);
    tf_to_tfl::optimize(&tf_to_tfl::Options::default(), pipeline);
    pipeline.add(&twins::FROM_MHLO).add(&outline::IF_PASS).add(&outline::WHILE_PASS);
    pipeline.add(&canonicalize::PASS).add(&cse::PASS).add(&symbol_dce::PASS).add(&prepare_export::PASS);
    pipeline.on_each::<Func>().add(&unfold_splats::PASS);
    pipeline.add(&leftovers::PASS);
}

/// What is left of HLO afterwards is in `mhlo`.
pub(super) fn to_tflite_ops(options: &Options, pipeline: &mut Pipeline) {
    pipeline.add(&twins::FROM_MHLO);
    if !options.keep_composites {
        pipeline.on_each::<Func>().add(&LOWER_COMPOSITES).add(&composites::TO_CALL);
    }
    pipeline.add(&inline::PASS).add(&symbol_dce::PASS);
    // The runtime's gather and scatter are those of this version, without batches.
    pipeline.add_with(&compatibility::PASS, compatibility::Options { target: "1.0.0".into() });
    let functions = pipeline.on_each::<Func>();
    functions.add(&batch_norm::IN_STABLEHLO).add(&quantized::PASS).add(&chlo::PASS).add(&expand::chlo::PASS);
    functions.add(&layout::PASS);
    functions.add_with(&shape_arithmetic::PASS, shape_arithmetic::Options { legalize_constraints: true });
    let functions = pipeline.add(&twins::TO_MHLO).on_each::<Func>();
    functions.add(&canonicalize::PASS).add(&cse::PASS).add(&fuse_convolution::IN_MHLO).add(&optimize::PASS);
    functions.add_with(&prepare::PASS, prepare::Options { keep_padding: true });
    functions.add_with(&legalize::PASS, legalize::Options { sorts: true });
}
