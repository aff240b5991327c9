//! Convolutions, pools, running totals and Fourier transforms.

use relit_core_dialects::arith::Constant;
use relit_hlo::mhlo;
use relit_hlo_lowering::lower::convolution::with_padded_input;
use relit_hlo_lowering::lower::kit::{crop, finish, int, pad};
use relit_hlo_lowering::matchers::convolution::{Convolution, IHWO, OHWI, spatial_first};
use relit_hlo_lowering::matchers::pool::Pool;
use relit_hlo_lowering::matchers::slide::{Margin, Slide};
use relit_hlo_lowering::matchers::values::dims;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Padding};

use super::scalar;
use super::target::{Lite, padding_of, pool_of};

patterns! {
    pub static PATTERNS = [transposed_convolution, convolution, running_total, pool, real_fft];
}

fn in_tflite_layout(op: mhlo::Convolution, ir: &Ir) -> Option<Convolution> {
    let conv = Convolution::of(op, ir).filter(|conv| conv.has_channels_last() && conv.ty.element().is_float())?;
    // LiteRT's kernels divide by the number of channels.
    (conv.input_channels > 0).then_some(conv)
}

fn zero_bias(conv: &Convolution, ir: &mut Ir) -> Value {
    Constant::splat(ir, conv.ty.with_shape(&[conv.output_channels]), 0.0)
}

fn reverse(ir: &mut Ir, kernel: Value, axes: &[i64]) -> Value {
    if axes.is_empty() {
        return kernel;
    }
    tfl::ReverseV2::new(kernel, Constant::indices(ir, axes)).result(kernel.ty(ir)).value(ir)
}

/// Spreading an image and sliding a kernel over it is a transposed convolution with the kernel flipped.
fn transposed_convolution(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = in_tflite_layout(op, ir).filter(|conv| conv.is_transposed() && conv.layouts[1] == OHWI)?;
    let [down, across] = conv.slides[..] else { return None };
    let padding = padding_of(Margin::of_transposed(&conv.slides));
    let sides = if padding.is_some() { [[0, 0]; 4] } else { [[0, 0], down.crop(), across.crop(), [0, 0]] };
    let whole: Vec<i64> = conv.ty.shape()?.iter().zip(sides).map(|(size, [low, high])| size + low + high).collect();
    let (bias, kernel) = (zero_bias(&conv, ir), reverse(ir, conv.kernel, &conv.kernel_axes(&OHWI, false)));
    let new = tfl::TransposeConv::new(Constant::indices(ir, &whole), kernel, conv.input, bias);
    let new = new.stride_h(down.spread).stride_w(across.spread).padding(padding.unwrap_or(Padding::Valid));
    let result = new.result(conv.ty.with_shape(&whole)).value(ir);
    let result = crop::<Lite, Constant>(ir, result, &sides);
    finish(op, result, ir)
}

/// The layout of the kernel says which op it is. Any spreading, and padding other than `SAME`, are done before it.
fn convolution(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = in_tflite_layout(op, ir)?;
    let layout = &conv.layouts[1];
    let is_depthwise = *layout == IHWO && conv.input_channels == 1;
    require(is_depthwise || *layout == OHWI || *layout == spatial_first(5) && conv.groups == 1)?;
    let Some(padding) = padding_of(Margin::of(&conv.slides)).filter(|_| !conv.is_spreading()) else {
        return with_padded_input(op, &conv, ir);
    };
    let (bias, kernel) = (zero_bias(&conv, ir), reverse(ir, conv.kernel, &conv.kernel_axes(layout, true)));
    let (down, across) = (conv.slides[conv.slides.len() - 2], conv.slides[conv.slides.len() - 1]);
    macro_rules! over_image {
        ($kind:ty) => {
            <$kind>::new(conv.input, kernel, bias)
                .padding(padding)
                .stride_h(down.stride)
                .stride_w(across.stride)
                .dilation_h_factor(down.dilation)
                .dilation_w_factor(across.dilation)
        };
    }
    if let [deep, _, _] = conv.slides[..] {
        over_image!(tfl::Conv3D).stride_d(deep.stride).dilation_d_factor(deep.dilation).replace(op, ir)
    } else if is_depthwise {
        over_image!(tfl::DepthwiseConv2D).depth_multiplier(conv.output_channels / conv.groups).replace(op, ir)
    } else {
        over_image!(tfl::Conv2D).replace(op, ir)
    }
}

fn running_total(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let pool = Pool::of(op, ir).filter(|pool| pool.operator == BinaryOp::Add)?;
    let (axis, is_reversed) = pool.running_axis()?;
    let new = tfl::Cumsum::new(pool.input, int::<Constant>(ir, Type::i32(), axis));
    new.exclusive(false).reverse(is_reversed).replace(op, ir)
}

/// A maximum over windows is a pool, and a sum is their average times their area. Padding that the pool would not do
/// alike comes first.
fn pool(op: mhlo::ReduceWindow, ir: &mut Ir) -> Rewrite {
    let pool = Pool::of(op, ir)?;
    let is_sum = pool.operator == BinaryOp::Add;
    if let Some(new) = pool_of(&pool).filter(|_| !is_sum) {
        return new.replace(op, ir);
    }
    let sides: Vec<[i64; 2]> = pool.slides.iter().map(|slide| slide.padding).collect();
    let slides = pool.slides.iter().map(|&slide| Slide { padding: [0, 0], ..slide }).collect();
    require(pool.has_channels_last() && pool.slides.iter().all(|slide| slide.padded_size().is_some()))?;
    let mut unpadded = Pool { slides, ..pool };
    require(pool_of(&unpadded).is_some())?;
    unpadded.input = pad(ir, pool.input, pool.start, &sides, &[0; 4]);
    let new = pool_of(&unpadded).expect("only the input has changed");
    if !is_sum {
        return new.replace(op, ir);
    }
    let means = new.result(pool.ty).value(ir);
    tfl::Mul::new(means, scalar(unpadded.area(), means, ir)).replace(op, ir)
}

fn real_fft(op: mhlo::Fft, ir: &mut Ir) -> Rewrite {
    let (input, lengths) = (op.operand(ir), op.fft_length(ir));
    require(op.fft_type(ir) == mhlo::FftType::Rfft && lengths.len() == 2 && dims(input, ir).ends_with(&lengths))?;
    tfl::Rfft2d::new(input, Constant::indices(ir, &lengths)).replace(op, ir)
}
