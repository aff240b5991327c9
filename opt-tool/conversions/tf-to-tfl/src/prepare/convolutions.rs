//! Convolutions in two dimensions. Their filters get TFLite's order of axes by ops of TensorFlow, which then fold.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Conv2D, Convolving, DataFormat, DepthwiseConv2dNative};
use relit_tflite_dialects::tfl;

use crate::window::{padding, spatial};

pub struct Floats {
    pub allows_halves: bool,
}

patterns! {
    pub static PATTERNS for Floats = [Floats::convolution, Floats::depthwise_convolution];
}

/// What both kinds of convolution have.
struct Window {
    /// Height, width, inputs, and outputs or their multiplier.
    filter: [i64; 4],
    strides: [i64; 2],
    dilations: [i64; 2],
    padding: tfl::Padding,
    /// Zeros before and after each axis of the input.
    explicit: Option<Dense>,
}

impl Window {
    fn bias(&self, channels: i64, element: Type, ir: &mut Ir) -> Value {
        tf::Const::splat(ir, Type::tensor(&[channels], element), 0.0)
    }

    fn padded(&self, input: Value, ir: &mut Ir) -> Value {
        let Some(sizes) = self.explicit else { return input };
        let sizes = tf::constant(ir, sizes);
        tf::Pad::new(input, sizes).result(Type::unranked_tensor(input.ty(ir).element())).value(ir)
    }
}

impl Floats {
    fn window(&self, op: Convolving, input: Value, filter: Value, explicit: Vec<i64>, ir: &Ir) -> Option<Window> {
        let element = input.ty(ir).element();
        require(element.is_f32() || self.allows_halves && [Type::f16(), Type::bf16()].contains(&element))?;
        let filter: [i64; 4] = filter.ty(ir).static_shape()?.try_into().ok()?;
        let channels = input.ty(ir).dim(3).filter(|&channels| channels != DYNAMIC)?;
        require(filter[2] > 0 && channels % filter[2] == 0)?;
        let dilations = if op.dilations(ir).is_empty() { [1, 1] } else { spatial(&op.dilations(ir))? };
        let (padding, explicit) = match padding(op.padding(ir)) {
            Some(padding) => (padding, None),
            None => {
                let sizes = Dense::i32_vector(&explicit).filter(|sizes| sizes.len() == 8)?;
                (tfl::Padding::Valid, Some(sizes.with_type(Type::tensor(&[4, 2], Type::i32()))))
            }
        };
        Some(Window { filter, strides: spatial(&op.strides(ir))?, dilations, padding, explicit })
    }

    fn convolution(&mut self, op: Conv2D, ir: &mut Ir) -> Rewrite {
        require(op.data_format(ir) == DataFormat::Nhwc)?;
        let window = self.window(op.cast(ir)?, op.input(ir), op.filter(ir), op.explicit_paddings(ir), ir)?;
        let bias = window.bias(window.filter[3], op.filter(ir).ty(ir).element(), ir);
        let input = window.padded(op.input(ir), ir);
        let filter = tf::Kit::transpose(ir, op.filter(ir), &[3, 0, 1, 2]);
        let ([stride_h, stride_w], [height, width]) = (window.strides, window.dilations);
        let new = tfl::Conv2D::new(input, filter, bias).padding(window.padding).stride_h(stride_h).stride_w(stride_w);
        new.dilation_h_factor(height).dilation_w_factor(width).replace(op, ir)
    }

    fn depthwise_convolution(&mut self, op: DepthwiseConv2dNative, ir: &mut Ir) -> Rewrite {
        require(op.data_format(ir) == DataFormat::Nhwc)?;
        let window = self.window(op.cast(ir)?, op.input(ir), op.filter(ir), op.explicit_paddings(ir), ir)?;
        let [rows, columns, inputs, multiplier] = window.filter;
        let (shape, weights) = ([1, rows, columns, inputs * multiplier], op.filter(ir).ty(ir));
        let bias = window.bias(inputs * multiplier, weights.element(), ir);
        let input = window.padded(op.input(ir), ir);
        let sizes = tf::Const::indices(ir, &shape);
        let filter = tf::Reshape::new(op.filter(ir), sizes).result(weights.with_shape(&shape)).value(ir);
        let ([stride_h, stride_w], [height, width]) = (window.strides, window.dilations);
        let new = tfl::DepthwiseConv2D::new(input, filter, bias).depth_multiplier(multiplier).padding(window.padding);
        new.stride_h(stride_h).stride_w(stride_w).dilation_h_factor(height).dilation_w_factor(width).replace(op, ir)
    }
}
