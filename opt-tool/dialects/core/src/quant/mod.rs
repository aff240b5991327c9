//! The `quant` dialect: quantized types, and the casts between them and plain numbers.
//!
//! [`Quantized`] reads and makes the types.

mod casts;
mod kernels;
mod syntax;
mod types;

pub use casts::check_container;
pub use types::{Blocks, Granularity, Quantized, Storage, scientific};

relit_ir::include_ops!("quant");
