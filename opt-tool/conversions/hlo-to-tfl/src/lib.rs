//! Conversions from StableHLO to TensorFlow Lite.

pub mod quantized;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[&quantized::PASS];
