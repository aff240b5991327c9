//! NNAPI pools faster than it averages, and cannot change the scale while it does either.
//! It has no squared difference and does not pack.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape::axis;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{AveragePool2D, Mean, Padding, Quantize};

use super::Kit;
use super::gpu::{expand_squared_difference, pack_to_concatenation};

patterns! {
    pub static PATTERNS = [rescale_after_mean, mean_to_pool, expand_squared_difference, pack_to_concatenation];
}

/// A quantized mean keeps the scale of its input, and is then rescaled.
fn rescale_after_mean(op: Mean, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    let input = Quantized::of(op.input(ir).ty(ir)).filter(|input| input.is_per_tensor())?;
    require(Quantized::of(ty)? != input)?;
    let mean = NewOp::like(op, ir).result(ty.with_element(input.ty())).value(ir);
    Quantize::new(mean).qtype(ty).replace(op, ir)
}

/// A mean over the height and width of images is a pool with one window.
fn mean_to_pool(op: Mean, ir: &mut Ir) -> Rewrite {
    let (input, ty) = (op.input(ir), op.result_type(ir));
    let &[batch, height, width, channels] = input.ty(ir).shape()? else { return None };
    let axes: Vec<_> = op.axis(ir).ints(ir)?.into_iter().map(|it| axis(it, 4)).collect();
    let is_spatial = matches!(axes[..], [Some(1), Some(2)] | [Some(2), Some(1)]);
    let has_kernel = ty.element().is_f32() || Quantized::of(ty).is_some_and(Quantized::is_per_tensor);
    let has_window = [height, width].iter().all(|size| (1..=i32::MAX.into()).contains(size));
    let shape = ty.shape().filter(|shape| op.keep_dims(ir) || *shape != [DYNAMIC; 2])?;
    require(is_spatial && has_kernel && has_window && input.ty(ir).element() == ty.element())?;
    let pool = AveragePool2D::new(input).filter_height(height).filter_width(width);
    let pool = pool.stride_h(1).stride_w(1).padding(Padding::Valid);
    if op.keep_dims(ir) {
        return pool.replace(op, ir);
    }
    let pooled = pool.result(ty.with_shape(&[batch, 1, 1, channels])).value(ir);
    let flat = Kit::reshape(ir, pooled, shape);
    ir.replace(op, [flat])
}
