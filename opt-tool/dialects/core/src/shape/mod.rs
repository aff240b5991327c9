//! The `shape` dialect: computing with shapes, and stating constraints on them.
//!
//! A shape is a `!shape.shape`, which can also hold an error, or an *extent tensor*: a 1-D tensor of indices.
//! A size is likewise a `!shape.size` or an index.

mod broadcast;
mod constants;
mod constraints;
mod fold;
mod kernels;
mod library;
mod reduce;
mod sizes;
mod types;

use relit_rewrite::inlining::Inlining;
pub use types::{extent_tensor, shape_type, size_type, witness_type};

relit_ir::include_ops!("shape");
