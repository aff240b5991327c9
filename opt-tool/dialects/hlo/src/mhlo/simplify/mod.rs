//! The folders and canonicalization patterns that `simplification.ops` names.

pub mod arithmetic;
pub mod dynamic;
pub mod regions;
pub mod scatter;
pub mod shapes;
pub mod slices;

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::Tensor;
use relit_ir::tensor::permutation::{compose, inverse, is_identity, is_reshape, pick};
use relit_rewrite::prelude::*;

use crate::mhlo::{self, New};
use crate::rules::prelude::{dims, dims_of};

relit_ir::include_rules!("mhlo/simplify/patterns");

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
fn constant_type(op: impl View, ir: &Ir) -> Option<Type> {
    let ty = op.op().result_type(ir);
    ty.has_static_shape().then(|| Quantized::to_storage_type(ty).unwrap_or(ty))
}

/// Folds to what `compute` gives, if the result is static and not too large.
fn computed(op: impl View, ir: &Ir, compute: impl FnOnce() -> Option<Tensor<'static>>) -> Fold {
    let ty = constant_type(op, ir).filter(|ty| ty.element_count().is_some_and(|count| count <= MAX_FOLDED_ELEMENTS))?;
    Dense::from_tensor(compute()?, ty).filter(|dense| dense.ty() == ty).map(Folded::from)
}

/// Folds to a splat or to a constant of as many elements, with the result's shape.
fn reshaped(op: impl View, ir: &Ir, constant: Dense) -> Fold {
    let ty = constant_type(op, ir).filter(|ty| ty.element() == constant.element_type())?;
    let fits = constant.is_splat() || ty.element_count() == Some(constant.len() as i64);
    fits.then(|| constant.with_type(ty).into())
}

/// Folds to `value`, if that changes no type.
fn forwarded(op: impl View, ir: &Ir, value: Value) -> Fold {
    (value.ty(ir) == op.op().result_type(ir)).then(|| value.into())
}

/// Replaces `op` with `value`, if that changes no type.
fn replace_if_same_type(op: impl View, value: Value, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    require(value.ty(ir) == op.result_type(ir))?;
    ir.replace(op, [value])
}

/// Replaces `op` with `value`, cast if it has another type.
fn replace_with_cast(op: impl View, value: Value, ir: &mut Ir) -> Rewrite {
    replace_if_same_type(op, value, ir).or_else(|| relit_core_dialects::tensor::Cast::new(value).replace(op, ir))
}

/// Whether a list that may be absent has nothing but `value`.
fn is_all(list: Option<Vec<i64>>, value: i64) -> bool {
    list.iter().flatten().all(|&entry| entry == value)
}
