//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod constant;

relit_ir::include_ops!("arith");
