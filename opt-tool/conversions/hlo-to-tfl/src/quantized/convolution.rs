//! Ops that slide a window over images in NHWC layout.

use relit_core_dialects::arith::Constant;
use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, ReduceWindow};
use relit_hlo_lowering::matchers::reduction::combiner;
use relit_hlo_lowering::matchers::slide::Slide;
use relit_ir::tensor::BinaryOp;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Padding};

use super::layer::{Layer, Weights, stored_values};
use super::{activation, has_scales_of, has_short_axes, uniform};

const NHWC: [i64; 4] = [0, 3, 1, 2];
const HWIO: [i64; 4] = [2, 3, 0, 1];

/// A number for each of `N` axes, which are 1 if the op gives none.
fn factors<const N: usize>(list: Option<Vec<i64>>) -> Option<[i64; N]> {
    list.map_or(Some([1; N]), |list| list.try_into().ok())
}

fn padding_kind(is_same: bool) -> Padding {
    if is_same { Padding::Same } else { Padding::Valid }
}

fn has_tflite_layout(op: Convolution, ir: &Ir) -> bool {
    op.dimension_numbers(ir).layouts() == [NHWC, HWIO, NHWC]
}

/// The constant HWIO kernel of a convolution in TFLite's layout: IHWO if it has groups, or else OHWI.
fn kernel(op: Convolution, ir: &Ir) -> Option<Weights> {
    let weights = Weights::of(op.rhs(ir), ir).filter(|_| has_tflite_layout(op, ir))?;
    weights.transposed(if op.feature_group_count(ir) > 1 { &[2, 0, 1, 3] } else { &[3, 0, 1, 2] })
}

/// A convolution that one TFLite op can stand for.
pub struct Convertible {
    layer: Layer,
    slides: [Slide; 2],
    is_depthwise: bool,
    is_transposed: bool,
    is_same: bool,
}

impl Convertible {
    pub fn of(op: Convolution, ir: &Ir) -> Option<Convertible> {
        activation(op.lhs(ir), ir).filter(|_| has_tflite_layout(op, ir) && op.batch_group_count(ir) == 1)?;
        Weights::of(op.rhs(ir), ir).filter(|weights| weights.element.axis() == Some(3))?;
        uniform(op.result(ir), ir).filter(|element| element.width() == 8 || element.is_per_axis())?;
        let (layer, slides) = (Layer::starting_at(*op, ir)?, Slide::of_convolution(op, ir)?);
        let slides: [Slide; 2] = slides.try_into().ok()?;
        let is_depthwise = op.feature_group_count(ir) > 1;
        let is_transposed = slides.iter().any(|it| it.spread > 1);
        let is_same = slides.iter().all(Slide::keeps_size)
            && (slides.iter().all(Slide::is_same)
                || upstream_fault!(ir, "same-padding", "any padding that keeps the size of an image becomes SAME"));
        require(has_short_axes(*op, ir))?;
        require(!is_depthwise || op.rhs(ir).ty(ir).dim(2) == Some(1))?;
        require(is_transposed || slides.iter().all(|it| !it.is_reversed || it.window == 1))?;
        require(is_transposed || is_same || slides.iter().all(|it| it.padding.iter().all(|&amount| amount >= 0)))?;
        if is_transposed {
            require(!is_depthwise && op.result_type(ir).has_static_shape())?;
            require(slides.iter().all(|it| it.stride == 1 && it.dilation == 1 && it.input > 0))?;
            require(slides.iter().flat_map(Slide::crop).all(|amount| amount >= 0) || pads_transposed_input(ir))?;
        }
        Some(Convertible { layer, slides, is_depthwise, is_transposed, is_same })
    }
}

fn pads_transposed_input(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "transposed-convolution",
        "lhs_dilation gives a stride that is one too many, and an unflipped kernel"
    )
}

/// Spreading an image and sliding a kernel over it is a transposed convolution with the kernel flipped.
fn transposed(op: Convolution, layer: Layer, slides: &[Slide; 2], weights: Weights, ir: &mut Ir) -> Rewrite {
    let flipped: Vec<usize> = (1..=2).filter(|axis| !slides[axis - 1].is_reversed).collect();
    let (weights, ty) = (weights.reversed(&flipped)?, layer.result_type(ir));
    let (bias, shape) = (layer.bias(weights, ir)?, op.result_type(ir).shape()?);
    let is_same = slides.iter().all(Slide::crops_as_same);
    let [[top, bottom], [left, right]] = slides.each_ref().map(|it| if is_same { [0, 0] } else { it.crop() });
    let whole = [shape[0], shape[1] + top + bottom, shape[2] + left + right, shape[3]];
    let new = tfl::TransposeConv::new(Constant::indices(ir, &whole), weights.insert(ir), op.lhs(ir), bias.value(ir));
    let new = new.stride_h(slides[0].spread).stride_w(slides[1].spread).padding(padding_kind(is_same));
    let mut result = new.result(ty.with_shape(&whole)).value(ir);
    if whole != shape {
        let (begin, size) = (Constant::indices(ir, &[0, top, left, 0]), Constant::indices(ir, shape));
        result = tfl::Slice::new(result, begin, size).result(ty).value(ir);
    }
    layer.replace(result, ir)
}

