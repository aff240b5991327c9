//! Convolutions and fully connected layers, of floats and of quantized numbers.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::{permutation, shape};
use relit_numerics::{Layout, Window};
use relit_tensorflow_dialects::tf::kernels::Sliding;

use crate::build::*;
use crate::integer::{self, Kernels};

/// Sums products of an image with its channels last and of weights, and adds a bias.
#[derive(Clone, Copy)]
pub struct Layer {
    pub input: Value,
    pub weights: Value,
    pub bias: Option<Value>,
    /// The type of the result's elements.
    pub output: Type,
    pub kernels: Kernels,
}

/// Describes the op for the input, the weights, the bias and two zero points, and for the type of the sums.
pub type Summing<'a> = &'a dyn Fn([Value; 5], Type) -> NewOp;

/// The order of axes that brings a tensor of this layout to TOSA's: the batch or the outputs first, and the channels last.
pub fn to_channels_last(layout: &Layout) -> Vec<i64> {
    [&[layout.outer], &layout.spatial[..], &[layout.feature]].concat().into_iter().map(|axis| axis as i64).collect()
}

/// Applies `lower` to `x` with its channels last, and gives the result the layout that `x` has.
pub fn with_channels_last(
    x: Value,
    layout: &Layout,
    ir: &mut Ir,
    lower: impl FnOnce(Value, &mut Ir) -> Option<Value>,
) -> Option<Value> {
    let order = to_channels_last(layout);
    Some(transpose(lower(transpose(x, &order, ir), ir)?, &permutation::inverse(&order), ir))
}

/// TOSA's windows must end where the padded image does. So what no window reaches goes, from the padding first.
pub fn cropped(x: Value, windows: &mut [Window], ir: &mut Ir) -> Option<Value> {
    let mut sizes = shape_of(x, ir)?.to_vec();
    for (size, window) in sizes[1..].iter_mut().zip(windows).filter(|(_, window)| window.stride > 1) {
        require(*size != DYNAMIC && window.outputs(*size)? > 0)?;
        let unreached = (*size + window.low + window.high - window.span()?) % window.stride;
        *size -= (unreached - window.high).max(0);
        window.high = (window.high - unreached).max(0);
    }
    Some(slice(x, &vec![0; sizes.len()], &sizes, ir))
}

/// The strides, the two sides of each padding, and the dilations.
pub fn geometry(windows: &[Window]) -> [Vec<i64>; 3] {
    let pads = windows.iter().flat_map(|window| [window.low, window.high]).collect();
    [windows.iter().map(|window| window.stride).collect(), pads, windows.iter().map(|window| window.dilation).collect()]
}

impl Layer {
    fn sum(self, describe: Summing, ir: &mut Ir) -> Option<Value> {
        if Quantized::new(self.output).is_some() {
            return integer::weighted_sum(self, describe, ir);
        }
        let is_alike = |value: &Value| element_of(*value, ir) == self.output;
        require(self.output.is_float() && self.output.bit_width() <= Some(32))?;
        require([self.input, self.weights].iter().chain(&self.bias).all(is_alike))?;
        let zero = zero_point(self.input, 0, ir);
        Some(describe([self.input, self.weights, self.bias.unwrap_or(zero), zero, zero], Type::f32()).value(ir))
    }

    /// The weights have their outputs first, unless it `is_depthwise`.
    fn slide(self, windows: &[Window], is_depthwise: bool, ir: &mut Ir) -> Option<Value> {
        let [strides, pads, dilations] = geometry(windows);
        let describe = |[input, weights, bias, input_zp, weights_zp]: [Value; 5], sums: Type| {
            macro_rules! new {
                ($op:ident) => {
                    tosa::$op::new(input, weights, bias, input_zp, weights_zp)
                        .stride(&strides)
                        .pad(&pads)
                        .dilation(&dilations)
                        .acc_type(sums)
                        .untyped()
                };
            }
            match windows.len() {
                2 if is_depthwise => new!(DepthwiseConv2D),
                2 => new!(Conv2D),
                _ => new!(Conv3D),
            }
        };
        self.sum(&describe, ir)
    }

