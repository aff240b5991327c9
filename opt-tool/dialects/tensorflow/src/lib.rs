//! TensorFlow's dialects. Each folder has a definition file, and beside it the hooks that the file names.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite` and the core dialects.

pub mod tf_type;
