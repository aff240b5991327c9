//! TFLite slides windows over two axes, or in a convolution three, with the batch before and the channels after them.

use relit_core_dialects::arith::Constant;
use relit_hlo::mhlo;
use relit_hlo::types::other_axes;
use relit_hlo_lowering::lower::convolution::{insert, split_groups, with_layouts, with_padded_input};
use relit_hlo_lowering::lower::kit::{finish, padding, transpose};
use relit_hlo_lowering::matchers::convolution::{Convolution, IHWO, OHWI, channels_last, spatial_first};
use relit_hlo_lowering::matchers::pool::Pool;
use relit_hlo_lowering::matchers::slide::Slide;
use relit_ir::tensor::permutation::{inverse, pick};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

fn with_unit_axis(ty: Type, axis: i64) -> Type {
    let mut shape = ty.shape().unwrap_or_default().to_vec();
    shape.insert(axis as usize, 1);
    ty.with_shape(&shape)
}

fn expand(input: Value, axis: i64, ir: &mut Ir) -> Value {
    let ty = with_unit_axis(input.ty(ir), axis);
    tfl::ExpandDims::new(input, Constant::indices(ir, &[axis])).result(ty).value(ir)
}

/// A convolution along one axis gets another of size 1 after it.
pub fn second_spatial_axis(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let mut conv = Convolution::of(op, ir).filter(|conv| conv.rank() == 3)?;
    let new_axes = conv.layouts.each_ref().map(|layout| layout[2] + 1);
    for (layout, new) in conv.layouts.iter_mut().zip(new_axes) {
        layout.iter_mut().for_each(|axis| *axis += i64::from(*axis >= new));
        layout.push(new);
    }
    conv.input = expand(conv.input, new_axes[0], ir);
    conv.kernel = expand(conv.kernel, new_axes[1], ir);
    conv.ty = with_unit_axis(conv.ty, new_axes[2]);
    conv.slides.push(Slide::UNIT);
    tfl::Squeeze::new(insert(op, &conv, ir)).squeeze_dims(&new_axes[2..]).replace(op, ir)
}

/// Each of TFLite's convolutions has its own layout of the kernel.
pub fn convolution_layout(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = Convolution::of(op, ir)?;
    let is_split = conv.is_spreading() && conv.slides.iter().all(Slide::is_transposable);
    let kernel = match conv.rank() {
        4 if conv.input_channels == 1 && !is_split => IHWO.to_vec(),
        4 => OHWI.to_vec(),
        5 => spatial_first(5),
        _ => return None,
    };
    with_layouts(op, &conv, [channels_last(conv.rank()), kernel, channels_last(conv.rank())], ir)
}

pub fn transposed_groups(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = Convolution::of(op, ir).filter(|conv| conv.rank() == 4)?;
    split_groups(op, &conv, ir)
}

/// The padding of a convolution that is not a transposed one becomes an op.
pub fn separate_padding(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = Convolution::of(op, ir)?;
    require(!conv.is_spreading() && conv.slides.iter().any(Slide::is_padded))?;
    with_padded_input(op, &conv, ir)
}

/// Makes a reduction like `op`, whose body it takes, over other windows.
fn pool_like(op: mhlo::ReduceWindow, pool: &Pool, ir: &mut Ir) -> Value {
    let each = |part: fn(&Slide) -> i64| pool.slides.iter().map(part).collect::<Vec<_>>();
    let sides: Vec<[i64; 2]> = pool.slides.iter().map(|slide| slide.padding).collect();
    let body = ir.take_region(op.body(ir));
    let new = mhlo::ReduceWindow::new([pool.input], [pool.start]).padding(padding(&sides)).regions([body]);
    let new = new.given(op.base_dilations(ir), |new, _| new.base_dilations(&each(|it| it.spread)));
    let new = new.given(op.window_dilations(ir), |new, _| new.window_dilations(&each(|it| it.dilation)));
    new.window_dimensions(&each(|it| it.window)).window_strides(&each(|it| it.stride)).result(pool.ty).value(ir)
}

/// A pool over the middle one of three axes gets another of size 1 after it.
pub fn second_pooled_axis(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let mut pool = Pool::of(op, ir)?;
    require(pool.slides.len() == 3 && pool.has_channels_last() && pool.running_axis().is_none())?;
    pool.slides.insert(2, Slide::UNIT);
    (pool.input, pool.ty) = (expand(pool.input, 2, ir), with_unit_axis(pool.ty, 2));
    tfl::Squeeze::new(pool_like(op, &pool, ir)).squeeze_dims(&[2]).replace(op, ir)
}

/// The first two axes that a pool leaves alone become its batch and its channels.
pub fn pool_layout(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let pool = Pool::of(op, ir)?;
    require(pool.slides.len() == 4 && !pool.has_channels_last() && pool.running_axis().is_none())?;
    let mut idle = (0..4).filter(|&axis| pool.slides[axis as usize].is_idle());
    let (batch, channels) = (idle.next()?, idle.next()?);
    let order = [vec![batch], other_axes(4, &[&[batch, channels]]), vec![channels]].concat();
    let (slides, ty) = (pick(&pool.slides, &order), transposed_type(pool.ty, &order));
    let moved = Pool { input: transpose(ir, pool.input, &order), slides, ty, ..pool };
    let pooled = pool_like(op, &moved, ir);
    let result = transpose(ir, pooled, &inverse(&order));
    finish(op, result, ir)
}
