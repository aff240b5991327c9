//! The passes that make quantized StableHLO, and that lower it to TensorFlow Lite.
//!
//! This crate may depend on `ir`, `rewrite`, `quantization`, and the core, HLO, TensorFlow and TFLite dialects.

pub mod compose_types;
pub mod composites;
pub mod to_tflite;

use relit_rewrite::pass::Pass;

#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &compose_types::PASS,
    &composites::PASS,
    &to_tflite::PASS,
];

/// The user of a value that has one use, if it is a `V`.
fn only_user<V: relit_ir::View>(value: relit_ir::Value, ir: &relit_ir::Ir) -> Option<V> {
    value.only_use(ir)?.user(ir).cast(ir)
}
