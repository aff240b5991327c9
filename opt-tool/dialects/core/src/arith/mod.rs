//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod casts;
mod constant;
mod integers;
mod select;

pub(crate) use constant::materialize;
use relit_rewrite::prelude::*;

relit_ir::include_ops!("arith");

/// `i1` in the shape of `ty`.
pub fn bools_like(ty: Type) -> Type {
    ty.with_element(Type::i1())
}
