//! Conversions from StableHLO to TensorFlow Lite.

pub mod jax_random;
pub mod quantized;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[&jax_random::PASS, &quantized::PASS];
