//! Ops that make tensors, or rearrange their elements.

use relit_tensorflow_dialects::tf_type::DataType;

use super::*;

pub fn shape(node: Node) -> Option<Dims> {
    let last = node.operand_count().saturating_sub(1);
    match node.name() {
        "ReverseSequence" => {
            let mut dims = node.shape(0)?;
            let batch = shape::axis(node.attr("batch_dim")?, dims.len())?;
            dims[batch] = merge(dims[batch], node.dims::<1>(1)?[0])?;
            Some(dims)
        }
        "UnravelIndex" => match node.shape(0)?.as_slice() {
            [] => Some(vec![node.dims::<1>(1)?[0]]),
            indices => Some(vec![node.dims::<1>(1)?[0], product(indices)]),
        },
        "TPUReplicatedInput" => node.merged(0..node.operand_count()),
        "InvertPermutation" => node.with_rank(0, 1),
        "Shape" => Some(vec![rank_of(node.ty(0)?)]),
        "Empty" | "Fill" | "StridedSliceGrad" => node.as_shape(0),
        "BroadcastTo" => broadcast_to(node),
        "ScatterNd" => node.as_shape(2),
        "SparseToDense" => node.as_shape(1),
        "FakeParam" | "Placeholder" | "PlaceholderWithDefault" | "VariableV2" | "XlaRecvFromHost" => {
            node.shape_attr("shape")
        }
        // This old op cannot tell a scalar from an unknown shape.
        "Variable" => node.shape_attr("shape").filter(|shape| !shape.is_empty()),
        "Assign" => node.flag("validate_shape").and(node.shape(1)),
        "StackPushV2" => node.shape(1),
        "EnsureShape" => merge_known(node.shape(0), node.shape_attr("shape")),
        "BroadcastArgs" => Some(vec![known(node.dims::<1>(0)?[0], node.dims::<1>(1)?[0], |a, b| Some(a.max(b)))]),
        "Bitcast" => bitcast(node),
        "Reshape" => reshape(node),
        "ExpandDims" => inserted(node.shape(0)?, node.int(1)?, 1),
        "Squeeze" => squeeze(node),
        "Transpose" | "ConjugateTranspose" => transpose(node),
        "Pack" => inserted(node.merged(0..last + 1)?, node.attr("axis")?, last as i64 + 1),
        "Concat" => concat(node, 0, 1..last + 1),
        "ConcatV2" => concat(node, last, 0..last),
        "Tile" => {
            let multiples = node.as_shape(1).or_else(|| unknown(node.shape(0)?.len() as i64))?;
            Some(node.with_rank(0, multiples.len())?.into_iter().zip(multiples).map(|(a, b)| multiply(a, b)).collect())
        }
        "Pad" | "PadV2" | "MirrorPad" => pad(node, i64::checked_add),
        "MirrorPadGrad" => pad(node, i64::checked_sub),
        "OneHot" => inserted(node.shape(0)?, node.attr("axis")?, node.size(1)),
        "Where" => Some(vec![DYNAMIC, rank_of(node.ty(0)?)]),
        "LowerBound" | "UpperBound" => node.with_rank(1, 2),
        "DynamicStitch" | "ParallelDynamicStitch" => stitch(node),
        "SpaceToBatchND" => space_to_batch(node, node.as_shape(1)?, 2),
        "SpaceToBatch" => space_to_batch(node, vec![node.attr("block_size")?; 2], 1),
        "BatchToSpaceND" => batch_to_space(node, node.as_shape(1)?, 2),
        "BatchToSpace" => batch_to_space(node, vec![node.attr("block_size")?; 2], 1),
        _ => None,
    }
}

