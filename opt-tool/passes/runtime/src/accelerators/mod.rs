//! Getting the programs that XLA compiles into the form in which the runtimes launch them.

pub mod fuse_tpu_ops;
mod shards;
pub mod xla_rewrite;
