//! TensorFlow Lite's layers and ops on images, of floats and of quantized numbers, and the activations that ops fuse.

use relit_core_dialects::quant::Quantized;
use relit_numerics::Layout;
use relit_tensorflow_dialects::tf::kernels::{Resize, Sliding};
use relit_tflite_dialects::tfl::kernels::sliding;
use relit_tflite_dialects::tfl::*;
use tosa::ResizeMode;

use super::output;
use super::sizes::wanted_shape;
use super::tfl::signed;
use crate::build::*;
use crate::lower::{self, Layer, Pool};
use crate::{Kernels, integer};

table! {
    pub fn layers(op, ir, kernels) {
        Conv2D => {
            let how = sliding([op.stride_h(ir), op.stride_w(ir)], [op.dilation_h_factor(ir), op.dilation_w_factor(ir)], padding(*op, ir)?);
            layer(*op, [op.input(ir), op.filter(ir), op.bias(ir)], 0, kernels, ir)?.convolve(&how, &Layout::channels_last(2), ir)?
        };
        Conv3D => {
            let dilations = [op.dilation_d_factor(ir), op.dilation_h_factor(ir), op.dilation_w_factor(ir)];
            let how = sliding([op.stride_d(ir), op.stride_h(ir), op.stride_w(ir)], dilations, padding(*op, ir)?);
            layer(*op, [op.input(ir), op.filter(ir), op.bias(ir)], 4, kernels, ir)?.convolve(&how, &Layout::spatial_first(3), ir)?
        };
        DepthwiseConv2D => {
            let how = sliding([op.stride_h(ir), op.stride_w(ir)], [op.dilation_h_factor(ir), op.dilation_w_factor(ir)], padding(*op, ir)?);
            let layer = layer(*op, [op.input(ir), op.filter(ir), op.bias(ir)], 3, kernels, ir)?;
            let (&[1, height, width, outputs], channels) = (layer.weights.ty(ir).static_shape()?, layer.input.ty(ir).dim(3)?) else {
                return None;
            };
            let weights = reshape(layer.weights, &[height, width, channels, outputs.checked_div(channels)?], ir);
            Layer { weights, ..layer }.convolve_depthwise(&how, ir)?
        };
        TransposeConv => {
            let how = sliding([op.stride_h(ir), op.stride_w(ir)], [1, 1], padding(*op, ir)?);
            let layer = layer(*op, [op.input(ir), op.weights(ir), op.bias(ir)], 0, kernels, ir)?;
            layer.convolve_transposed(&how, &wanted_shape(*op, op.output_shape(ir), ir)?, ir)?
        };
        FullyConnected => {
            require(op.weights_format(ir) == WeightsFormat::Default && op.results(ir).len() == 1)?;
            // A vector may be declared to give a vector.
            let keeps_rank = op.keep_num_dims(ir) || op.result_type(ir).rank() == Some(1);
            layer(*op, [op.input(ir), op.filter(ir), op.bias(ir)], 0, kernels, ir)?.connect(keeps_rank, ir)?
        };
        AveragePool2D => pool(Pool::Average, AnyPool::wrap(*op), op.input(ir), ir)?;
        MaxPool2D => pool(Pool::Max, AnyPool::wrap(*op), op.input(ir), ir)?;
        ResizeBilinear => {
            let how = Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) };
            lower::resize(signed(op.input(ir), ir)?, &op.size(ir).ints(ir)?, how, ResizeMode::Bilinear, ir)?
        };
        ResizeNearestNeighbor => {
            let how = Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) };
            lower::resize(op.input(ir), &op.size(ir).ints(ir)?, how, ResizeMode::NearestNeighbor, ir)?
        };
    }
}

fn padding(op: Op, ir: &Ir) -> Option<relit_tensorflow_dialects::tf::Padding> {
    op.read(ir, "padding")
}

/// `outputs` is the axis of the weights that counts the outputs, and the only one along which their scale may change.
fn layer(op: Op, [input, weights, bias]: [Value; 3], outputs: i64, kernels: Kernels, ir: &mut Ir) -> Option<Layer> {
    require(Quantized::of(weights.ty(ir)).and_then(Quantized::axis).is_none_or(|axis| axis == outputs))?;
    let bias = match bias.ty(ir) {
        ty if ty.is_none() => None,
        ty => Some(if ty.rank()? == 1 { bias } else { reshape(bias, &[ty.element_count()?], ir) }),
    };
    Some(Layer { input, weights, bias, output: output(op, ir), kernels })
}

fn pool(kind: Pool, op: AnyPool, input: Value, ir: &mut Ir) -> Option<Value> {
    let how: Sliding = sliding([op.stride_h(ir), op.stride_w(ir)], [1, 1], padding(*op, ir)?);
    lower::pool(kind, signed(input, ir)?, &how, [op.filter_height(ir), op.filter_width(ir)], ir)
}

pub fn activate(x: Value, activation: Activation, ir: &mut Ir) -> Option<Value> {
    let bounds = match activation {
        Activation::None => return Some(x),
        Activation::Relu => lower::RELU,
        Activation::Relu6 => lower::RELU6,
        Activation::ReluN1To1 => lower::RELU_N1_TO_1,
        Activation::Tanh => return element_of(x, ir).is_float().then(|| tanh(x, ir)),
        Activation::SignBit => return None,
    };
    if Quantized::of(x.ty(ir)).is_some() {
        integer::held(x, bounds, ir)
    } else {
        Some(lower::bounded(signed(x, ir)?, bounds, ir))
    }
}
