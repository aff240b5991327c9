//! TensorFlow Lite's dialects. Each folder has a definition file, and beside it the hooks that the file names.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `quantization`, and the core and TensorFlow dialects.

pub mod quantfork;
pub mod tfl;

pub use quantfork::quantization;
