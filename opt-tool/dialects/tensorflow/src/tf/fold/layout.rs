//! Ops that make or rearrange a tensor.

use relit_ir::tensor::shape;

use super::*;
use crate::tf::{EnsureShape, Transpose};

/// An op that keeps the type of its first operand changes nothing.
pub fn same_type(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    let input = op.operand(ir, 0);
    (input.ty(ir) == op.result_type(ir)).then(|| input.into())
}

pub fn same_static_type(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    same_type(op, constants, ir).filter(|_| op.result_type(ir).has_static_shape())
}

pub fn single_tile(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    same_type(op, constants, ir).filter(|_| is_splat_of(constants[1], 1.0))
}

/// A splat of `value`, which must be a splat of integers or floats.
fn repeated(op: Op, ir: &Ir, value: Dense, shape: &[i64]) -> Fold {
    let ty = Some(op.result_type(ir)).filter(|ty| ty.element().bit_width().is_some())?;
    let one = Dense::from_tensor(Tensor::scalar(&value.tensor()?.splat_value()?)?, ty)?;
    // As in TensorFlow, a result without elements still shows the value.
    let dense = shape::element_count(shape).map(|_| Dense::from_bytes(ty.with_shape(shape), one.bytes().to_vec()))?;
    have_compatible_shapes(&[dense.ty(), ty]).then(|| dense.into())
}

/// A broadcast to the same shape changes nothing, and that of a splat of integers is a splat however large it is.
pub fn broadcast(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let shape = op.result_type(ir).static_shape()?;
    same_type(op, constants, ir)
        .or_else(|| repeated(op, ir, constants[0]?.as_dense().filter(|it| it.has_ints())?, shape))
}

pub fn fill(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let shape = op.result_type(ir).static_shape().map(<[i64]>::to_vec).or_else(|| constants[0]?.read())?;
    repeated(op, ir, constants[1]?.as_dense()?, &shape)
}

pub fn empty(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    let fits = constants[0]?.read::<Vec<i64>>()? == ty.static_shape()? && ty.element().bit_width().is_some();
    splat(ty, 0).filter(|_| fits).map(Into::into)
}

/// There is nothing to check if the operand's type says as much as the attribute.
pub fn ensured_shape(op: EnsureShape, _: Constants, ir: &mut Ir) -> Fold {
    let (known, wanted) = (op.input(ir).ty(ir).shape()?, op.shape(ir).0?);
    let holds = known.len() == wanted.len()
        && known.iter().zip(&wanted).all(|(known, &wanted)| wanted == DYNAMIC || *known == wanted);
    to_value(*op, ir, op.input(ir)).filter(|_| holds)
}

/// A transpose by the identity changes nothing, and one by the inverse undoes another. That other must be in the
/// same block, since another block may run on another device.
pub fn transpose(op: Transpose, _: Constants, ir: &mut Ir) -> Fold {
    let perm = op.perm(ir).ints(ir)?;
    if perm.iter().copied().eq(0..perm.len() as i64) {
        return to_value(*op, ir, op.x(ir));
    }
    let inner = ir.producer::<Transpose>(op.x(ir)).filter(|inner| inner.block(ir) == op.block(ir))?;
    let first = inner.perm(ir).ints(ir)?;
    let both = perm.iter().map(|&axis| first.get(usize::try_from(axis).ok()?).copied());
    to_value(*op, ir, inner.x(ir)).filter(|_| both.eq((0..first.len() as i64).map(Some)))
}
