//! Following an axis with scales to where an op moves it.

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Quantize, Reshape, Transpose};

use super::{CASTS, quantized};

/// Scales along an axis follow it through a transposition, and through a reshape that keeps it whole.
pub(super) fn follow(op: Op, ir: &mut Ir) -> Rewrite {
    let ty = scales_after(op, ir)?;
    ir.cursor_after(op);
    CASTS.mark(ir, op.result(ir), ty, None)
}

/// The type that [`follow`] marks the result of `op` with.
pub(super) fn scales_after(op: Op, ir: &Ir) -> Option<Quantized> {
    if let Some(op) = op.cast::<Transpose>(ir) {
        let ty = unfollowed_scales(op.input(ir), op.output(ir), ir)?;
        let axis = op.perm(ir).ints(ir)?.into_iter().position(|from| Some(from) == ty.axis())?;
        return Some(ty.with_axis(axis as i64));
    }
    let op = op.cast::<Reshape>(ir)?;
    let ty = unfollowed_scales(op.input(ir), op.output(ir), ir)?;
    let (from, to) = (op.input(ir).ty(ir).static_shape()?, op.result_type(ir).static_shape()?);
    let place =
        |shape: &[i64], axis| Some((*shape.get(axis)?, relit_ir::tensor::shape::element_count(&shape[..axis])?));
    let wanted = place(from, ty.axis()? as usize)?;
    let axis = (0..to.len()).find(|&axis| place(to, axis) == Some(wanted))?;
    Some(ty.with_axis(axis as i64))
}

/// The per-axis type that an op's `input` is marked with, if its `output` is not marked yet.
fn unfollowed_scales(input: Value, output: Value, ir: &Ir) -> Option<Quantized> {
    let cast = ir.producer::<Quantize>(CASTS.source(input, ir)?)?;
    let is_marked = output.users(ir).next().is_some_and(|user| user.is::<Quantize>(ir));
    quantized(cast.result(ir), ir).filter(|ty| ty.is_per_axis() && !is_marked)
}
