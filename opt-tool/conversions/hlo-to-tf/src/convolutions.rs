//! Convolutions along one or two axes. TensorFlow's ops get the channels last, between transposes.

use relit_hlo::mhlo;
use relit_hlo_lowering::lower::convolution::{insert, relayout, reordering, split_groups};
use relit_hlo_lowering::lower::kit::{can_crop, can_reshape, crop, finish, reshape, reverse, split_padding};
use relit_hlo_lowering::matchers::convolution::{Convolution, channels_last, spatial_first};
use relit_hlo_lowering::matchers::slide::{Margin, Slide};
use relit_hlo_lowering::matchers::values::dims;
use relit_ir::tensor::permutation::pick;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Const, DataFormat};

use crate::pools::padding_of;
use crate::target::TensorFlow;

patterns! {
    pub static PATTERNS = [along_one_axis, plain, resize, transposed_groups, transposed];
}

const NHWC: [i64; 4] = [0, 3, 1, 2];
const HWIO: [i64; 4] = [2, 3, 0, 1];
const HWOI: [i64; 4] = [3, 2, 0, 1];

fn of_floats(op: mhlo::Convolution, rank: usize, ir: &Ir) -> Option<Convolution> {
    Convolution::of(op, ir).filter(|conv| conv.rank() == rank && conv.ty.element().is_float())
}

/// A number for each axis of an image in NHWC layout.
fn per_axis(conv: &Convolution, part: fn(&Slide) -> i64) -> [i64; 4] {
    [1, part(&conv.slides[0]), part(&conv.slides[1]), 1]
}

/// The amounts of padding, where they have to be given.
fn explicit(margin: Margin, sides: [[i64; 2]; 2]) -> Vec<i64> {
    if margin == Margin::Explicit { [[0, 0], sides[0], sides[1], [0, 0]].concat() } else { Vec::new() }
}

/// Replaces `op` with `new`, which gives its result in NHWC layout.
fn finish_from_nhwc(op: mhlo::Convolution, conv: &Convolution, new: impl Build, ir: &mut Ir) -> Rewrite {
    let result = new.result(transposed_type(conv.ty, &reordering(&conv.layouts[2], &NHWC))).value(ir);
    let result = relayout(ir, result, &NHWC, &conv.layouts[2]);
    finish(op, result, ir)
}

/// It gets a second axis of size 1.
fn along_one_axis(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let mut conv = of_floats(op, 3, ir).filter(|conv| conv.slides[0].input != DYNAMIC)?;
    let shape = conv.ty.shape()?;
    require(can_reshape(&[], dims(conv.input, ir)) && can_reshape(&[], shape))?;
    let own = conv.layouts.each_ref().map(|layout| [&layout[..], &[3]].concat());
    conv.layouts = [channels_last(4), spatial_first(4), channels_last(4)];
    for (at, operand) in [&mut conv.input, &mut conv.kernel].into_iter().enumerate() {
        let longer = [dims(*operand, ir), &[1]].concat();
        let longer = reshape::<TensorFlow>(ir, *operand, &longer);
        *operand = relayout(ir, longer, &own[at], &conv.layouts[at]);
    }
    conv.ty = conv.ty.with_shape(&pick(&[shape, &[1]].concat(), &reordering(&own[2], &NHWC)));
    conv.slides.push(Slide::UNIT);
    let result = insert(op, &conv, ir);
    let result = relayout(ir, result, &NHWC, &own[2]);
    let result = reshape::<TensorFlow>(ir, result, shape);
    finish(op, result, ir)
}