pub fn shapes(node: Node) -> Option<Shapes> {
    let (vector, count) = (|| Some(vec![DYNAMIC]), node.op.results(node.ir).len());
    match node.name() {
        "ShapeN" => Some(node.op.operand_types(node.ir).into_iter().map(|ty| Some(vec![rank_of(ty)])).collect()),
        "ConcatOffset" => Some((1..node.operand_count()).map(|index| node.shape(index)).collect()),
        "Unique" | "UniqueWithCounts" => Some(vec![vector(), node.shape(0), vector()]),
        "UniqueV2" => {
            let Some((input, axis)) = node.shape(0).zip(node.int(1)) else {
                return Some(vec![node.shape(0).and_then(|input| unknown(input.len() as i64)), vector()]);
            };
            let axis = shape::axis(axis, input.len())?;
            Some(vec![spliced(&input, axis as i64, &[DYNAMIC]), Some(vec![input[axis]])])
        }
        "TPUReplicatedOutput" => Some(node.for_all(node.shape(0)?)),
        "Unpack" => Some(node.for_all(spliced(&node.shape(0)?, node.attr("axis")?, &[])?)),
        "DynamicPartition" => Some(node.for_all([&[DYNAMIC], node.shape(0)?.get(node.shape(1)?.len()..)?].concat())),
        "Split" => {
            let input = node.shape(1)?;
            let Some(axis) = node.int(0) else { return Some(node.for_all(vec![DYNAMIC; input.len()])) };
            let size = divide(input[shape::axis(axis, input.len())?], count as i64)?;
            Some(node.for_all(spliced(&input, axis, &[size])?))
        }
        "SplitV" => {
            let input = node.shape(0)?;
            let Some(axis) = node.int(2) else { return Some(node.for_all(vec![DYNAMIC; input.len()])) };
            let sizes = node.ints(1).unwrap_or(vec![DYNAMIC; count]);
            let taken = sizes.iter().copied().filter(|&size| size != -1).fold(0, add);
            let rest = known(input[shape::axis(axis, input.len())?], taken, i64::checked_sub);
            Some(sizes.into_iter().map(|size| spliced(&input, axis, &[if size == -1 { rest } else { size }])).collect())
        }
        _ => None,
    }
}

pub fn rank_of(ty: Type) -> i64 {
    ty.rank().map_or(DYNAMIC, |rank| rank as i64)
}

fn broadcast_to(node: Node) -> Option<Dims> {
    let mut output = node.as_shape(1).filter(|output| node.shape(0).is_none_or(|it| it.len() <= output.len()))?;
    for (size, input) in output.iter_mut().rev().zip(node.shape(0).unwrap_or_default().into_iter().rev()) {
        *size = if input > 1 { merge(*size, input)? } else { *size };
    }
    Some(output)
}

fn bitcast(node: Node) -> Option<Dims> {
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
fn reshape(node: Node) -> Option<Dims> {
    let mut output = node.as_shape(1)?;
    let (open, fixed): (Vec<i64>, Vec<i64>) = output.iter().partition(|&&size| size == DYNAMIC);
    if let Some(input) = node.shape(0).filter(|_| open.len() == 1 && product(&fixed) > 0) {
        let size = divide(product(&input), product(&fixed))?;
        output.iter_mut().filter(|it| **it == DYNAMIC).for_each(|it| *it = size);
    }
    Some(output)
}

fn squeeze(node: Node) -> Option<Dims> {
    let (input, axes) = (node.shape(0)?, node.attr::<Vec<i64>>("squeeze_dims")?);
    if axes.is_empty() {
        return (!input.contains(&DYNAMIC)).then(|| input.into_iter().filter(|&size| size != 1).collect());
    }
    let checked = |axis| shape::axis(axis, input.len()).filter(|&axis| merge(input[axis], 1).is_some());
    let axes: Vec<usize> = axes.into_iter().map(checked).collect::<Option<_>>()?;
    Some((0..input.len()).filter(|axis| !axes.contains(axis)).map(|axis| input[axis]).collect())
}

fn transpose(node: Node) -> Option<Dims> {
    let Some(permutation) = node.ints(1) else {
        return unknown(merge(rank_of(node.ty(0)?), node.dims::<1>(1)?[0])?);
    };
    let input = node.with_rank(0, permutation.len())?;
    permutation.into_iter().map(|axis| Some(input[shape::axis(axis, input.len())?])).collect()
}

fn concat(node: Node, axis: usize, parts: std::ops::Range<usize>) -> Option<Dims> {
    node.has_rank(axis, 0)?;
    let rank = parts.clone().find_map(|index| node.shape(index)).filter(|dims| !dims.is_empty())?.len();
    let Some(axis) = node.int(axis) else { return unknown(rank as i64) };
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

fn stitch(node: Node) -> Option<Dims> {
    let count = node.operand_count() / 2;
    let slice = |index| Some(node.shape(count + index)?.get(node.shape(index)?.len()..)?.to_vec());
    let slice = (0..count).filter_map(slice).map(Some).reduce(|all, next| merge_shapes(&all?, &next?))??;
    let indices: Option<Vec<_>> = (0..count).map(|index| node.ints(index)).collect();
    inserted(slice, 0, indices.map_or(DYNAMIC, |all| add(all.concat().into_iter().max().unwrap_or(-1), 1)))
}

fn blocked_input(node: Node, blocks: &[i64]) -> Option<Dims> {
    let dims = if node.name().ends_with("ND") { node.shape(0) } else { node.with_rank(0, 4) };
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
