//! Passes that replace a `tf_device.cluster_func` with the runtime's ops, and that arrange those.

pub mod compile_first;
pub mod tpu;
pub mod xla_launch;
