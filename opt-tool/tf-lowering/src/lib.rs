//! Patterns that write TensorFlow's composite ops in simpler ops of the same dialect. Passes apply them as they are,
//! and conversions fall back on them for ops that their target lacks.
//!
//! This crate has no pass. It may depend on `ir`, `rewrite`, `quantization`, and the core and TensorFlow dialects.

pub mod batch_matmul;
pub mod composite;
pub mod einsum;
pub mod fake_quant;
pub mod quantized;
