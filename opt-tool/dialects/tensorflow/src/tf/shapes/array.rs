//! Ops that make tensors, or rearrange their elements.

use crate::tf_type::DataType;

use super::*;

pub fn reverse_sequence(node: Node) -> Option<Dims> {
    let mut dims = node.shape(0)?;
    let batch = shape::axis(node.attr("batch_dim")?, dims.len())?;
    dims[batch] = merge(dims[batch], node.dims::<1>(1)?[0])?;
    Some(dims)
}

pub fn unravel_index(node: Node) -> Option<Dims> {
    match node.shape(0)?.as_slice() {
        [] => Some(vec![node.dims::<1>(1)?[0]]),
        indices => Some(vec![node.dims::<1>(1)?[0], product(indices)]),
    }
}

pub fn tpu_replicated_input(node: Node) -> Option<Dims> {
    node.merged(0..node.operand_count())
}

pub fn shape_vector(node: Node) -> Option<Dims> {
    Some(vec![rank_of(node.ty(0)?)])
}

/// This old op cannot tell a scalar from an unknown shape.
pub fn variable(node: Node) -> Option<Dims> {
    node.shape_attr("shape").filter(|shape| !shape.is_empty())
}

pub fn assign(node: Node) -> Option<Dims> {
    node.flag("validate_shape").and(node.shape(1))
}

pub fn ensure_shape(node: Node) -> Option<Dims> {
    merge_known(node.shape(0), node.shape_attr("shape"))
}

pub fn broadcast_args(node: Node) -> Option<Dims> {
    Some(vec![known(node.dims::<1>(0)?[0], node.dims::<1>(1)?[0], |a, b| Some(a.max(b)))])
}

pub fn expand_dims(node: Node) -> Option<Dims> {
    inserted(node.shape(0)?, node.int(1)?, 1)
}

pub fn pack(node: Node) -> Option<Dims> {
    inserted(node.merged(0..node.operand_count())?, node.attr("axis")?, node.operand_count() as i64)
}

pub fn concat_v1(node: Node) -> Option<Dims> {
    concat(node, 0, 1..node.operand_count())
}

pub fn concat_v2(node: Node) -> Option<Dims> {
    node.operand_count().checked_sub(1).and_then(|last| concat(node, last, 0..last))
}

pub fn tile(node: Node) -> Option<Dims> {
    let multiples = node.as_shape(1).or_else(|| unknown(node.shape(0)?.len() as i64))?;
    Some(node.with_rank(0, multiples.len())?.into_iter().zip(multiples).map(|(a, b)| multiply(a, b)).collect())
}

pub fn padded(node: Node) -> Option<Dims> {
    pad(node, i64::checked_add)
}

pub fn mirror_pad_grad(node: Node) -> Option<Dims> {
    pad(node, i64::checked_sub)
}

pub fn one_hot(node: Node) -> Option<Dims> {
    inserted(node.shape(0)?, node.attr("axis")?, node.size(1))
}

pub fn coordinates(node: Node) -> Option<Dims> {
    Some(vec![DYNAMIC, rank_of(node.ty(0)?)])
}

pub fn space_to_batch_nd(node: Node) -> Option<Dims> {
    space_to_batch(node, node.as_shape(1)?, 2)
}

pub fn space_to_batch_2d(node: Node) -> Option<Dims> {
    space_to_batch(node, vec![node.attr("block_size")?; 2], 1)
}

pub fn batch_to_space_nd(node: Node) -> Option<Dims> {
    batch_to_space(node, node.as_shape(1)?, 2)
}

pub fn batch_to_space_2d(node: Node) -> Option<Dims> {
    batch_to_space(node, vec![node.attr("block_size")?; 2], 1)
}

pub fn shape_n(node: Node) -> Option<Shapes> {
    Some(node.op.operand_types(node.ir).into_iter().map(|ty| Some(vec![rank_of(ty)])).collect())
}

pub fn concat_offset(node: Node) -> Option<Shapes> {
    Some((1..node.operand_count()).map(|index| node.shape(index)).collect())
}

pub fn unique(node: Node) -> Option<Shapes> {
    Some(vec![Some(vec![DYNAMIC]), node.shape(0), Some(vec![DYNAMIC])])
}

