//! The passes over TensorFlow Lite's dialects. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite`, `quantization`, and the core, TensorFlow and TFLite dialects.

pub mod quantize;
pub mod runtime_verify;

use relit_rewrite::pass::Pass;

#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &runtime_verify::PASS,
];
