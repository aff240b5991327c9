//! The folders. They fold the element types that TensorFlow's do, so that both leave the same ops in a model.
//! The numbers come from the ops' kernels.

mod elementwise;
mod indexing;
mod layout;
mod sums;

pub(super) use elementwise::*;
pub(super) use indexing::*;
pub(super) use layout::*;
use relit_ir::have_compatible_shapes;
use relit_ir::tensor::Tensor;
use relit_rewrite::prelude::*;
pub(super) use sums::*;

type Constants<'a> = &'a [Option<Attr>];

fn tensor(constant: Option<Attr>) -> Option<Tensor<'static>> {
    constant?.as_dense()?.tensor()
}

fn ints(constant: Option<Attr>) -> Option<Vec<i64>> {
    tensor(constant)?.to_i64s()
}

/// Folds `op` to a constant. That may know more of its shape than the result type does, but must not contradict it.
fn to_constant(op: Op, ir: &Ir, value: Tensor) -> Fold {
    let ty = op.result_type(ir);
    let dense = Dense::from_tensor(value, ty)?;
    have_compatible_shapes(&[dense.ty(), ty]).then(|| dense.into())
}

/// Folds an op on constants with its kernel.
pub fn by_kernel(op: Op, constants: Constants, ir: &Ir) -> Fold {
    require(op.results(ir).len() == 1 && !constants.contains(&None) && is_worth_folding(op, ir))?;
    to_constant(op, ir, relit_eval::fold(op, constants, ir)?.pop()?)
}

/// Like [`by_kernel`], if `accepts` the elements of the first operand.
pub fn of(op: Op, constants: Constants, ir: &Ir, accepts: fn(Type) -> bool) -> Fold {
    require(accepts(op.operand(ir, 0).ty(ir).element()))?;
    by_kernel(op, constants, ir)
}

/// Folds `op` to a value that has its type.
fn to_value(op: Op, ir: &Ir, value: Value) -> Fold {
    (value.ty(ir) == op.result_type(ir)).then(|| value.into())
}

fn has_no_activation(op: Op, ir: &Ir) -> bool {
    op.def(ir).attr("fused_activation_function").is_none() || op.read(ir, "fused_activation_function") == Some("NONE")
}

/// Folding leaves huge tensors alone.
fn is_worth_folding(op: Op, ir: &Ir) -> bool {
    const MAX_RESULT_BITS: i64 = 400 << 23;
    const MAX_OPERAND_BITS: i64 = 200 << 23;
    let bits = |ty: Type| Some(ty.element_count()?.saturating_mul(ty.element().bit_width()?.into()));
    let total = |values: &[Value]| values.iter().filter_map(|value| bits(value.ty(ir))).fold(0, i64::saturating_add);
    total(op.operands(ir)) <= MAX_OPERAND_BITS && total(op.results(ir)) <= MAX_RESULT_BITS
}