pub fn unique_v2(node: Node) -> Option<Shapes> {
    let Some((input, axis)) = node.shape(0).zip(node.int(1)) else {
        return Some(vec![node.shape(0).and_then(|input| unknown(input.len() as i64)), Some(vec![DYNAMIC])]);
    };
    let axis = shape::axis(axis, input.len())?;
    Some(vec![spliced(&input, axis as i64, &[DYNAMIC]), Some(vec![input[axis]])])
}

pub fn tpu_replicated_output(node: Node) -> Option<Shapes> {
    Some(node.for_all(node.shape(0)?))
}

pub fn unpack(node: Node) -> Option<Shapes> {
    Some(node.for_all(spliced(&node.shape(0)?, node.attr("axis")?, &[])?))
}

pub fn dynamic_partition(node: Node) -> Option<Shapes> {
    Some(node.for_all([&[DYNAMIC], node.shape(0)?.get(node.shape(1)?.len()..)?].concat()))
}

pub fn split(node: Node) -> Option<Shapes> {
    let input = node.shape(1)?;
    let Some(axis) = node.int(0) else { return Some(node.for_all(vec![DYNAMIC; input.len()])) };
    let size = divide(input[shape::axis(axis, input.len())?], node.result_count() as i64)?;
    Some(node.for_all(spliced(&input, axis, &[size])?))
}

pub fn split_v(node: Node) -> Option<Shapes> {
    let input = node.shape(0)?;
    let Some(axis) = node.int(2) else { return Some(node.for_all(vec![DYNAMIC; input.len()])) };
    let sizes = node.ints(1).unwrap_or(vec![DYNAMIC; node.result_count()]);
    let taken = sizes.iter().copied().filter(|&size| size != -1).fold(0, add);
    let rest = known(input[shape::axis(axis, input.len())?], taken, i64::checked_sub);
    Some(sizes.into_iter().map(|size| spliced(&input, axis, &[if size == -1 { rest } else { size }])).collect())
}

pub fn rank_of(ty: Type) -> i64 {
    ty.rank().map_or(DYNAMIC, |rank| rank as i64)
}

pub fn broadcast_to(node: Node) -> Option<Dims> {
    let mut output = node.as_shape(1).filter(|output| node.shape(0).is_none_or(|it| it.len() <= output.len()))?;
    for (size, input) in output.iter_mut().rev().zip(node.shape(0).unwrap_or_default().into_iter().rev()) {
        *size = if input > 1 { merge(*size, input)? } else { *size };
    }
    Some(output)
}

pub fn bitcast(node: Node) -> Option<Dims> {
    let size = |ty: Type| match DataType::of(ty.element())? {
        DataType::Qint8 | DataType::Quint8 => Some(1),
        DataType::Qint16 | DataType::Quint16 => Some(2),
        DataType::Qint32 => Some(4),
        _ => Dense::element_size(ty.element()).map(|size| size as i64),
    };
    let (input, from, to) = (node.shape(0)?, size(node.ty(0)?)?, size(node.op.result_type(node.ir))?);
    match from.cmp(&to) {
        std::cmp::Ordering::Less => spliced(&input, -1, &[]),
        std::cmp::Ordering::Equal => Some(input),
        std::cmp::Ordering::Greater => inserted(input, -1, divide(from, to)?),
    }
}

/// One open size follows from the number of elements.
pub fn reshape(node: Node) -> Option<Dims> {
    let mut output = node.as_shape(1)?;
    let (open, fixed): (Vec<i64>, Vec<i64>) = output.iter().partition(|&&size| size == DYNAMIC);
    if let Some(input) = node.shape(0).filter(|_| open.len() == 1 && product(&fixed) > 0) {
        let size = divide(product(&input), product(&fixed))?;
        output.iter_mut().filter(|it| **it == DYNAMIC).for_each(|it| *it = size);
    }
    Some(output)
}

