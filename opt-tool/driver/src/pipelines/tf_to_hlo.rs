//! TensorFlow to HLO. Ops that have no counterpart stay as they are.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, sccp, symbol_dce};
use relit_lite_hlo_passes::{entry_point, quantize_weights, smuggle};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_stablehlo_passes::shapes::{dynamism, legalize as shape_arithmetic};
use relit_stablehlo_passes::{composites, expand, optimize, quantized, twins};
use relit_tensorflow_passes::containers::{arrays, lists, separate_lists, stacks};
use relit_tensorflow_passes::control_flow::{functional_to_regions, one_use_per_function};
use relit_tensorflow_passes::executor::{prune_graph, to_functional};
use relit_tensorflow_passes::ml_program::{global_tensors, variables};
use relit_tensorflow_passes::resources::{decompose, localize_handles, promote_to_arguments};
use relit_tensorflow_passes::saved_model::{add_exported_functions, strip_metadata};
use relit_tensorflow_passes::{attributes, shape_inference, xla_call_module};
use relit_tf_to_hlo::legalize::{self, LiteOptions};
use relit_tf_to_hlo::uniform;
use relit_tf_to_hlo::xla::{arguments, collectives};

use super::{inference, tf_freeze};

pub static FOR_LITE: Pass<LiteOptions> =
    relit_rewrite::pipeline!("tf-stablehlo", "Convert TensorFlow ops to stablehlo, simplified as mhlo", for_lite);
pub static TO_MHLO: Pass<legalize::Options> =
    relit_rewrite::pipeline!("xla-legalize-tf", "Convert TensorFlow ops to mhlo", to_mhlo);
pub static FOR_XLA: Pass =
    relit_rewrite::pipeline!("tf-to-hlo-pipeline", "Convert TensorFlow functions to mhlo", for_xla);
pub static FOR_TEXT: Pass<arguments::Options> =
    relit_rewrite::pipeline!("tf-to-xla-pipeline", "Convert a model to the stablehlo that XLA's text has", for_text);
pub static WITH_GLOBALS: Pass = relit_rewrite::pipeline!(
    "tf-lower-to-mlprogram-and-hlo",
    "Convert a SavedModel to stablehlo, and its variables to ml_program's globals",
    with_globals
);
pub static FOR_LITE_FILE: Pass<FileOptions> = relit_rewrite::pipeline!(
    "tf-to-tfl-stablehlo-pipeline",
    "Convert a TensorFlow model to the stablehlo of a TensorFlow Lite model",
    for_lite_file
);
pub static MODEL: Pass<ModelOptions> =
    relit_rewrite::pipeline!("tf-to-stablehlo-pipeline", "Convert a TensorFlow model to stablehlo", model);

options! {
    pub struct ModelOptions {
        /// Leave resizing
        skip_resize: bool,
        /// Turn the resizing that is left into custom calls
        smuggle_disallowed_ops: bool,
    }
}

options! {
    pub struct FileOptions {
        /// Store large weights in 8 bits
        quantize_weights: bool,
        /// Go on to the vhlo ops that the file has
        versioned: bool = true,
    }
}

/// XLA's kernel for `tf.XlaCallModule` calls the program in it.
fn to_mhlo(options: &legalize::Options, pipeline: &mut Pipeline) {
    if options.has_fallback() {
        pipeline.add(&xla_call_module::to_call::PASS);
    }
    pipeline.add_with(&legalize::TO_MHLO, options.clone());
}

fn for_lite_file(options: &FileOptions, pipeline: &mut Pipeline) {
    pipeline.add(&entry_point::RENAME);
    pipeline.add_with(&MODEL, ModelOptions { skip_resize: true, smuggle_disallowed_ops: true });
    if options.quantize_weights {
        pipeline.on_each::<Func>().add(&quantize_weights::PASS);
    }
    if options.versioned {
        pipeline.add(&entry_point::KEEP_CONSTANTS).add(&relit_vhlo_conversions::FOR_LITE);
    }
}

