//! The dialects that TensorFlow graphs are lowered to for its runtimes, TFRT and MLRT, and TFR, in which one op is
//! composed from others. Each folder has definition files, and beside them the hooks that they name.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `eval`, and the core and TensorFlow dialects.

pub mod corert;
mod execute;
mod fallback;
pub mod mlrt;
mod siblings;
pub mod tfr;
pub mod tfrt;

pub use execute::{attr_pairs, pairs_attr};
pub use fallback::{tfrt_fallback, tfrt_fallback_async, tfrt_fallback_sync};
pub use mlrt::{tf_mlrt, tf_mlrt_tpu};
pub use siblings::{gpurt, proto, tfd, tfrt_tensor, tfrt_test};