pub fn squeeze(node: Node) -> Option<Dims> {
    let (input, axes) = (node.shape(0)?, node.attr::<Vec<i64>>("squeeze_dims")?);
    if axes.is_empty() {
        return (!input.contains(&DYNAMIC)).then(|| input.into_iter().filter(|&size| size != 1).collect());
    }
    let checked = |axis| shape::axis(axis, input.len()).filter(|&axis| merge(input[axis], 1).is_some());
    let axes: Vec<usize> = axes.into_iter().map(checked).collect::<Option<_>>()?;
    Some((0..input.len()).filter(|axis| !axes.contains(axis)).map(|axis| input[axis]).collect())
}

pub fn transpose(node: Node) -> Option<Dims> {
    let Some(permutation) = node.ints(1) else {
        return unknown(merge(rank_of(node.ty(0)?), node.dims::<1>(1)?[0])?);
    };
    let input = node.with_rank(0, permutation.len())?;
    permutation.into_iter().map(|axis| Some(input[shape::axis(axis, input.len())?])).collect()
}

fn concat(node: Node, axis: usize, parts: std::ops::Range<usize>) -> Option<Dims> {
    node.has_rank(axis, 0)?;
    joined(node, node.int(axis), parts)
}

pub fn joined(node: Node, axis: Option<i64>, parts: std::ops::Range<usize>) -> Option<Dims> {
    let rank = parts.clone().find_map(|index| node.shape(index)).filter(|dims| !dims.is_empty())?.len();
    let Some(axis) = axis else { return unknown(rank as i64) };
    let (axis, mut output, mut total) = (shape::axis(axis, rank)?, vec![DYNAMIC; rank], 0);
    for index in parts {
        let mut part = node.with_rank(index, rank)?;
        total = add(total, std::mem::replace(&mut part[axis], DYNAMIC));
        output = merge_shapes(&output, &part)?;
    }
    output[axis] = total;
    Some(output)
}

/// How much operand `index`, a matrix of two columns, adds to each of `count` dimensions.
pub fn margins(node: Node, index: usize, count: usize) -> Option<Dims> {
    let Some(pairs) = node.ints(index) else { return Some(vec![DYNAMIC; count]) };
    (pairs.len() == 2 * count).then(|| pairs.chunks(2).map(|pair| add(pair[0], pair[1])).collect())
}

fn pad(node: Node, apply: fn(i64, i64) -> Option<i64>) -> Option<Dims> {
    let rank = unknown(merge(rank_of(node.ty(0)?), node.dims::<2>(1)?[0])?)?.len();
    Some(node.with_rank(0, rank)?.into_iter().zip(margins(node, 1, rank)?).map(|(a, b)| known(a, b, apply)).collect())
}

pub fn stitch(node: Node) -> Option<Dims> {
    let count = node.operand_count() / 2;
    let slice = |index| Some(node.shape(count + index)?.get(node.shape(index)?.len()..)?.to_vec());
    let slice = (0..count).filter_map(slice).map(Some).reduce(|all, next| merge_shapes(&all?, &next?))??;
    let indices: Option<Vec<_>> = (0..count).map(|index| node.ints(index)).collect();
    inserted(slice, 0, indices.map_or(DYNAMIC, |all| add(all.concat().into_iter().max().unwrap_or(-1), 1)))
}

fn blocked_input(node: Node, blocks: &[i64]) -> Option<Dims> {
    let dims = if node.operand_count() > 2 { node.shape(0) } else { node.with_rank(0, 4) };
    dims.filter(|dims| dims.len() > blocks.len())
}

fn space_to_batch(node: Node, blocks: Dims, paddings: usize) -> Option<Dims> {
    let mut dims = blocked_input(node, &blocks)?;
    dims[0] = multiply(dims[0], product(&blocks));
    for ((size, margin), block) in dims[1..].iter_mut().zip(margins(node, paddings, blocks.len())?).zip(blocks) {
        *size = divide(add(*size, margin), block)?;
    }
    Some(dims)
}

fn batch_to_space(node: Node, blocks: Dims, crops: usize) -> Option<Dims> {
    let mut dims = blocked_input(node, &blocks)?;
    dims[0] = divide(dims[0], product(&blocks))?;
    for ((size, margin), block) in dims[1..].iter_mut().zip(margins(node, crops, blocks.len())?).zip(blocks) {
        *size = known(multiply(*size, block), margin, i64::checked_sub);
    }
    Some(dims)
}
