//! The `tensor` dialect: making, slicing and reshaping tensors, whatever their elements are.

mod casts;
mod concat;
mod create;
mod elements;
mod gather;
pub(crate) mod kernels;
mod pad;
mod reshape;
mod slices;
mod syntax;

pub use casts::{can_cast, is_as_precise, uncast};
use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;
pub(crate) use syntax::print_types;

use crate::shaped;

relit_ir::include_ops!("tensor");

impl Dim {
    /// Describes the op that gives the size of `source` along `index`.
    pub fn of(source: Value, index: Value) -> New<Dim> {
        Dim::new(source, index).result(Type::index())
    }
}

impl Extract {
    /// Describes the op that reads one element of `tensor`.
    pub fn of(tensor: Value, indices: &[Value], ir: &Ir) -> New<Extract> {
        Extract::new(tensor, indices).result(tensor.ty(ir).element())
    }
}
