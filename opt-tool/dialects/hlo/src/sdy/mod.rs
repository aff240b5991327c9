//! The `sdy` dialect of Shardy: meshes of devices, and how tensors are split over them.

#[macro_use]
mod piece;
mod axes;
mod kernels;
mod mesh;
mod rule;
mod sharding;
mod syntax;
mod verify;

use piece::{Piece, parse, print};
use relit_rewrite::prelude::*;

relit_ir::include_ops!("sdy");
