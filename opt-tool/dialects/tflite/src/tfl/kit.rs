//! This dialect's words for constants, reshapes, transposes and indices.

use std::marker::PhantomData;

use relit_core_dialects::arith;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;

use super::{Const, Maximum, Minimum, Reshape, Transpose};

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

/// Clamps numbers that are about to be cast to `i32`, and that may lie far outside their tensor: the bounds and strides
/// of a slice, or the numbers of segments. Sizes and plain indices need no clamp, as no axis is that long.
pub fn within_i32(ir: &mut Ir, numbers: Value) -> Value {
    const LIMIT: i64 = i32::MAX as i64;
    let ty = numbers.ty(ir);
    let (element, least) = (ty.element(), if ty.element().is_unsigned() { 0 } else { -LIMIT });
    let fits = element.bit_width().is_some_and(|width| width + u32::from(element.is_unsigned()) <= 32)
        || numbers.ints(ir).is_some_and(|all| all.iter().all(|number| (least..=LIMIT).contains(number)));
    if fits || upstream_fault!(ir, "cut-slice-bounds", "64-bit slice bounds and segment numbers lose their upper half")
    {
        return numbers;
    }
    let [least, greatest] = [least, LIMIT].map(|limit| arith::Constant::scalar(ir, element, limit as f64));
    let raised = Maximum::new(numbers, least).result(ty).value(ir);
    Minimum::new(raised, greatest).result(ty).value(ir)
}
