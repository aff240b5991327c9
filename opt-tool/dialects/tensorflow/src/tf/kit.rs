//! This dialect's words for constants, reshapes and transposes.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;

use super::{Const, Reshape, Transpose};

/// The [`Vocabulary`] of `tf`.
pub struct Kit;

impl ConstantOp for Const {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Const::of(value).value(ir)
    }
}

impl Vocabulary for Kit {
    type Const = Const;

    fn reshaping(ir: &mut Ir, input: Value, shape: &[i64]) -> NewOp {
        Reshape::new(input, Const::i64s(ir, &shape::spelled(shape))).untyped()
    }

    fn transposing(ir: &mut Ir, input: Value, order: &[i64]) -> NewOp {
        Transpose::new(input, Const::indices(ir, order)).untyped()
    }
}
