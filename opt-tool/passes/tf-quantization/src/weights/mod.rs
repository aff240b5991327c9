//! Stores weights as bytes without lifting any layer: a call of a small function turns them back into floats.

pub mod propagate;
pub mod store;

/// How the name of such a function starts.
const DEQUANTIZE: &str = "composite_dequantize_uniform";
