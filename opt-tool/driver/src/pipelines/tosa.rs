//! TensorFlow and TensorFlow Lite to TOSA. Ops that have no counterpart stay as they are.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_tensorflow_passes::saved_model::strip_metadata;
use relit_tf_to_tfl::flex;
use relit_to_tosa::Kernels;
use relit_to_tosa::passes::{
    complex, isolate, leftovers, legalize, metadata, shapes, softmax, strip_quantized, unsigned, variables,
};

use super::{tf_freeze, tf_to_hlo};

pub static FROM_TF: Pass =
    relit_rewrite::pipeline!("tf-to-tosa-pipeline", "Lower TensorFlow functions to TOSA", from_tf);
pub static FROM_TFL: Pass<Options> =
    relit_rewrite::pipeline!("tfl-to-tosa-pipeline", "Lower TensorFlow Lite functions to TOSA", from_tfl);
pub static FROM_BOTH: Pass<Options> =
    relit_rewrite::pipeline!("tf-tfl-to-tosa-pipeline", "Lower functions with the ops of both to TOSA", from_both);
pub static MODEL: Pass<ModelOptions> =
    relit_rewrite::pipeline!("model-to-tosa-pipeline", "Convert a whole model to TOSA on plain integers", model);

options! {
    pub struct Options {
        /// Leave nothing of TensorFlow: no op, no attribute and no quantized type
        target_compilation_backend: bool,
        /// Compute each quantized softmax on floats
        dequantize_tfl_softmax: bool,
        /// Round quantized numbers as these kernels of TensorFlow Lite do
        kernels: Kernels,
    }
}

options! {
    pub struct ModelOptions {
        /// First turn TensorFlow's graphs and variables into functions of constants
        freeze: bool,
        /// Round quantized numbers as these kernels of TensorFlow Lite do
        kernels: Kernels,
    }
}

fn from_tf(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&inline::PASS).on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS);
    pipeline.on_each::<Func>().add(&legalize::FUSE_BIAS).add(&legalize::FROM_TF);
    finish(pipeline);
}

fn from_tfl(options: &Options, pipeline: &mut Pipeline) {
    with_lite(&legalize::FROM_TFL, options, pipeline);
}

fn from_both(options: &Options, pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&flex::lift::PASS);
    with_lite(&legalize::FROM_BOTH, options, pipeline);
}

fn with_lite(lowering: &'static Pass<legalize::Options>, options: &Options, pipeline: &mut Pipeline) {
    pipeline.add(&variables::PASS).add(&variables::RETAIN).add(&inline::PASS);
    let functions = pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS).add(&unsigned::PASS);
    if options.dequantize_tfl_softmax {
        functions.add(&softmax::PASS);
    }
    if std::ptr::eq(lowering, &legalize::FROM_BOTH) {
        functions.add(&legalize::FUSE_BIAS);
    }
    functions.add_with(lowering, legalize::Options { kernels: options.kernels, ..Default::default() });
    finish(pipeline);
    if options.target_compilation_backend {
        for_backend(pipeline);
        pipeline.on_each::<Func>().add(&leftovers::PASS);
    }
}

fn finish(pipeline: &mut Pipeline) {
    pipeline.add(&symbol_dce::PASS).add(&shapes::REFINE_SIGNATURES);
    pipeline.on_each::<Func>().add(&complex::PASS).add(&shapes::INFER).add(&canonicalize::PASS);
}

fn for_backend(pipeline: &mut Pipeline) {
    pipeline.add(&strip_metadata::PASS).add(&metadata::STRIP_MODULE);
    pipeline.on_each::<Func>().add(&metadata::CONVERT).add(&metadata::STRIP_FUNCTION);
    // An op that is left is reported afterwards, with all the others.
    pipeline.add_with(&strip_quantized::PASS, strip_quantized::Options { if_possible: true });
}

fn model(options: &ModelOptions, pipeline: &mut Pipeline) {
    if options.freeze {
        tf_to_hlo::to_tensors_and_regions(pipeline.add(&tf_freeze::PASS));
    }
    from_both(&Options { kernels: options.kernels, ..Default::default() }, pipeline);
    for_backend(pipeline);
    pipeline.on_each::<Func>().add(&canonicalize::PASS).add(&cse::PASS).add(&isolate::PASS);
}
