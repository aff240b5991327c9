//! Moves a constant factor for each output feature into the constant kernel of the convolution before it.

use relit_core_dialects::func::Func;
use relit_core_dialects::shape::ShapeOf;
use relit_hlo::mhlo;
use relit_hlo::simplify::shapes::broadcast_along;
use relit_hlo::stablehlo::{BroadcastInDim, Constant, Convolution, DynamicBroadcastInDim, Multiply};
use relit_hlo::twins::{Twin, producer};
use relit_rewrite::prelude::*;

pub static IN_MHLO: Pass = pass!("fuse-mhlo-convolution-pass", "Move factors into mhlo's convolutions", in_mhlo);
pub static IN_STABLEHLO: Pass =
    pass!("stablehlo-fuse-convolution", "Move factors into stablehlo's convolutions", in_stablehlo);

patterns! {
    static MHLO = [scaled_convolution [mhlo::Multiply]];
}

patterns! {
    static STABLEHLO = [scaled_convolution [Multiply]];
}

fn in_mhlo(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    MHLO.apply_greedily(ir, function)
}

fn in_stablehlo(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    STABLEHLO.apply_greedily(ir, function)
}

/// `conv(x, kernel) * factors` is `conv(x, kernel * factors)`.
fn scaled_convolution(op: Op, ir: &mut Ir) -> Rewrite {
    let (lhs, rhs) = (Multiply::wrap(op).lhs(ir), Multiply::wrap(op).rhs(ir));
    fuse(op, lhs, rhs, ir).or_else(|| fuse(op, rhs, lhs, ir))
}

fn fuse(product: Op, sums: Value, factors: Value, ir: &mut Ir) -> Rewrite {
    let convolution = producer::<Convolution>(sums, ir)?;
    require(sums.ty(ir) == product.result_type(ir))?;
    require(sums.users(ir).all(|user| user == product || user.is::<ShapeOf>(ir)))?;
    let (kernel, axes) = (convolution.rhs(ir), convolution.dimension_numbers(ir));
    let factors = along_axis(factors, axes.output_feature_dimension, ir)?;
    require(kernel.dense(ir)?.ty() == kernel.ty(ir) && kernel.ty(ir).element() == factors.element_type())?;
    require(sums.ty(ir).element() == factors.element_type())?;
    // An infinite factor would make a NaN of each zero in the input.
    require(factors.has_ints() || factors.has_floats() && factors.f64s().all(f64::is_finite))?;
    let features = kernel.ty(ir).dim(axes.kernel_output_feature_dimension as usize)?;
    require(factors.len() == 1 || factors.len() as i64 == features)?;

    ir.cursor_before(convolution);
    let along = &[axes.kernel_output_feature_dimension][..factors.ty().rank()?];
    let factors = Constant::of(factors).beside(product, ir).value(ir);
    let factors = broadcast_along(factors, along).result(kernel.ty(ir)).beside(product, ir).value(ir);
    let scaled = Multiply::new(kernel, factors).beside(product, ir).value(ir);
    convolution.set_rhs(ir, scaled);
    ir.replace(product, [sums])
}

/// A constant or a broadcast of one that varies along `axis` alone, as a list, or as a scalar if it is a splat.
fn along_axis(value: Value, axis: i64, ir: &Ir) -> Option<Dense> {
    let (source, axes) = if let Some(broadcast) = producer::<BroadcastInDim>(value, ir) {
        (broadcast.operand(ir), broadcast.broadcast_dimensions(ir))
    } else if let Some(broadcast) = producer::<DynamicBroadcastInDim>(value, ir) {
        (broadcast.operand(ir), broadcast.broadcast_dimensions(ir))
    } else {
        (value, (0..value.ty(ir).rank()? as i64).collect())
    };
    let dense = source.dense(ir).filter(|dense| !dense.is_empty())?;
    if dense.is_splat() {
        return Some(dense.with_type(dense.ty().with_shape(&[])));
    }
    require(dense.ty().shape()?.iter().zip(axes).all(|(&size, to)| size == 1 || to == axis))?;
    Some(dense.with_type(dense.ty().with_shape(&[dense.len() as i64])))
}
