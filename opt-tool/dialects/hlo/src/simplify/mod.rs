//! The simplifications of `stablehlo` and `mhlo`. Those that `mhlo/simplification.ops` names are the folders and
//! canonicalization patterns of `mhlo`, while `stablehlo` leaves them to passes.

pub mod arithmetic;
pub mod constants;
pub mod dynamic;
pub mod regions;
pub mod scatter;
pub mod shapes;
pub mod slices;

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::Tensor;
use relit_ir::tensor::permutation::{compose, inverse, is_identity, is_reshape, pick};
use relit_rewrite::Outcome;
use relit_rewrite::prelude::*;

use crate::mhlo;
use crate::rules::prelude::{dims, dims_of};
use crate::stablehlo::{self, New};
use crate::twins::{self, Twin, is_stablehlo, producer};

relit_ir::include_rules!("mhlo/patterns");

/// The same rules, as a set for the ops of `stablehlo`.
pub mod stablehlo_rules {
    use super::*;

    relit_ir::include_rules!("stablehlo/patterns");
}

/// Folding makes no constant with more elements than this, unless it is a splat.
const MAX_FOLDED_ELEMENTS: i64 = 1 << 16;

/// The value of each operand, where it is known.
pub type Constants<'a> = &'a [Option<Attr>];

fn tensor_of(constant: Option<Attr>) -> Option<Tensor<'static>> {
    constant?.as_dense()?.tensor()
}

pub fn splat_of(constant: Option<Attr>) -> Option<Dense> {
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
pub fn forwarded(op: impl View, ir: &Ir, value: Value) -> Fold {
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
    if is_stablehlo(op, ir) {
        return replace_with_conversion(op, value, ir);
    }
    replace_if_same_type(op, value, ir).or_else(|| relit_core_dialects::tensor::Cast::new(value).replace(op, ir))
}

/// Replaces `op` with `value`, through a `stablehlo.convert` if it has another type.
pub fn replace_with_conversion(op: impl View, value: Value, ir: &mut Ir) -> Rewrite {
    replace_if_same_type(op, value, ir).or_else(|| stablehlo::Convert::new(value).replace(op, ir))
}

/// Replaces `op` with what a folder made of it. Constants are those of `stablehlo`, at the cursor.
pub fn replace_with_fold(op: Op, folded: Folded, ir: &mut Ir) -> Rewrite {
    let Folded::Results(outcomes) = folded else {
        ir.touch(op);
        return Some(());
    };
    let types = op.result_types(ir);
    let value = |(outcome, ty)| match outcome {
        Outcome::Value(value) => value,
        Outcome::Constant(constant) => stablehlo::Constant::of(constant).result(ty).value(ir),
    };
    let values: Vec<_> = outcomes.into_iter().zip(types).map(value).collect();
    ir.replace(op, values)
}

/// Whether a list that may be absent has nothing but `value`.
fn is_all(list: Option<Vec<i64>>, value: i64) -> bool {
    list.iter().flatten().all(|&entry| entry == value)
}
