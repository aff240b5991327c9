//! The `memref` dialect: allocating, viewing, reading and writing buffers.

mod access;
mod allocation;
mod casts;
mod dma;
mod globals;
mod kernels;
mod layout;
mod metadata;
mod reinterpret;
mod reshape;
mod subview;
mod syntax;
mod views;

pub use kernels::blank;
pub use layout::Layout;
use relit_rewrite::inlining::Inlining;

use crate::{scope, shaped};

relit_ir::include_ops!("memref");
