//! This dialect's words for constants, reshapes and transposes.

use relit_rewrite::prelude::*;

use super::{Constant, Reshape, Transpose};

/// The [`Vocabulary`] of `stablehlo`.
pub struct Kit;

impl ConstantOp for Constant {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Constant::of(value).value(ir)
    }
}

impl Vocabulary for Kit {
    type Const = Constant;

    fn reshaping(_: &mut Ir, input: Value, _: &[i64]) -> NewOp {
        Reshape::new(input).untyped()
    }

    fn transposing(_: &mut Ir, input: Value, order: &[i64]) -> NewOp {
        Transpose::new(input).permutation(order).untyped()
    }
}
