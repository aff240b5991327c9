//! The passes of TensorFlow's quantizer: preparing a saved model, and bridging its quantized ops to MHLO.
//!
//! This crate may depend on the dialects, the quantization library, the TensorFlow passes and the GraphDef format.

pub mod bridge;
pub mod convolution_to_nhwc;
pub mod fake_quant_to_casts;
pub mod insert_main;
pub mod merge_resources;
pub mod skip_requantization;
mod table_order;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &bridge::convert_types::PASS,
    &bridge::to_mhlo::PASS,
    &bridge::verify::PASS,
    &convolution_to_nhwc::PASS,
    &fake_quant_to_casts::PASS,
    &insert_main::PASS,
    &merge_resources::PASS,
    &skip_requantization::PASS,
];
