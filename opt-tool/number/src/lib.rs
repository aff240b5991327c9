//! The scalars of MLIR: [`Int`], two's complement of any width, and [`Float`], a value of any [`FloatFormat`].
//!
//! Results are those of LLVM's `APInt` and `APFloat` on every host. Both types compare and hash by their bits.
//! This crate depends on no other part of relit.

mod decimal;
mod float;
mod float_arithmetic;
mod format;
mod int;
mod int_arithmetic;

pub use float::{Conversion, Float, Rounding};
pub use format::FloatFormat;
pub use int::Int;
