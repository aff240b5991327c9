//! Ops that slide a window over images in NHWC layout.

use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, Maximum, ReduceWindow};

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::layer::{Layer, Weights, stored_values};
use super::{ACTIVATION, activation, has_scales_of, has_short_axes, i32_vector, uniform};

const NHWC: [i64; 4] = [0, 3, 1, 2];
const HWIO: [i64; 4] = [2, 3, 0, 1];
const DILATIONS: [&str; 2] = ["dilation_h_factor", "dilation_w_factor"];

/// An attribute with a number for each of `N` axes, which are 1 if it is absent.
fn factors<const N: usize>(op: Op, ir: &Ir, name: &str) -> Option<[i64; N]> {
    op.read::<Vec<i64>>(ir, name).map_or(Some([1; N]), |list| list.try_into().ok())
}

/// The padding before and after each axis in turn. Empty if the op has none.
fn padding(op: Op, ir: &Ir) -> Vec<i64> {
    op.attr(ir, "padding").and_then(Attr::as_dense).map_or(Vec::new(), |amounts| amounts.i64s().collect())
}

fn with_strides<V: View>(new: NewOp<V>, [height, width]: [i64; 2], padding: &str) -> NewOp<V> {
    let new = new.attr("stride_h", Attr::i32(height)).attr("stride_w", Attr::i32(width));
    new.attr("padding", padding).attr(ACTIVATION, "NONE")
}

fn has_tflite_layout(op: Convolution, ir: &Ir) -> bool {
    op.dimension_numbers(ir).layouts() == [NHWC, HWIO, NHWC]
}