/// A `tf.Conv2D` or a `tf.DepthwiseConv2dNative`. Negative padding is a slice before it.
fn plain(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = of_floats(op, 4, ir).filter(|conv| !conv.is_spreading())?;
    let [added, cut] = split_padding(&[conv.slides[0].padding, conv.slides[1].padding]);
    require(can_crop(&[conv.slides[0].input, conv.slides[1].input], &cut))?;
    let margin = if cut == [[0, 0]; 2] { Margin::of(&conv.slides) } else { Margin::Explicit };
    let input = relayout(ir, conv.input, &conv.layouts[0], &NHWC);
    let kernel = relayout(ir, conv.kernel, &conv.layouts[1], &HWIO);
    let kernel = reverse(ir, kernel, &conv.kernel_axes(&HWIO, true));
    let input = crop::<TensorFlow, Const>(ir, input, &[[0, 0], cut[0], cut[1], [0, 0]]);
    let (strides, amounts) = (per_axis(&conv, |slide| slide.stride), explicit(margin, [added[0], added[1]]));
    macro_rules! over_image {
        ($kind:ty, $kernel:expr) => {
            <$kind>::new(input, $kernel)
                .data_format(DataFormat::Nhwc)
                .strides(&strides)
                .dilations(&per_axis(&conv, |slide| slide.dilation))
                .padding(padding_of(margin))
                .explicit_paddings(&amounts)
        };
    }
    // The depthwise kernels have one stride for both axes.
    if conv.input_channels == 1 && strides[1] == strides[2] {
        let shape = [&dims(kernel, ir)[..2], &[conv.groups, conv.output_channels / conv.groups]].concat();
        let kernel = reshape::<TensorFlow>(ir, kernel, &shape);
        return finish_from_nhwc(op, &conv, over_image!(tf::DepthwiseConv2dNative, kernel), ir);
    }
    finish_from_nhwc(op, &conv, over_image!(tf::Conv2D, kernel).use_cudnn_on_gpu(true), ir)
}

/// A depthwise convolution with the windows by which XLA interpolates.
fn resize(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    require(upstream_fault!(ir, "convolution-as-resize", "a convolution becomes a resize, whatever its kernel holds"))?;
    let conv = of_floats(op, 4, ir).filter(|conv| conv.is_spreading() && conv.has_channels_last())?;
    let interpolates = |it: &Slide| it.window == 2 * it.spread - 1 && it.padding == [it.spread - 1; 2] && it.output > 0;
    require(conv.is_depthwise() && conv.groups == conv.output_channels && conv.slides.iter().all(interpolates))?;
    require(conv.ty.element().is_f32())?;
    let size = Const::indices(ir, &[conv.slides[0].output, conv.slides[1].output]);
    tf::ResizeBilinear::new(conv.input, size).align_corners(true).half_pixel_centers(false).replace(op, ir)
}

fn transposed_groups(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    split_groups(op, &of_floats(op, 4, ir)?, ir)
}

/// Spreading an image and sliding a kernel over it is the gradient of a convolution with the kernel flipped.
fn transposed(op: mhlo::Convolution, ir: &mut Ir) -> Rewrite {
    let conv = of_floats(op, 4, ir).filter(Convolution::is_transposed)?;
    require(conv.slides.iter().all(|slide| slide.padding.iter().all(|&amount| amount >= 0)))?;
    let crops = [conv.slides[0].crop(), conv.slides[1].crop()];
    let seems_valid = crops.iter().all(|[low, _]| *low == 0)
        && upstream_fault!(ir, "cropped-as-valid", "a transposed convolution that is cropped at its end becomes VALID");
    let margin = if seems_valid { Margin::Valid } else { Margin::of_transposed(&conv.slides) };
    let shape = pick(conv.ty.shape()?, &reordering(&conv.layouts[2], &NHWC));
    let input = relayout(ir, conv.input, &conv.layouts[0], &NHWC);
    let kernel = relayout(ir, conv.kernel, &conv.layouts[1], &HWOI);
    let kernel = reverse(ir, kernel, &conv.kernel_axes(&HWOI, false));
    let new = tf::Conv2DBackpropInput::new(Const::indices(ir, &shape), kernel, input)
        .data_format(DataFormat::Nhwc)
        .strides(&per_axis(&conv, |slide| slide.spread))
        .dilations(&[1; 4])
        .padding(padding_of(margin))
        .explicit_paddings(&explicit(margin, crops))
        .use_cudnn_on_gpu(true);
    finish_from_nhwc(op, &conv, new, ir)
}
