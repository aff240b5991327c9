//! The stages of TensorFlow's quantizer for StableHLO: conversion, and what comes before and after calibration.

use relit_core_dialects::func::Func;
use relit_core_passes::{canonicalize, cse, inline, symbol_dce};
use relit_lite_hlo_passes::{batch_norm, constants, entry_point, fuse_convolution};
use relit_rewrite::pass::Pipeline;
use relit_rewrite::prelude::*;
use relit_stablehlo_passes::{expand, optimize, quantized, twins};
use relit_stablehlo_quantization_passes::{composites, layout, lift, remove_sharding};
use relit_tensorflow_passes::{shape_inference, xla_call_module};
use relit_tf_quantization_passes::calibration::aggregators;
use relit_tf_to_hlo::legalize;

pub static CONVERT: Pass = relit_rewrite::pipeline!(
    "stablehlo-test-tf-to-stablehlo",
    "Convert a TensorFlow model to stablehlo, with its batch norms folded into layers",
    convert
);
pub static BEFORE: Pass = relit_rewrite::pipeline!(
    "stablehlo-test-pre-calibration-component",
    "Lift the layers of a stablehlo model, and measure the values around them",
    before_calibration
);
pub static AFTER: Pass<Options> = relit_rewrite::pipeline!(
    "stablehlo-test-post-calibration-component",
    "Quantize the layers of a calibrated stablehlo model",
    after_calibration
);

options! {
    pub struct Options {
        /// Go on from quantized types to arithmetic on integers
        unpack_quantized_types: bool = true,
    }
}

fn convert(_: &(), pipeline: &mut Pipeline) {
    pipeline.add(&xla_call_module::deserialize::PASS).add(&xla_call_module::to_call::PASS);
    pipeline.add(&inline::PASS).add(&symbol_dce::PASS).add(&entry_point::RENAME).add(&shape_inference::PASS);
    // The calls that are left are of functions that must not be inlined.
    let options = legalize::LiteOptions { skip_partitioned_calls: true, ..Default::default() };
    pipeline.add_with(&legalize::TO_STABLEHLO, options).add(&twins::TO_MHLO).add(&canonicalize::PASS);
    let functions = pipeline.on_each::<Func>().add(&batch_norm::IN_MHLO).add(&canonicalize::PASS);
    functions.add(&fuse_convolution::IN_MHLO).add(&constants::FOLD_BROADCASTS);
    pipeline.add(&twins::FROM_MHLO);
}

fn before_calibration(_: &(), pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&remove_sharding::PASS);
    pipeline.add(&layout::PIPELINE).add(&lift::model::PASS).on_each::<Func>().add(&aggregators::INSERT);
}

fn after_calibration(options: &Options, pipeline: &mut Pipeline) {
    pipeline.on_each::<Func>().add(&aggregators::TO_STATISTICS);
    pipeline.add(&composites::PASS).add(&inline::PASS).add(&symbol_dce::PASS);
    if options.unpack_quantized_types {
        pipeline.add(&quantized::to_math::PASS);
        pipeline.on_each::<Func>().add(&expand::chlo::PASS).add(&optimize::BOTH).add(&cse::PASS);
    }
}
