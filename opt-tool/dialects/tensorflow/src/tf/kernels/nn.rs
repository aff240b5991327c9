//! Neural network layers.

use relit_ir::tensor::{BinaryOp, MAX_ELEMENTS, MAX_STEPS, UnaryOp};

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    let has_channels_last = node.has_channels_last();
    match (node.name, inputs) {
        ("BiasAdd", [x, bias]) if has_channels_last => x.binary(BinaryOp::Add, bias),
        ("Softmax" | "LogSoftmax", [x]) => widened(x, |x| softmax(x, node.name == "LogSoftmax")),
        ("Conv2D" | "DepthwiseConv2dNative", [x, filter]) if has_channels_last => {
            widened(x, |x| convolution(node, x, &filter.cast(x.element())?, node.name != "Conv2D"))
        }
        ("AvgPool" | "MaxPool", [x]) if has_channels_last => pool(node, x, node.name == "AvgPool"),
        ("DataFormatVecPermute", [x]) => {
            let order = positions(node.attr("dst_format")?, node.attr("src_format")?)
                .filter(|order| x.shape().first() == Some(&(order.len() as i64)))?;
            x.gather(&order, 0, 0)
        }
        ("DataFormatDimMap", [x]) => {
            let targets = positions(node.attr("src_format")?, node.attr("dst_format")?)?.cast(x.element())?;
            x.map(x.element(), |axis| targets.get_linear(shape::axis(axis.to_i64()?, targets.len())?))
        }
        ("FakeQuantWithMinMaxArgs", [x]) => {
            fake_quantize(node, x, &[node.attr::<f64>("min")? as f32], &[node.attr::<f64>("max")? as f32])
        }
        ("FakeQuantWithMinMaxVars" | "FakeQuantWithMinMaxVarsPerChannel", [x, min, max]) => {
            fake_quantize(node, x, &min.to_f32s()?, &max.to_f32s()?)
        }
        _ => None,
    }
}

fn softmax(x: &Tensor, is_logarithmic: bool) -> Output {
    let last = [x.rank().checked_sub(1)?];
    let shifted = x.binary(BinaryOp::Sub, &x.reduce(BinaryOp::Max, &last, true)?)?;
    let powers = shifted.unary(UnaryOp::Exp)?;
    let total = powers.reduce(BinaryOp::Add, &last, true)?;
    if is_logarithmic {
        return shifted.binary(BinaryOp::Sub, &total.unary(UnaryOp::Log)?);
    }
    powers.binary(BinaryOp::Mul, &number(x, 1.0)?.binary(BinaryOp::Div, &total)?)
}

/// Where each letter of one data format is in another.
fn positions(letters: &str, within: &str) -> Output {
    let found: Vec<i64> = letters.chars().map(|letter| Some(within.find(letter)? as i64)).collect::<Option<_>>()?;
    Tensor::from_i64s(&[found.len() as i64], Element::I64, found)
}

/// Rounds to a grid that has zero on it, and spans about `min..max` of each element's channel.
fn fake_quantize(node: Node, x: &Tensor, mins: &[f32], maxes: &[f32]) -> Output {
    let (lowest, highest) =
        (f32::from(u8::from(node.flag("narrow_range"))), ((1 << node.attr::<i64>("num_bits")?) - 1) as f32);
    let quantize = |(value, (&min, &max)): (f32, (&f32, &f32))| {
        if min == 0.0 && max == 0.0 {
            return 0.0;
        }
        let (scale, steps_per_unit) = ((max - min) / (highest - lowest), (highest - lowest) / (max - min));
        let zero = (lowest - min / scale).clamp(lowest, highest).round();
        let (low, high) = ((lowest - zero) * scale, (highest - zero) * scale);
        let quantized_zero = (-low * steps_per_unit + 0.5).floor();
        ((value.min(high).max(low) - low) * steps_per_unit - quantized_zero + 0.5).floor() * scale
    };
    let is_valid = mins.len() == maxes.len() && (mins.len() == 1 || x.shape().last() == Some(&(mins.len() as i64)));
    let values = x.to_f32s().filter(|_| is_valid)?;
    Tensor::from_f32s(x.shape(), values.into_iter().zip(mins.iter().zip(maxes).cycle()).map(quantize))
}

/// One spatial dimension of a convolution or a pool.
struct Window {
    extent: i64,
    taps: i64,
    stride: i64,
    dilation: i64,
    before: i64,
    outputs: i64,
}

