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

/// Names each result after its part of the definition, such as `%low` and `%high`.
pub(crate) fn name_results(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    op.results(ir).iter().zip(op.def(ir).results).for_each(|(&result, def)| name(result, def.name));
}