fn for_lite(options: &LiteOptions, pipeline: &mut Pipeline) {
    pipeline.add_with(&legalize::FOR_LITE, options.clone()).add(&canonicalize::PASS).add(&twins::FROM_MHLO);
}

fn prepare(pipeline: &mut Pipeline) {
    to_tensors_and_regions(pipeline);
    pipeline.add(&collectives::PASS);
}

/// HLO and TOSA have no lists, and their branches and loops have regions. Each of these steps may make more sizes known.
pub(super) fn to_tensors_and_regions(pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&separate_lists::PASS).add(&canonicalize::PASS);
    pipeline.add(&one_use_per_function::PASS).add_with(&shape_inference::PASS, inference()).add(&sccp::PASS);
    pipeline.add(&lists::PASS).add(&stacks::PASS).add(&arrays::PASS).add_with(&shape_inference::PASS, inference());
    pipeline
        .add(&functional_to_regions::PASS)
        .add(&inline::PASS)
        .add_with(&shape_inference::PASS, inference())
        .add(&canonicalize::PASS);
}

fn for_xla(_: &(), pipeline: &mut Pipeline) {
    prepare(pipeline);
    let options =
        legalize::Options { use_tf2xla_fallback: true, device_type: "XLA_CPU_JIT".into(), ..Default::default() };
    pipeline.add_with(&TO_MHLO, options.clone()).add_with(&shape_inference::PASS, inference());
    pipeline.add_with(&TO_MHLO, options).add(&canonicalize::PASS);
}

fn model(options: &ModelOptions, pipeline: &mut Pipeline) {
    let skipped = || LiteOptions { skip_resize: options.skip_resize, ..Default::default() };
    pipeline.add(&attributes::strip_noinline::PASS).add(&tf_freeze::PASS).add(&xla_call_module::to_call::PASS);
    prepare(pipeline);
    pipeline.on_each::<Func>().add(&uniform::convert_types::PASS).add(&uniform::to_mhlo::PASS);
    // Breaking up a composite op can make ops whose shapes are not yet known.
    pipeline.add(&twins::FROM_MHLO).add_with(&legalize::TO_STABLEHLO, skipped());
    pipeline.add_with(&shape_inference::PASS, inference());
    pipeline.add_with(&legalize::TO_STABLEHLO, skipped()).add(&canonicalize::PASS).add(&symbol_dce::PASS);
    if options.smuggle_disallowed_ops {
        pipeline.on_each::<Func>().add(&smuggle::PASS);
    }
    let arithmetic = shape_arithmetic::Options { legalize_constraints: true };
    let functions = pipeline.on_each::<Func>();
    functions.add_with(&shape_arithmetic::PASS, arithmetic).add(&dynamism::PASS).add(&expand::deprecated::PASS);
    functions.add(&optimize::BOTH).add(&cse::PASS);
}

/// A variable that is an argument is passed in, and returned if it is written.
fn for_text(options: &arguments::Options, pipeline: &mut Pipeline) {
    if !options.shapes.is_empty() {
        pipeline.add(&tf_freeze::PASS).add_with(&arguments::PASS, options.clone());
        pipeline.add_with(&shape_inference::PASS, inference()).add(&tf_freeze::PASS);
        pipeline.on_each::<Func>().add(&decompose::PASS);
        pipeline.add(&promote_to_arguments::PASS);
    }
    pipeline.on_each::<Func>().add(&composites::TO_CALL);
    pipeline.add(&MODEL).add(&quantized::to_math::PASS).on_each::<Func>().add(&expand::chlo::PASS).add(&cse::PASS);
}

/// Nothing is frozen, so a model that writes its variables converts too.
fn with_globals(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&add_exported_functions::PASS).on_each::<Func>().add(&prune_graph::PASS).add(&to_functional::PASS);
    prepare(pipeline);
    pipeline.on_each::<Func>().add(&decompose::PASS);
    pipeline.add(&localize_handles::PASS).add(&variables::PASS).add(&global_tensors::PASS).add(&strip_metadata::PASS);
    pipeline.add(&legalize::TO_STABLEHLO).add(&canonicalize::PASS).add(&symbol_dce::PASS);
}
