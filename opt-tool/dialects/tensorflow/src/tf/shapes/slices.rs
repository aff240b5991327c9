//! Ops that take a part of a tensor.

use crate::tf::SliceMasks;
use relit_ir::tensor::SliceRange;

use super::*;

pub fn gather_v1(node: Node) -> Option<Dims> {
    gather(node, &node.shape(0)?, Some(0))
}

pub fn gather_v2(node: Node) -> Option<Dims> {
    node.has_rank(2, 0).and(gather(node, &node.shape(0)?, node.int(2)))
}

pub fn gather_nd_of_tensor(node: Node) -> Option<Dims> {
    gather_nd(node, &node.shape(0)?)
}

pub fn slice(node: Node) -> Option<Dims> {
    let rank = node.shape(0).or_else(|| node.as_shape(2)).or_else(|| node.as_shape(1))?.len();
    let (input, begins) = (node.with_rank(0, rank)?, node.ints(1).unwrap_or(vec![DYNAMIC; rank]));
    let Some(sizes) = node.ints(2) else { return node.as_shape(2).or_else(|| unknown(rank as i64)) };
    let size = |((size, whole), begin)| if size == -1 { known(whole, begin, i64::checked_sub) } else { size };
    Some(sizes.into_iter().zip(input).zip(begins).map(size).collect::<Dims>()).filter(|sizes| sizes.len() == rank)
}

/// Unlike [`SliceMasks::plan`], this works with sizes and bounds that are not known.
pub fn strided_slice(node: Node) -> Option<Dims> {
    let mask_names = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"];
    require(mask_names.iter().all(|name| node.attr::<Attr>(name).is_some()))?;
    let (input, masks) = (node.shape(0)?, SliceMasks::of(node.op, node.ir));
    let (begins, ends, strides) = (node.ints(1), node.ints(2), node.ints(3).filter(|strides| strides.len() < 32)?);
    let has = |mask: i64, entry: usize| mask >> entry & 1 == 1;
    let taken = (0..strides.len()).filter(|&entry| !has(masks.ellipsis | masks.new_axis, entry)).count();
    let (skipped, mut sizes, mut output) = (input.len().checked_sub(taken)?, input.into_iter(), Vec::new());
    for (entry, &stride) in strides.iter().enumerate() {
        if has(masks.ellipsis, entry) {
            output.extend(sizes.by_ref().take(skipped));
        } else if has(masks.new_axis, entry) {
            output.push(1);
        } else if let Some(size) = Some(sizes.next()?).filter(|_| !has(masks.shrink_axis, entry)) {
            let bound = |mask, bounds: &Option<Vec<i64>>| match has(mask, entry) {
                true => Some(None),
                false => bounds.as_ref().filter(|_| begins.is_some() && ends.is_some())?.get(entry).copied().map(Some),
            };
            output.push(match (bound(masks.begin, &begins), bound(masks.end, &ends)) {
                (Some(begin), Some(end)) if size != DYNAMIC => SliceRange::clamped(size, begin, end, stride)?.count,
                _ => DYNAMIC,
            });
        }
    }
    output.extend(sizes);
    Some(output)
}

/// The indices are operand 1.
pub fn gather(node: Node, source: &[i64], axis: Option<i64>) -> Option<Dims> {
    let indices = node.shape(1)?;
    let batch = shape::axis(node.attr("batch_dims").unwrap_or(0), indices.len().max(1)).unwrap_or(indices.len());
    match axis {
        Some(axis) => spliced(source, axis, &indices[batch..]),
        None => unknown((source.len() + indices.len() - batch) as i64 - 1),
    }
}

pub fn gather_nd(node: Node, source: &[i64]) -> Option<Dims> {
    let indices = node.shape(1)?;
    let (outer, [depth]) = split_last(&indices)?;
    Some([outer, source.get(usize::try_from(depth).ok()?..)?].concat())
}
