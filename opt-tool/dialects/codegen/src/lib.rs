//! The dialects that kernels are generated in. `tf_framework` is whole. The others are
//! [partial](relit_ir::def::Partial): they have the ops that the kernel generator meets.
//!
//! This crate may depend on `ir`, `syntax`, `rewrite`, `eval`, `numerics` and the core dialects.

pub mod affine;
pub mod bufferization;
pub mod complex;
pub mod gpu;
pub mod linalg;
pub mod llvm;
pub mod tf_framework;
