//! Named pipelines. They stand here because they cross crates of passes, which do not know each other.

mod bridge;
pub mod hlo_to_tfl;
mod stablehlo_quantizer;
mod tac;
mod tf_freeze;
mod tf_standard;
pub mod tf_to_hlo;
pub mod tf_to_tfl;
mod tfrt;
pub mod tosa;

use relit_rewrite::pass::AnyPass;
use relit_tensorflow_passes::shape_inference;

pub static PASSES: &[&AnyPass] = &[
    &bridge::CLUSTER_V1,
    &bridge::CLUSTER_V2,
    &bridge::LOWER_FOR_TPU,
    &bridge::LOWER_FOR_XLA,
    &bridge::TO_GRAPH_V1,
    &bridge::TO_GRAPH_V2,
    &hlo_to_tfl::PASS,
    &stablehlo_quantizer::AFTER,
    &stablehlo_quantizer::BEFORE,
    &stablehlo_quantizer::CONVERT,
    &tac::PASS,
    &tf_freeze::PASS,
    &tf_standard::PASS,
    &tf_to_hlo::FOR_LITE,
    &tf_to_hlo::FOR_LITE_FILE,
    &tf_to_hlo::FOR_TEXT,
    &tf_to_hlo::FOR_XLA,
    &tf_to_hlo::MODEL,
    &tf_to_hlo::TO_MHLO,
    &tf_to_hlo::WITH_GLOBALS,
    &tf_to_tfl::PASS,
    &tfrt::PASS,
    &tosa::FROM_BOTH,
    &tosa::FROM_TF,
    &tosa::FROM_TFL,
    &tosa::MODEL,
];

/// A conversion infers shapes even in a module that states no version of TensorFlow.
fn inference() -> shape_inference::Options {
    shape_inference::Options { without_version: true, ..Default::default() }
}