impl Window {
    fn along(node: Node, axis: usize, extent: i64, taps: i64) -> Option<Window> {
        let entry =
            |name, at: usize| node.attr::<Vec<i64>>(name)?.get(at).copied().filter(|&it| (0..1 << 20).contains(&it));
        let (stride, dilation) = (
            entry("strides", axis).filter(|&stride| stride > 0)?,
            if node.name.ends_with("Pool") { 1 } else { entry("dilations", axis)? },
        );
        let span = (taps - 1) * dilation + 1;
        let (before, after) = match node.attr("padding")? {
            "SAME" => {
                let total = ((extent - 1) / stride * stride + span - extent).max(0);
                (total / 2, total - total / 2)
            }
            "EXPLICIT" => (entry("explicit_paddings", 2 * axis)?, entry("explicit_paddings", 2 * axis + 1)?),
            _ => (0, 0),
        };
        Some(Window {
            extent,
            taps,
            stride,
            dilation,
            before,
            outputs: (extent + before + after - span + stride) / stride,
        })
    }

    /// Each tap that falls on the input for one output, and where it falls.
    fn reads(&self, output: i64) -> impl Iterator<Item = (i64, i64)> {
        let reads = (0..self.taps).map(move |tap| (tap, output * self.stride + tap * self.dilation - self.before));
        reads.filter(|(_, at)| (0..self.extent).contains(at))
    }
}

/// The largest or the mean of the elements in each window. Padding does not count.
fn pool(node: Node, x: &Tensor, is_mean: bool) -> Output {
    let (sizes, strides): (Vec<i64>, Vec<i64>) = (node.attr("ksize")?, node.attr("strides")?);
    let (&[batches, height, width, depth], &[1, tall @ 1..1024, wide @ 1..1024, 1], &[1, _, _, 1]) =
        (x.shape(), &sizes[..], &strides[..])
    else {
        return None;
    };
    let (rows, columns) = (Window::along(node, 1, height, tall)?, Window::along(node, 2, width, wide)?);
    let (shape, op) =
        ([batches, rows.outputs, columns.outputs, depth], if is_mean { BinaryOp::Add } else { BinaryOp::Max });
    shape::element_count(&shape).filter(|count| count.saturating_mul((tall * wide) as usize) <= MAX_ELEMENTS)?;
    Tensor::from_fn(&shape, x.element(), |index| {
        let places =
            rows.reads(index[1]).flat_map(|(_, row)| columns.reads(index[2]).map(move |(_, column)| [row, column]));
        let values: Vec<_> =
            places.map(|[row, column]| x.get(&[index[0], row, column, index[3]])).collect::<Option<_>>()?;
        let total = values.iter().skip(1).try_fold(values.first()?.clone(), |total, value| op.apply(&total, value))?;
        if is_mean { BinaryOp::Div.apply(&total, &x.element().of_i64(values.len() as i64)) } else { Some(total) }
    })
}

fn convolution(node: Node, x: &Tensor, filter: &Tensor, is_depthwise: bool) -> Output {
    let (&[batches, height, width, depth], &[tall, wide, taken, made]) = (x.shape(), filter.shape()) else {
        return None;
    };
    let (input, weights) =
        (x.to_f32s().filter(|_| depth == taken && !x.is_empty())?, filter.to_f32s().filter(|it| !it.is_empty())?);
    let (rows, columns) = (Window::along(node, 1, height, tall)?, Window::along(node, 2, width, wide)?);
    let shape = [batches, rows.outputs, columns.outputs, if is_depthwise { depth * made } else { made }];
    let pixels =
        shape::element_count(&shape[..3]).filter(|pixels| pixels.saturating_mul(weights.len()) <= MAX_STEPS)?;
    let mut output = vec![0.0; pixels * shape[3] as usize];
    for (pixel, sums) in (0..).zip(output.chunks_mut(shape[3] as usize)) {
        let (batch, row, column) = (pixel / shape[2] / shape[1], pixel / shape[2] % shape[1], pixel % shape[2]);
        for (tap_row, y) in rows.reads(row) {
            for (tap_column, x) in columns.reads(column) {
                let values = &input[(((batch * height + y) * width + x) * depth) as usize..][..depth as usize];
                let taps = weights[((tap_row * wide + tap_column) * depth * made) as usize..].chunks(made as usize);
                for (channel, (value, factors)) in values.iter().zip(taps).enumerate() {
                    let first = if is_depthwise { channel * made as usize } else { 0 };
                    sums[first..].iter_mut().zip(factors).for_each(|(sum, factor)| *sum += value * factor);
                }
            }
        }
    }
    Tensor::from_f32s(&shape, output)
}
