//! The shapes of results. Ops that are like TensorFlow's use its rules, and these are the others.

use relit_ir::tensor::shape::product;
use relit_rewrite::prelude::*;
pub use relit_tensorflow_dialects::tf::shapes::*;

use super::Padding;

pub fn concatenation(node: Node) -> Option<Dims> {
    array::joined(node, node.attr("axis"), 0..node.operand_count())
}

pub fn gather(node: Node) -> Option<Dims> {
    slices::gather(node, &node.shape(0)?, node.attr("axis"))
}

pub fn lookup(node: Node) -> Option<Dims> {
    spliced(&node.shape(1)?, 0, &node.shape(0)?)
}

/// With `offset`, the ends count from the beginnings.
pub fn strided_slice(node: Node) -> Option<Dims> {
    require(!node.flag("offset")?)?;
    slices::strided_slice(node)
}

pub fn pool(node: Node) -> Option<Dims> {
    let [batch, height, width, channels] = node.dims(0)?;
    let height = places(node, "h", height, node.attr("filter_height")?)?;
    Some(vec![batch, height, places(node, "w", width, node.attr("filter_width")?)?, channels])
}

/// `axes` are what attributes call the spatial axes. A filter has two of them after its first axis, and three from its
/// first on. Its axis `channels` counts those of the result.
pub fn convolution(node: Node, axes: &[&str], channels: usize) -> Option<Dims> {
    let (mut dims, filter) = (node.with_rank(0, axes.len() + 2)?, node.with_rank(1, axes.len() + 2)?);
    let window = &filter[usize::from(axes.len() == 2)..];
    for ((size, axis), &extent) in dims[1..].iter_mut().zip(axes).zip(window) {
        *size = places(node, axis, *size, nn::dilated(extent, node.attr(&format!("dilation_{axis}_factor"))?))?;
    }
    dims[axes.len() + 1] = filter[channels];
    Some(dims)
}

/// How often a window of this extent fits along an axis.
fn places(node: Node, axis: &str, size: i64, extent: i64) -> Option<i64> {
    let extent = if node.attr::<Padding>("padding")? == Padding::Same { 1 } else { extent };
    Some(nn::window_count(size, extent, node.attr(&format!("stride_{axis}"))?))
}

pub fn fully_connected(node: Node) -> Option<Dims> {
    let [units, depth] = node.dims(1)?;
    if node.flag("keep_num_dims")? {
        return spliced(&node.shape(0)?, -1, &[units]);
    }
    Some(vec![divide(node.shape(0).map_or(DYNAMIC, |input| product(&input)), depth)?, units])
}

/// The zeros that `SAME` puts before and after an axis of this size. `None` if that depends on what is not known.
pub fn same_padding(size: i64, window: i64, stride: i64, dilation: i64) -> Option<[i64; 2]> {
    require(window > 0 && stride > 0 && (size > 0 || stride == 1))?;
    let past_last_start = if stride == 1 { 1 } else { (size - 1) % stride + 1 };
    let total = (nn::dilated(window, dilation) - past_last_start).max(0);
    Some([total / 2, total - total / 2])
}