/// A convolution whose kernel has a scale for each channel is a plain, depthwise or transposed one of TFLite.
pub fn quantized(op: Convolution, ir: &mut Ir) -> Rewrite {
    let Convertible { layer, slides, is_depthwise, is_transposed, is_same } = Convertible::of(op, ir)?;
    let weights = kernel(op, ir)?;
    if is_transposed && !pads_transposed_input(ir) {
        return transposed(op, layer, &slides, weights, ir);
    }
    let mut input = op.lhs(ir);
    let (input_shape, output_shape) = (input.ty(ir).shape()?, op.result_type(ir).shape()?);
    let [down, across] = &slides;
    let padded_shape = [input_shape[0], down.padded_size()?, across.padded_size()?, input_shape[3]];
    let bias = layer.bias(weights, ir)?;
    let multiplier = weights.values.ty().dim(3)? / op.feature_group_count(ir);

    let (filter, bias) = (weights.insert(ir), bias.value(ir));
    if !is_same && slides.iter().any(|slide| slide.padding != [0, 0]) {
        let amounts = [[0, 0], down.padding, across.padding, [0, 0]].concat();
        let amounts = tfl::Const::of(Dense::from_i64s(Type::tensor(&[4, 2], Type::int(32)), amounts)).value(ir);
        input = tfl::Pad::new(input, amounts).result(input.ty(ir).with_shape(&padded_shape)).value(ir);
    }
    let padding = padding_kind(is_same);
    let new = if is_transposed {
        let new = tfl::TransposeConv::new(Constant::indices(ir, output_shape), filter, input, bias).padding(padding);
        new.stride_h(down.spread.saturating_add(1)).stride_w(across.spread.saturating_add(1)).untyped()
    } else if is_depthwise {
        let new = tfl::DepthwiseConv2D::new(input, filter, bias).depth_multiplier(multiplier).padding(padding);
        let new = new.dilation_h_factor(down.dilation).dilation_w_factor(across.dilation);
        new.stride_h(down.stride).stride_w(across.stride).untyped()
    } else {
        let new = tfl::Conv2D::new(input, filter, bias).padding(padding);
        let new = new.dilation_h_factor(down.dilation).dilation_w_factor(across.dilation);
        new.stride_h(down.stride).stride_w(across.stride).untyped()
    };
    let result = new.result(layer.result_type(ir)).value(ir);
    layer.replace(result, ir)
}

/// A convolution of floats with a quantized kernel gets the kernel in TFLite's layout, and dequantized.
pub fn hybrid(op: Convolution, ir: &mut Ir) -> Rewrite {
    require(op.lhs(ir).ty(ir).element().is_f32())?;
    let weights = kernel(op, ir)?;
    let layout = if op.feature_group_count(ir) > 1 { [0, 3, 1, 2] } else { [3, 0, 1, 2] };
    let axes = ConvDimensions::from_layouts(&NHWC, &layout, &NHWC)?;
    let stored = weights.insert(ir);
    let floats = tfl::Dequantize::new(stored).result(stored.ty(ir).with_element(Type::f32())).value(ir);
    op.set_rhs(ir, floats);
    op.set_dimension_numbers(ir, axes.attr(&stablehlo::DIALECT));
    Some(())
}

/// The maximum of dense windows over height and width is a `tfl.max_pool_2d`, if the op has no `padding`, even of zeros.
pub fn max_pool(op: ReduceWindow, ir: &mut Ir) -> Rewrite {
    let &[input, start] = op.operands(ir) else { return None };
    require(has_scales_of::<tfl::MaxPool2D>(op, ir))?;
    let storage = uniform(input, ir)?.storage();
    let least = Dense::from_i64s(Type::tensor(&[], storage.ty), [storage.min]);
    require(
        stored_values(start, ir).is_some_and(|start| start.bytes() == least.bytes())
            || upstream_fault!(ir, "pool-start", "a maximum over windows loses the value that it starts from"),
    )?;
    let [1, height, width, 1] = op.window_dimensions(ir)[..] else { return None };
    let [1, down, across, 1] = factors(op.window_strides(ir))? else { return None };
    require(combiner(op.body(ir), ir) == Some(BinaryOp::Max) && op.padding(ir).is_none())?;
    require([op.base_dilations(ir), op.window_dilations(ir)].map(factors) == [Some([1; 4]); 2])?;
    let new = tfl::MaxPool2D::new(input).filter_height(height).filter_width(width);
    new.stride_h(down).stride_w(across).padding(Padding::Valid).replace(op, ir)
}