    /// The weights have this `layout`. Each group of channels gets a convolution of its own.
    pub fn convolve(self, sliding: &Sliding, layout: &Layout, ir: &mut Ir) -> Option<Value> {
        /// More would make more ops than any backend cares for.
        const MAX_GROUPS: i64 = 1 << 12;
        let (image, filter) = (shape_of(self.input, ir)?, self.weights.ty(ir).static_shape()?);
        let mut plan = sliding.plan(image, filter, layout)?;
        let (taken, made, last) = (filter[layout.feature], filter[layout.outer], image.len() - 1);
        let ignores_groups = image.len() == 5
            && upstream_fault!(
                ir,
                "tosa-grouped-conv3d",
                "a 3-D convolution in groups becomes one whose channels do not fit"
            );
        let groups = if ignores_groups { 1 } else { plan.feature_groups.max(1) };
        require(image[plan.input.feature] != DYNAMIC && groups <= MAX_GROUPS && made % groups == 0)?;
        with_channels_last(self.input, &plan.input, ir, |input, ir| {
            let input = cropped(input, &mut plan.windows, ir)?;
            let weights = transpose(self.weights, &to_channels_last(layout), ir);
            if groups == 1 {
                return Layer { input, weights, ..self }.slide(&plan.windows, false, ir);
            }
            let each = made / groups;
            let group = |at: i64| {
                let (input, weights) =
                    (slice_along(input, last, at * taken, taken, ir)?, outputs(weights, at * each, each, ir)?);
                let bias = self.bias.map_or(Some(None), |bias| outputs(bias, at * each, each, ir).map(Some))?;
                Layer { input, weights, bias, ..self }.slide(&plan.windows, false, ir)
            };
            Some(concat(&(0..groups).map(group).collect::<Option<Vec<_>>>()?, last, ir))
        })
    }

    /// The weights have the axes of the height, the width, the channels and the multiplier.
    pub fn convolve_depthwise(self, sliding: &Sliding, ir: &mut Ir) -> Option<Value> {
        let mut plan =
            sliding.plan(shape_of(self.input, ir)?, self.weights.ty(ir).static_shape()?, &Layout::spatial_first(2))?;
        with_channels_last(self.input, &plan.input, ir, |input, ir| {
            Layer { input: cropped(input, &mut plan.windows, ir)?, ..self }.slide(&plan.windows, true, ir)
        })
    }

    /// Undoes the shape of a convolution of an `image` of this shape. The weights have that image's channels first.
    pub fn convolve_transposed(self, sliding: &Sliding, image: &[i64], ir: &mut Ir) -> Option<Value> {
        require(image.len() == 4 && self.input.ty(ir).rank()? == 4 && image[1..].iter().all(|&size| size > 0))?;
        let plan = sliding.plan(image, self.weights.ty(ir).static_shape()?, &Layout::channels_last(2))?;
        let mut pads = Vec::new();
        for (window, &axis) in plan.windows.iter().zip(&plan.input.spatial) {
            require(window.dilation == 1)?;
            let reach = (self.input.ty(ir).dim(axis)? - 1).checked_mul(window.stride)? + window.size;
            pads.extend([-window.low, image[axis] - reach + window.low]);
        }
        let [strides, ..] = geometry(&plan.windows);
        let describe = |[input, weights, bias, input_zp, weights_zp]: [Value; 5], sums: Type| {
            tosa::TransposeConv2D::new(input, weights, bias, input_zp, weights_zp)
                .stride(&strides)
                .out_pad(&pads)
                .acc_type(sums)
                .untyped()
        };
        with_channels_last(self.input, &plan.input, ir, |input, ir| Layer { input, ..self }.sum(&describe, ir))
    }

    /// Each row of the input is an image of one pixel. With `keeps_rank`, the rows keep the shape that they lie in.
    pub fn connect(self, keeps_rank: bool, ir: &mut Ir) -> Option<Value> {
        let (input, &[units, depth]) = (shape_of(self.input, ir)?, self.weights.ty(ir).static_shape()?) else {
            return None;
        };
        let rows = self.input.ty(ir).element_count().map_or(Some(DYNAMIC), |count| count.checked_div(depth))?;
        let outer = if keeps_rank { input.split_last()?.1 } else { &[rows] };
        let rows = rows.max(shape::product(outer));
        let (input, weights) =
            (reshape(self.input, &[rows, 1, 1, depth], ir), reshape(self.weights, &[units, 1, 1, depth], ir));
        let sums = Layer { input, weights, ..self }.slide(&[Window::new(1); 2], false, ir)?;
        Some(reshape(sums, &[outer, &[units]].concat(), ir))
    }
}

/// A slice along the first axis, which counts the outputs, with the scales that go with it.
fn outputs(x: Value, start: i64, count: i64, ir: &mut Ir) -> Option<Value> {
    let part = slice_along(x, 0, start, count, ir)?;
    if let Some(all) = Quantized::of(x.ty(ir)).filter(|all| all.is_per_axis() && part != x) {
        let (skipped, count) = (start as usize, count as usize);
        require(all.scales().len() >= skipped + count)?;
        let scales: Vec<f64> = all.scales().skip(skipped).take(count).collect();
        let zero_points: Vec<i64> = all.zero_points().skip(skipped).take(count).collect();
        let own = Quantized::per_axis(all.storage(), all.expressed()?, &scales, &zero_points, 0);
        ir.set_type(part, part.ty(ir).with_element(own.ty()));
    }
    Some(part)
}
