//! TensorFlow's dialects. Each folder has a definition file, and beside it the hooks that the file names.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite` and the core dialects.

mod checks;
pub mod tf;
pub mod tf_device;
pub mod tf_executor;
pub mod tf_saved_model;
pub mod tf_type;
