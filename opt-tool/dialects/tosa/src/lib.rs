//! The `tosa` dialect: the Tensor Operator Set Architecture, as MLIR 22 has it.
//!
//! Its ops compute on the integers that a tensor stores. A quantized type only tells a reader what those stand for:
//! scales and zero points are operands.

mod constants;
mod kernels;
pub mod shapes;
mod simplify;
mod syntax;
mod types;
mod verify;

use relit_rewrite::inlining::Inlining;
use relit_syntax::FitsSyntax;
pub use types::{shape_type, stored_type};

relit_ir::include_ops!("tosa");
