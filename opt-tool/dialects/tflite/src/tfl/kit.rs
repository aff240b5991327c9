//! This dialect's words for constants, reshapes and transposes.

use std::marker::PhantomData;

use relit_core_dialects::arith;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;

use super::{Const, Reshape, Transpose};

/// The [`Vocabulary`] of `tfl`, whose canonical constant is `arith.constant`.
pub type Kit = KitWith<arith::Constant>;

/// [`Kit`] with constants of the kind `C`.
pub struct KitWith<C>(PhantomData<C>);

impl ConstantOp for Const {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Const::of(value).value(ir)
    }
}

impl<C: ConstantOp> Vocabulary for KitWith<C> {
    type Const = C;

    fn reshaping(ir: &mut Ir, input: Value, shape: &[i64]) -> NewOp {
        Reshape::new(input, C::indices(ir, &shape::spelled(shape))).untyped()
    }

    fn transposing(ir: &mut Ir, input: Value, order: &[i64]) -> NewOp {
        Transpose::new(input, C::indices(ir, order)).untyped()
    }
}
