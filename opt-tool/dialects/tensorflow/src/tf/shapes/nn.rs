//! The layers of neural networks, and their gradients.

use super::*;

pub fn same_image(node: Node) -> Option<Dims> {
    node.with_rank(0, 4)
}

pub fn batch_norm_with_global_normalization(node: Node) -> Option<Dims> {
    with_channels(node, 4, 1..5)
}

pub fn bias_add(node: Node) -> Option<Dims> {
    let mut dims = node.shape(0).filter(|dims| dims.len() >= 2)?;
    let axis = channel_axis(node, dims.len());
    dims[axis] = merge(dims[axis], node.dims::<1>(1)?[0])?;
    Some(dims)
}

pub fn bias_add_grad(node: Node) -> Option<Dims> {
    Some(vec![node.shape(0).filter(|it| it.len() >= 2).map_or(DYNAMIC, |it| it[channel_axis(node, it.len())])])
}

pub fn conv_2d_backprop_input(node: Node) -> Option<Dims> {
    let ([_, _, inputs, outputs], gradient) = (node.dims(1)?, node.dims::<4>(2)?);
    merge(outputs, gradient[channel_axis(node, 4)])?;
    let mut dims = match node.as_shape(0).as_deref() {
        Some(&[height, width]) => image(node, [DYNAMIC, height, width, inputs]),
        _ => given_shape(node, 0, 4)?,
    };
    dims[0] = gradient[0];
    Some(dims)
}

pub fn dilation_2d(node: Node) -> Option<Dims> {
    let [height, width, channels] = node.dims(1)?;
    let (window, strides) = ([1, height, width, 1], node.attr::<Vec<i64>>("strides")?);
    let mut output = slide(node, 4, &window, &strides, node.attr("rates"))?;
    output[3] = merge(output[3], channels)?;
    Some(output)
}

pub fn input_gradient_2d(node: Node) -> Option<Dims> {
    given_shape(node, 0, 4)
}

pub fn input_gradient_3d(node: Node) -> Option<Dims> {
    given_shape(node, 0, 5)
}

pub fn filter_gradient_2d(node: Node) -> Option<Dims> {
    given_shape(node, 1, 4)
}

pub fn filter_gradient_3d(node: Node) -> Option<Dims> {
    given_shape(node, 1, 5)
}

pub fn pool_2d(node: Node) -> Option<Dims> {
    pool(node, 4, &node.attr::<Vec<i64>>("ksize")?, &node.attr::<Vec<i64>>("strides")?)
}

pub fn pool_3d(node: Node) -> Option<Dims> {
    pool(node, 5, &node.attr::<Vec<i64>>("ksize")?, &node.attr::<Vec<i64>>("strides")?)
}

pub fn max_pool_v2(node: Node) -> Option<Dims> {
    pool(node, 4, &node.ints(1)?, &node.ints(2)?)
}

pub fn depthwise_or_fused_convolution(node: Node) -> Option<Dims> {
    let [height, width, inputs, outputs] = node.dims(1)?;
    let given = node.dims::<4>(0)?[channel_axis(node, 4)];
    let channels = if node.name() == "_FusedConv2D" { outputs } else { multiply(merge(inputs, given)?, outputs) };
    let window = image(node, [1, height, width, 1]);
    let mut output = slide(node, 4, &window, &node.attr::<Vec<i64>>("strides")?, node.attr("dilations"))?;
    output[channel_axis(node, 4)] = channels;
    Some(output)
}

pub fn extract_image_patches(node: Node) -> Option<Dims> {
    let window: Vec<i64> = node.attr("ksizes")?;
    let mut output = slide(node, 4, &window, &node.attr::<Vec<i64>>("strides")?, node.attr("rates"))?;
    output[3] = multiply(output[3], product(&window));
    Some(output)
}

pub fn in_top_k(node: Node) -> Option<Dims> {
    Some(vec![merge(node.dims::<2>(0)?[0], node.dims::<1>(1)?[0])?])
}

pub fn custom_aggregator(node: Node) -> Option<Shapes> {
    let bins = vec![node.attr("num_bins")?];
    Some(vec![node.shape(0), Some(Vec::new()), Some(Vec::new()), Some(bins)])
}

pub fn fused_batch_norm(node: Node) -> Option<Shapes> {
    let output = with_channels(node, format_rank(node)?, 1..3)?;
    let statistics = Some(vec![output[channel_axis(node, output.len())]]);
    Some([vec![Some(output)], vec![statistics; 4]].concat())
}

pub fn fused_batch_norm_grad(node: Node) -> Option<Shapes> {
    let mut output = with_channels(node, format_rank(node)?, 2..5)?;
    let axis = channel_axis(node, output.len());
    output[axis] = merge(output[axis], node.with_rank(1, output.len())?[axis])?;
    let channels = Some(vec![output[axis]]);
    Some(vec![Some(output), channels.clone(), channels, Some(vec![0]), Some(vec![0])])
}

pub fn max_pool_with_argmax(node: Node) -> Option<Shapes> {
    Some(node.for_all(pool(node, 4, &node.attr::<Vec<i64>>("ksize")?, &node.attr::<Vec<i64>>("strides")?)?))
}

