//! Ops that slide a window over images in NHWC layout.

use relit_core_dialects::arith::Constant;
use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, Maximum, ReduceWindow};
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

/// How a convolution moves over one of the two axes of an image.
struct Slide {
    input: i64,
    output: i64,
    /// What the kernel spans, once it is dilated.
    window: i64,
    stride: i64,
    /// The dilation of the input.
    spread: i64,
    dilation: i64,
    padding: [i64; 2],
    is_reversed: bool,
}

impl Slide {
    fn both(op: Convolution, ir: &Ir) -> Option<[Slide; 2]> {
        let [strides, spread, dilation] =
            [op.window_strides(ir), op.lhs_dilation(ir), op.rhs_dilation(ir)].map(factors::<2>);
        let (strides, spread, dilation, reversal) = (strides?, spread?, dilation?, op.window_reversal(ir));
        let amounts: Vec<i64> = op.padding(ir).iter().flat_map(|amounts| amounts.i64s()).collect();
        let size = |ty: Type, axis: usize| ty.shape()?.get(axis).copied();
        let along = |axis: usize| {
            Some(Slide {
                input: size(op.lhs(ir).ty(ir), axis + 1)?,
                output: size(op.result_type(ir), axis + 1)?,
                window: (op.rhs(ir).ty(ir).dim(axis)? - 1).checked_mul(dilation[axis])?.checked_add(1)?,
                stride: strides[axis],
                spread: spread[axis],
                dilation: dilation[axis],
                padding: amounts.as_chunks().0.get(axis).copied().unwrap_or_default(),
                is_reversed: reversal.as_ref().is_some_and(|flags| flags.get(axis) != Some(&false)),
            })
        };
        Some([along(0)?, along(1)?])
    }

    /// Whether the output has the size that `SAME` padding gives. TensorFlow takes two dynamic sizes to be equal.
    fn keeps_size(&self) -> bool {
        match self.input {
            DYNAMIC => self.output == DYNAMIC && self.stride == 1,
            size => self.output as u64 == (size as u64).div_ceil(self.stride as u64),
        }
    }

    /// Whether its padding is that of `SAME`, given that it keeps the size.
    fn pads_as_same(&self) -> bool {
        if self.input == DYNAMIC {
            return self.padding == [(self.window - 1) / 2, self.window / 2];
        }
        let total = self.window.saturating_add((self.output - 1).saturating_mul(self.stride)) - self.input;
        self.padding[0] == total.max(0) / 2
    }

    /// How much of each end of a transposed convolution's whole result is not wanted.
    fn crop(&self) -> [i64; 2] {
        self.padding.map(|amount| (self.window - 1).saturating_sub(amount))
    }

    /// Whether a transposed convolution with `SAME` padding crops as it must.
    fn crops_as_same(&self) -> bool {
        self.input.checked_mul(self.spread) == Some(self.output)
            && self.window >= self.spread
            && self.crop()[0] == (self.window - self.spread) / 2
    }

    fn padded_size(&self) -> Option<i64> {
        let size = self.input.checked_add(self.padding[0]).and_then(|size| size.checked_add(self.padding[1]));
        if self.input == DYNAMIC { Some(DYNAMIC) } else { size.filter(|&size| size >= 0) }
    }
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
        let (layer, slides) = (Layer::starting_at(*op, ir)?, Slide::both(op, ir)?);
        let is_depthwise = op.feature_group_count(ir) > 1;
        let is_transposed = slides.iter().any(|it| it.spread > 1);
        let is_same = slides.iter().all(Slide::keeps_size)
            && (slides.iter().all(Slide::pads_as_same)
                || upstream_fault!(ir, "same-padding", "any padding that keeps the size of an image becomes SAME"));
        let steps = slides.iter().flat_map(|it| [it.stride, it.spread, it.dilation, it.padding[0], it.padding[1]]);
        require(has_short_axes(*op, ir) && steps.into_iter().all(|step| i32::try_from(step).is_ok()))?;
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
    let body = op.body(ir);
    let maximum = ir.producer::<Maximum>(body.terminator(ir)?.operand(ir, 0))?;
    let [1, height, width, 1] = op.window_dimensions(ir)[..] else { return None };
    let [1, down, across, 1] = factors(op.window_strides(ir))? else { return None };
    require(body.args(ir).iter().all(|arg| maximum.operands(ir).contains(arg)) && op.padding(ir).is_none())?;
    require([op.base_dilations(ir), op.window_dilations(ir)].map(factors) == [Some([1; 4]); 2])?;
    let new = tfl::MaxPool2D::new(input).filter_height(height).filter_width(width);
    new.stride_h(down).stride_w(across).padding(Padding::Valid).replace(op, ir)
}
