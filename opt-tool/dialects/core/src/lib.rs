//! MLIR's own dialects. Each folder has a definition file, and beside it the hooks that the file names.
//!
//! This crate may depend on `ir`, `syntax` and `rewrite`.

pub mod arith;
pub mod builtin;
pub mod cf;
mod elementwise;
pub mod func;
pub mod math;
pub mod memref;
pub mod mixed;
pub mod ml_program;
pub mod quant;
pub mod scf;
mod scope;
pub mod shape;
pub mod shaped;
pub mod sparse_tensor;
pub mod tensor;
pub mod ub;