pub fn softmax_cross_entropy_with_logits(node: Node) -> Option<Shapes> {
    let logits = shape::broadcast(&node.shape(0).or(unknown(2))?, &node.shape(1).or(unknown(2))?);
    let logits = logits.filter(|dims| dims.len() == 2)?;
    Some(vec![Some(vec![logits[0]]), Some(logits)])
}

pub fn sparse_softmax_cross_entropy_with_logits(node: Node) -> Option<Shapes> {
    let ([batch, classes], [labels]) = (node.dims(0)?, node.dims(1)?);
    Some(vec![Some(vec![merge(batch, labels)?]), Some(vec![merge(batch, labels)?, classes])])
}

pub fn approx_top_k(node: Node) -> Option<Shapes> {
    require(node.flag("aggregate_to_topk")?)?;
    let (input, axis, count) = (node.shape(0)?, node.attr("reduction_dimension")?, node.attr("k")?);
    require(input[shape::axis(axis, input.len())?] >= count)?;
    Some(node.for_all(spliced(&input, axis, &[count])?))
}

pub fn top_k(node: Node) -> Option<Shapes> {
    Some(node.for_all(spliced(&node.shape(0)?, -1, &[node.size(1)])?))
}

fn has_channels_first(node: Node) -> bool {
    node.text("data_format").is_some_and(|format| format.starts_with("NC"))
}

fn channel_axis(node: Node, rank: usize) -> usize {
    if has_channels_first(node) { 1 } else { rank - 1 }
}

/// Puts the sizes of an image in the op's format.
fn image(node: Node, [batch, height, width, channels]: [i64; 4]) -> Dims {
    if has_channels_first(node) { vec![batch, channels, height, width] } else { vec![batch, height, width, channels] }
}

fn format_rank(node: Node) -> Option<usize> {
    Some(node.text("data_format")?.len()).filter(|&rank| rank >= 4)
}

/// The shape of operand 0, which has a channel for each element of the operands `vectors`.
fn with_channels(node: Node, rank: usize, mut vectors: std::ops::Range<usize>) -> Option<Dims> {
    let (mut dims, axis) = (node.with_rank(0, rank)?, channel_axis(node, rank));
    dims[axis] = vectors.try_fold(dims[axis], |all, index| merge(all, node.dims::<1>(index)?[0]))?;
    Some(dims)
}

pub fn given_shape(node: Node, index: usize, rank: usize) -> Option<Dims> {
    Some(node.as_shape(index).unwrap_or(vec![DYNAMIC; rank])).filter(|dims| dims.len() == rank)
}

fn pool(node: Node, rank: usize, window: &[i64], strides: &[i64]) -> Option<Dims> {
    let (mut output, channels) = (slide(node, rank, window, strides, None)?, channel_axis(node, rank));
    if node.name().starts_with("Avg") {
        output[channels] = node.with_rank(0, rank)?[channels];
    }
    Some(output)
}

/// The number of places for a window on operand 0, along each dimension but the batch.
fn slide(node: Node, rank: usize, window: &[i64], strides: &[i64], dilations: Option<Vec<i64>>) -> Option<Dims> {
    let (input, padding) = (node.with_rank(0, rank)?, node.text("padding")?);
    let explicit: Vec<i64> = node.attr("explicit_paddings").unwrap_or_default();
    let places = |axis: usize| {
        let (size, stride) = (input[axis], *strides.get(axis).filter(|&&stride| stride > 0)?);
        let extent = dilated(*window.get(axis)?, dilations.as_ref().map_or(Some(&1), |all| all.get(axis)).copied()?);
        match padding {
            "SAME" => Some(window_count(size, 1, stride)),
            "VALID" => (size == DYNAMIC || size >= extent).then(|| window_count(size, extent, stride)),
            _ => Some(window_count(
                add(size, add(*explicit.get(2 * axis)?, *explicit.get(2 * axis + 1)?)),
                extent,
                stride,
            )),
        }
    };
    (0..rank).map(|axis| if axis == 0 { Some(input[0]) } else { places(axis) }).collect()
}

/// The extent of `size` elements that stand `dilation` apart.
pub fn dilated(size: i64, dilation: i64) -> i64 {
    if size == 0 { 0 } else { add(multiply(add(size, -1), dilation), 1) }
}

pub fn window_count(size: i64, window: i64, stride: i64) -> i64 {
    known(size, window, |size, window| size.checked_sub(window)?.checked_add(stride)?.checked_div(stride))
}

pub fn move_blocks(node: Node, to_depth: bool) -> Option<Dims> {
    let (mut dims, block, channels) = (node.with_rank(0, 4)?, node.attr("block_size")?, channel_axis(node, 4));
    for (axis, size) in dims.iter_mut().enumerate().skip(1) {
        let factor = if axis == channels { multiply(block, block) } else { block };
        let grows = (axis == channels) == to_depth;
        *size = if grows { multiply(*size, factor) } else { divide(*size, factor)? };
    }
    Some(dims)
}
