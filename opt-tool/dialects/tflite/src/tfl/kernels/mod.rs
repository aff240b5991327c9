//! What the `tfl` ops compute. Most are bound to the function of the `tf` op that does the same.
//!
//! A quantized op computes on the real numbers that its operands stand for, and rounds once. Only `integer` follows the
//! runtime's own arithmetic. [`check`] tells which types and scales the runtime's kernels take.

pub(crate) mod control;
mod integer;
mod layers;
mod recurrent;
mod requirements;
mod sparse;

pub(super) use integer::*;
pub use layers::sliding;
pub(super) use layers::*;
pub(super) use recurrent::*;
use relit_eval::{Datum, OrFault, Result, Typed, types};
use relit_ir::tensor::shape;
use relit_ir::{Ir, Op, Type, require};
use relit_tensorflow_dialects::tf;
pub(super) use relit_tensorflow_dialects::tf::SliceMasks;
pub(super) use relit_tensorflow_dialects::tf::kernels::*;
pub use requirements::{Fit, check, check_with};
pub(super) use sparse::*;

use super::{Activation, MirrorPadMode};

pub(super) fn mirror(mode: MirrorPadMode) -> tf::MirrorPadMode {
    if mode == MirrorPadMode::Reflect { tf::MirrorPadMode::Reflect } else { tf::MirrorPadMode::Symmetric }
}

/// A variable starts at zero, whatever its value says.
pub(super) fn constant(op: Op, ir: &Ir, value: relit_ir::Attr) -> Result<Datum> {
    if op.has_attr(ir, super::IS_VARIABLE) {
        let ty = op.result_type(ir);
        return Ok(types::from_real(ty, zeros_of_type(ty).valid()?)?.into());
    }
    let datum = relit_eval::datum_of(value).or_unsupported("this kind of constant")?;
    // A model file gives a constant the shape of its type, and converters rely on that.
    let misshapen = datum.tensor().ok().zip(op.result_type(ir).static_shape()).filter(|(x, shape)| x.shape() != *shape);
    Ok(misshapen.and_then(|(x, shape)| x.clone().reshape(shape)).map_or(datum, Datum::from))
}

/// With `is_offset`, each end counts from its begin.
pub(super) fn strided(
    begin: Vec<i64>,
    end: Vec<i64>,
    strides: Vec<i64>,
    masks: SliceMasks,
    is_offset: bool,
) -> Strided {
    let end =
        if is_offset { end.iter().zip(&begin).map(|(end, begin)| end.saturating_add(*begin)).collect() } else { end };
    Strided { begin, end, strides, masks }
}

/// Spreads the elements apart by these factors.
pub(super) fn dilate(x: &Tensor, factors: Vec<i64>, value: Scalar) -> Output {
    let none = vec![0; factors.len()];
    pad_between(x, [none.clone(), none, factors.iter().map(|factor| factor.saturating_sub(1)).collect()], value)
}

/// Converters also use it to give a scalar a rank.
pub(super) fn bitcast_to(x: &Tensor, ty: Type) -> Output {
    let bits = bitcast(x, types::element(ty)?)?;
    if bits.rank() == 0 && ty.element_count() == Some(1) { bits.reshape(ty.shape()?) } else { Some(bits) }
}

pub(super) fn difference(x: &Tensor, reference: &Tensor) -> Output {
    x.cast(reference.element())?.binary(BinaryOp::Sub, reference)
}
