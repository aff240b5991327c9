//! MLIR's affine expressions, maps and integer sets.
//!
//! Expressions simplify as they are built, to the very form that `mlir-opt` gives them, because tests match the
//! printed text. Operations recurse, so whoever reads untrusted text must bound [`AffineExpr::depth`].
//! This crate depends on nothing.

mod expr;
mod map;
mod print;
mod simplify;

pub use expr::{AffineExpr, BinaryOp, ExprKind};
pub use map::{AffineMap, DYNAMIC, IntegerSet};
