//! Ops that slide a window over images in NHWC layout.

use relit_hlo::ConvDimensions;
use relit_hlo::stablehlo::{self, Convolution, Maximum, ReduceWindow};
use relit_ir::DYNAMIC;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::layer::{Layer, Weights};
use super::{ACTIVATION, activation, i32_vector, uniform};

const NHWC: [i64; 4] = [0, 3, 1, 2];
const HWIO: [i64; 4] = [2, 3, 0, 1];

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

/// The constant HWIO kernel of a convolution in TFLite's layout: IHWO if it has groups, or else OHWI.
fn kernel(op: Convolution, ir: &Ir) -> Option<Weights> {
    (op.dimension_numbers(ir).layouts() == [NHWC, HWIO, NHWC]).then_some(())?;
    let weights = Weights::of(op.op().operand(ir, 1), ir)?;
    weights.transposed(if op.feature_group_count(ir) > 1 { &[2, 0, 1, 3] } else { &[3, 0, 1, 2] })
}

/// A convolution whose kernel has a scale for each channel is a plain, depthwise or transposed one of TFLite.
pub fn quantized(conv: Convolution, ir: &mut Ir) -> Rewrite {
    let op = conv.op();
    let mut input = op.operand(ir, 0);
    activation(input, ir)?;
    uniform(op.operand(ir, 1), ir).filter(|element| element.axis() == Some(3))?;
    uniform(op.result(ir), ir).filter(|element| element.width() == 8 || element.is_per_axis())?;
    let (input_shape, output_shape) = (input.ty(ir).shape()?, op.result_type(ir).shape()?);
    let strides = factors::<2>(op, ir, "window_strides")?;
    let (spread, dilation) = (factors::<2>(op, ir, "lhs_dilation")?, factors::<2>(op, ir, "rhs_dilation")?);
    let (is_depthwise, is_transposed) = (conv.feature_group_count(ir) > 1, spread != [1, 1]);
    let amounts = padding(op, ir);
    let reversal = op.attr(ir, "window_reversal").and_then(Attr::as_dense_array);
    let is_expressible = conv.batch_group_count(ir) == 1
        && reversal.is_none_or(|flags| flags.i64s().all(|flag| flag == 0))
        && amounts.iter().all(|&amount| amount >= 0)
        && (!is_depthwise || op.operand(ir, 1).ty(ir).dim(2) == Some(1))
        && (!is_transposed
            || !is_depthwise && strides == [1, 1] && dilation == [1, 1] && !output_shape.contains(&DYNAMIC));
    let layer = Layer::starting_at(op, ir).filter(|_| is_expressible)?;
    let weights = kernel(conv, ir)?;
    let bias = layer.bias(weights, ir)?;

    let keeps_size = |axis: usize| {
        let size = input_shape[axis + 1];
        size != DYNAMIC && output_shape[axis + 1] as u64 == (size as u64).div_ceil(strides[axis] as u64)
    };
    let is_same = keeps_size(0) && keeps_size(1);
    let mut padded_shape = input_shape.to_vec();
    for (size, sides) in padded_shape[1..].iter_mut().zip(amounts.chunks(2)).filter(|(size, _)| **size != DYNAMIC) {
        *size = size.checked_add(sides[0])?.checked_add(sides[1])?;
    }
    let (filter, bias) = (weights.insert(ir), bias.value(ir));
    if !is_same && amounts.iter().any(|&amount| amount != 0) {
        let ty = Type::tensor(&[4, 2], Type::int(32));
        let amounts = Dense::from_i64s(ty, [&[0, 0], &amounts[..], &[0, 0]].concat());
        let amounts = tfl::Const::of(amounts).value(ir);
        input = tfl::Pad::build().operands([input, amounts]).result(input.ty(ir).with_shape(&padded_shape)).value(ir);
    }
    let padding = if is_same { "SAME" } else { "VALID" };
    if is_transposed {
        let new = tfl::TransposeConv::build().operands([i32_vector(output_shape, ir), filter, input, bias]);
        return layer.replace(with_strides(new, spread.map(|factor| factor.saturating_add(1)), padding), ir);
    }
    let new = NewOp::new(if is_depthwise { tfl::DepthwiseConv2D::DEF } else { tfl::Conv2D::DEF })
        .operands([input, filter, bias])
        // The runtime takes the true multiplier from the shapes.
        .optional_attr("depth_multiplier", is_depthwise.then(|| Attr::i32(1)))
        .attr("dilation_h_factor", Attr::i32(dilation[0]))
        .attr("dilation_w_factor", Attr::i32(dilation[1]));
    layer.replace(with_strides(new, strides, padding), ir)
}

/// A convolution of floats with a quantized kernel gets the kernel in TFLite's layout, and dequantized.
pub fn hybrid(op: Convolution, ir: &mut Ir) -> Rewrite {
    op.op().operand(ir, 0).ty(ir).element().is_f32().then_some(())?;
    let weights = kernel(op, ir)?;
    let layout = if op.feature_group_count(ir) > 1 { [0, 3, 1, 2] } else { [3, 0, 1, 2] };
    let axes = ConvDimensions::from_layouts(&NHWC, &layout, &NHWC)?;
    let stored = weights.insert(ir);
    let floats = tfl::Dequantize::build().operand(stored).result(stored.ty(ir).with_element(Type::f32())).value(ir);
    ir.set_operand(op, 1, floats);
    ir.set_attr(op, "dimension_numbers", axes.attr(&stablehlo::DIALECT));
    Some(())
}

/// The maximum of unpadded, dense windows over height and width is a `tfl.max_pool_2d`.
pub fn max_pool(op: ReduceWindow, ir: &mut Ir) -> Rewrite {
    let op = op.op();
    let &[input, _] = op.operands(ir) else { return None };
    uniform(input, ir)?;
    let body = op.region(ir, 0);
    let maximum = ir.producer::<Maximum>(body.terminator(ir)?.operand(ir, 0))?.op();
    let [1, height, width, 1] = factors(op, ir, "window_dimensions")? else { return None };
    let [1, down, across, 1] = factors(op, ir, "window_strides")? else { return None };
    let is_plain = body.args(ir).iter().all(|arg| maximum.operands(ir).contains(arg))
        && ["base_dilations", "window_dilations"].iter().all(|name| factors(op, ir, name) == Some([1; 4]))
        && padding(op, ir).iter().all(|&amount| amount == 0);
    is_plain.then_some(())?;
    let new = tfl::MaxPool2D::build().operand(input);
    let new = new.attr("filter_height", Attr::i32(height)).attr("filter_width", Attr::i32(width));
    with_strides(new, [down, across], "VALID").replace(op, ir)
}