/// The constant HWIO kernel of a convolution in TFLite's layout: IHWO if it has groups, or else OHWI.
fn kernel(op: Convolution, ir: &Ir) -> Option<Weights> {
    let weights = Weights::of(op.op().operand(ir, 1), ir).filter(|_| has_tflite_layout(op, ir))?;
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
    fn both(op: Op, ir: &Ir) -> Option<[Slide; 2]> {
        let list = |name| factors::<2>(op, ir, name);
        let (strides, spread, dilation) = (list("window_strides")?, list("lhs_dilation")?, list("rhs_dilation")?);
        let (amounts, reversal) = (padding(op, ir), op.attr(ir, "window_reversal").and_then(Attr::as_dense_array));
        let size = |ty: Type, axis: usize| ty.shape()?.get(axis).copied();
        let along = |axis: usize| {
            Some(Slide {
                input: size(op.operand(ir, 0).ty(ir), axis + 1)?,
                output: size(op.result_type(ir), axis + 1)?,
                window: (op.operand(ir, 1).ty(ir).dim(axis)? - 1).checked_mul(dilation[axis])?.checked_add(1)?,
                stride: strides[axis],
                spread: spread[axis],
                dilation: dilation[axis],
                padding: amounts.as_chunks().0.get(axis).copied().unwrap_or_default(),
                is_reversed: reversal.is_some_and(|flags| flags.i64s().nth(axis) != Some(0)),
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
    pub fn of(conv: Convolution, ir: &Ir) -> Option<Convertible> {
        let op = conv.op();
        activation(op.operand(ir, 0), ir).filter(|_| has_tflite_layout(conv, ir) && conv.batch_group_count(ir) == 1)?;
        Weights::of(op.operand(ir, 1), ir).filter(|weights| weights.element.axis() == Some(3))?;
        uniform(op.result(ir), ir).filter(|element| element.width() == 8 || element.is_per_axis())?;
        let (layer, slides) = (Layer::starting_at(op, ir)?, Slide::both(op, ir)?);
        let is_depthwise = conv.feature_group_count(ir) > 1;
        let is_transposed = slides.iter().any(|it| it.spread > 1);
        let is_same = slides.iter().all(Slide::keeps_size)
            && (slides.iter().all(Slide::pads_as_same)
                || upstream_fault!(ir, "same-padding", "any padding that keeps the size of an image becomes SAME"));
        let steps = slides.iter().flat_map(|it| [it.stride, it.spread, it.dilation, it.padding[0], it.padding[1]]);
        require(has_short_axes(op, ir) && steps.into_iter().all(|step| i32::try_from(step).is_ok()))?;
        require(!is_depthwise || op.operand(ir, 1).ty(ir).dim(2) == Some(1))?;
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
fn transposed(op: Op, layer: Layer, slides: &[Slide; 2], weights: Weights, ir: &mut Ir) -> Rewrite {
    let flipped: Vec<usize> = (1..=2).filter(|axis| !slides[axis - 1].is_reversed).collect();
    let (weights, ty) = (weights.reversed(&flipped)?, layer.result_type(ir));
    let (bias, shape) = (layer.bias(weights, ir)?, op.result_type(ir).shape()?);
    let is_same = slides.iter().all(Slide::crops_as_same);
    let [[top, bottom], [left, right]] = slides.each_ref().map(|it| if is_same { [0, 0] } else { it.crop() });
    let whole = [shape[0], shape[1] + top + bottom, shape[2] + left + right, shape[3]];
    let operands = [i32_vector(&whole, ir), weights.insert(ir), op.operand(ir, 0), bias.value(ir)];
    let new = tfl::TransposeConv::build().operands(operands).result(ty.with_shape(&whole));
    let strides = slides.each_ref().map(|it| it.spread);
    let mut result = with_strides(new, strides, if is_same { "SAME" } else { "VALID" }).value(ir);
    if whole != shape {
        let operands = [result, i32_vector(&[0, top, left, 0], ir), i32_vector(shape, ir)];
        result = tfl::Slice::build().operands(operands).result(ty).value(ir);
    }
    layer.replace(result, ir)
}

/// A convolution whose kernel has a scale for each channel is a plain, depthwise or transposed one of TFLite.
pub fn quantized(conv: Convolution, ir: &mut Ir) -> Rewrite {
    let Convertible { layer, slides, is_depthwise, is_transposed, is_same } = Convertible::of(conv, ir)?;
    let (op, weights) = (conv.op(), kernel(conv, ir)?);
    if is_transposed && !pads_transposed_input(ir) {
        return transposed(op, layer, &slides, weights, ir);
    }
    let mut input = op.operand(ir, 0);
    let (input_shape, output_shape) = (input.ty(ir).shape()?, op.result_type(ir).shape()?);
    let [down, across] = &slides;
    let padded_shape = [input_shape[0], down.padded_size()?, across.padded_size()?, input_shape[3]];
    let bias = layer.bias(weights, ir)?;
    let multiplier = weights.values.ty().dim(3)? / conv.feature_group_count(ir);

    let (filter, bias) = (weights.insert(ir), bias.value(ir));
    if !is_same && slides.iter().any(|slide| slide.padding != [0, 0]) {
        let amounts = [[0, 0], down.padding, across.padding, [0, 0]].concat();
        let amounts = tfl::Const::of(Dense::from_i64s(Type::tensor(&[4, 2], Type::int(32)), amounts)).value(ir);
        input = tfl::Pad::build().operands([input, amounts]).result(input.ty(ir).with_shape(&padded_shape)).value(ir);
    }
    let padding = if is_same { "SAME" } else { "VALID" };
    let new = if is_transposed {
        let new = NewOp::new(tfl::TransposeConv::DEF).operands([i32_vector(output_shape, ir), filter, input, bias]);
        with_strides(new, [down.spread, across.spread].map(|factor| factor.saturating_add(1)), padding)
    } else {
        let new = NewOp::new(if is_depthwise { tfl::DepthwiseConv2D::DEF } else { tfl::Conv2D::DEF })
            .operands([input, filter, bias])
            .optional_attr("depth_multiplier", is_depthwise.then(|| Attr::i32(multiplier)));
        let new =
            DILATIONS.into_iter().zip(&slides).fold(new, |new, (name, it)| new.attr(name, Attr::i32(it.dilation)));
        with_strides(new, [down.stride, across.stride], padding)
    };
    let new = new.result(layer.result_type(ir)).insert(ir);
    layer.replace(new.result(ir), ir)
}

/// A convolution of floats with a quantized kernel gets the kernel in TFLite's layout, and dequantized.
pub fn hybrid(op: Convolution, ir: &mut Ir) -> Rewrite {
    require(op.op().operand(ir, 0).ty(ir).element().is_f32())?;
    let weights = kernel(op, ir)?;
    let layout = if op.feature_group_count(ir) > 1 { [0, 3, 1, 2] } else { [3, 0, 1, 2] };
    let axes = ConvDimensions::from_layouts(&NHWC, &layout, &NHWC)?;
    let stored = weights.insert(ir);
    let floats = tfl::Dequantize::build().operand(stored).result(stored.ty(ir).with_element(Type::f32())).value(ir);
    ir.set_operand(op, 1, floats);
    ir.set_attr(op, "dimension_numbers", axes.attr(&stablehlo::DIALECT));
    Some(())
}

/// The maximum of dense windows over height and width is a `tfl.max_pool_2d`, if the op has no `padding`, even of zeros.
pub fn max_pool(op: ReduceWindow, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let &[input, start] = op.operands(ir) else { return None };
    require(has_scales_of(op, tfl::MaxPool2D::DEF, ir))?;
    let storage = uniform(input, ir)?.storage();
    let least = Dense::from_i64s(Type::tensor(&[], storage.ty), [storage.min]);
    require(
        stored_values(start, ir).is_some_and(|start| start.bytes() == least.bytes())
            || upstream_fault!(ir, "pool-start", "a maximum over windows loses the value that it starts from"),
    )?;
    let body = op.region(ir, 0);
    let maximum = ir.producer::<Maximum>(body.terminator(ir)?.operand(ir, 0))?.op();
    let [1, height, width, 1] = factors(op, ir, "window_dimensions")? else { return None };
    let [1, down, across, 1] = factors(op, ir, "window_strides")? else { return None };
    let is_plain = body.args(ir).iter().all(|arg| maximum.operands(ir).contains(arg))
        && ["base_dilations", "window_dilations"].iter().all(|name| factors(op, ir, name) == Some([1; 4]))
        && !op.has_attr(ir, "padding");
    require(is_plain)?;
    let new = tfl::MaxPool2D::build().operand(input);
    let new = new.attr("filter_height", Attr::i32(height)).attr("filter_width", Attr::i32(width));
    with_strides(new, [down, across], "VALID").replace(op, ir)
}
