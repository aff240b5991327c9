//! Folders and canonicalization patterns. As in MLIR, arithmetic folds only on splats.

mod arithmetic;
mod layout;
mod network;

pub use arithmetic::*;
pub use layout::*;
pub use network::*;
use relit_ir::tensor::Scalar;
use relit_rewrite::prelude::*;

/// `value` as the result of `op`, if it has that type.
fn same(op: Op, value: Value, ir: &Ir) -> Fold {
    (value.ty(ir) == op.result_type(ir)).then(|| value.into())
}

/// The one number of a constant.
fn splat(value: Value, ir: &Ir) -> Option<Scalar> {
    value.dense(ir).filter(|dense| dense.is_splat())?.tensor()?.splat_value()
}

/// The type of the result, if a constant attribute can have it.
fn constant_type(op: Op, ir: &Ir) -> Option<Type> {
    let ty = op.result_type(ir);
    (ty.has_static_shape() && ty.element().as_element().is_some()).then_some(ty)
}

/// A result that has this number everywhere.
fn filled(op: Op, number: &Scalar, ir: &Ir) -> Fold {
    let ty = constant_type(op, ir)?;
    let tensor = relit_ir::tensor::Tensor::splat(ty.shape()?, &number.cast(ty.element().as_element()?))?;
    Some(Dense::from_tensor(tensor, ty)?.into())
}

/// Runs the kernel on constant operands.
fn by_kernel(op: Op, constants: &[Option<Attr>], ir: &Ir) -> Fold {
    let ty = constant_type(op, ir)?;
    Some(relit_eval::attr_of(relit_eval::fold(op, constants, ir)?.pop()?, ty)?.into())
}

/// Runs the kernel if all operands are splats.
pub fn splats(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    require(op.operands(ir).iter().all(|&operand| operand.dense(ir).is_some_and(Dense::is_splat)))?;
    by_kernel(op, constants, ir)
}
