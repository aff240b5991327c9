//! The folders and canonicalization patterns that `simplification.ops` names.

pub mod arithmetic;
pub mod dynamic;
pub mod regions;
pub mod scatter;
pub mod shapes;
pub mod slices;

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::Tensor;
use relit_rewrite::prelude::*;

/// Folding makes no constant with more elements than this, unless it is a splat.
const MAX_FOLDED_ELEMENTS: i64 = 1 << 16;

/// The value of each operand, where it is known.
type Constants<'a> = &'a [Option<Attr>];

fn tensor_of(constant: Option<Attr>) -> Option<Tensor<'static>> {
    constant?.as_dense()?.tensor()
}

fn splat_of(constant: Option<Attr>) -> Option<Dense> {
    constant?.as_dense().filter(|dense| dense.is_splat())
}

/// The type of a constant for the op's result, if its shape is static.
fn constant_type(op: Op, ir: &Ir) -> Option<Type> {
    let ty = op.result_type(ir);
    ty.has_static_shape().then(|| Quantized::to_storage_type(ty).unwrap_or(ty))
}

/// Folds to what `compute` gives, if the result is static and not too large.
fn computed(op: Op, ir: &Ir, compute: impl FnOnce() -> Option<Tensor<'static>>) -> Fold {
    let ty = constant_type(op, ir).filter(|ty| ty.element_count().is_some_and(|count| count <= MAX_FOLDED_ELEMENTS))?;
    Dense::from_tensor(compute()?, ty).filter(|dense| dense.ty() == ty).map(Folded::from)
}

/// Folds to a splat or to a constant of as many elements, with the result's shape.
fn reshaped(op: Op, ir: &Ir, constant: Dense) -> Fold {
    let ty = constant_type(op, ir).filter(|ty| ty.element() == constant.element_type())?;
    let fits = constant.is_splat() || ty.element_count() == Some(constant.len() as i64);
    fits.then(|| constant.with_type(ty).into())
}

/// Folds to `value`, if that changes no type.
fn forwarded(op: Op, ir: &Ir, value: Value) -> Fold {
    (value.ty(ir) == op.result_type(ir)).then(|| value.into())
}

/// Replaces `op` with `value`, if that changes no type.
fn replace_if_same_type(op: Op, value: Value, ir: &mut Ir) -> Rewrite {
    require(value.ty(ir) == op.result_type(ir))?;
    ir.replace(op, [value])
}

/// Replaces `op` with `value`, cast if it has another type.
fn replace_with_cast(op: Op, value: Value, ir: &mut Ir) -> Rewrite {
    replace_if_same_type(op, value, ir)
        .or_else(|| relit_core_dialects::tensor::Cast::build().operand(value).replace(op, ir))
}

/// A list of integers as mhlo's attributes hold it.
fn list(values: &[i64]) -> Dense {
    Dense::int_vector(Type::i64(), values)
}

fn is_identity(axes: &[i64]) -> bool {
    axes.iter().copied().eq(0..axes.len() as i64)
}

/// Whether a list that may be absent has nothing but `value`.
fn is_all(list: Option<Vec<i64>>, value: i64) -> bool {
    list.iter().flatten().all(|&entry| entry == value)
}

/// `Some` if a condition for a rewrite holds.
fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}
