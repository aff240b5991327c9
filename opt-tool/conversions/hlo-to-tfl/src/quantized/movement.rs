//! Ops that move quantized elements without computing on them.

use relit_hlo::stablehlo::{
    BroadcastInDim, Concatenate, DynamicReshape, DynamicSlice, Gather, Pad, Reshape, Select, Slice, Transpose,
};
use relit_hlo::types::other_axes;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::{ACTIVATION, has_scales_of, i32_vector, int_constant, is_bias, uniform};

pub fn add_to(patterns: Patterns) -> Patterns {
    patterns
        .with(if_quantized(transpose, tfl::Transpose::DEF))
        .with(if_quantized(reshape, tfl::Reshape::DEF))
        .with(if_quantized(dynamic_reshape, tfl::Reshape::DEF))
        .with(if_quantized(select, tfl::SelectV2::DEF))
        .with(if_quantized(concatenate, tfl::Concatenation::DEF))
        .with(if_quantized(pad, tfl::PadV2::DEF))
        .with(if_quantized(slice, tfl::Slice::DEF))
        .with(if_quantized(dynamic_slice, tfl::Slice::DEF))
        .with(if_quantized(broadcast, tfl::BroadcastTo::DEF))
        .with(if_quantized(gather, tfl::GatherNd::DEF))
}

/// Applies `pattern` to the quantized ops whose scales the op that it makes, `target`, can have.
fn if_quantized<V: View>(
    pattern: impl Fn(V, &mut Ir) -> Rewrite,
    target: &'static OpDef,
) -> impl Fn(V, &mut Ir) -> Rewrite {
    move |op, ir| has_scales_of(op.op(), target, ir).then(|| pattern(op, ir))?
}

/// The permutation becomes an operand.
fn transpose(op: Transpose, ir: &mut Ir) -> Rewrite {
    let permutation = i32_vector(&op.permutation(ir), ir);
    tfl::Transpose::build().operands([op.op().operand(ir, 0), permutation]).replace(op, ir)
}

/// The shape becomes an operand.
fn reshape(op: Reshape, ir: &mut Ir) -> Rewrite {
    let shape = i32_vector(op.op().result_type(ir).static_shape()?, ir);
    tfl::Reshape::build().operands([op.op().operand(ir, 0), shape]).replace(op, ir)
}

/// `tfl.reshape` takes any shape, in `i32`.
fn dynamic_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let (input, mut shape) = (op.op().operand(ir, 0), op.op().operand(ir, 1));
    require(shape.ty(ir).element().is_integer())?;
    if !shape.ty(ir).element().is_int(32) {
        shape = tfl::Cast::build().operand(shape).result(shape.ty(ir).with_element(Type::i32())).value(ir);
    }
    tfl::Reshape::build().operands([input, shape]).replace(op, ir)
}

/// `tfl.select_v2` also takes a scalar condition.
fn select(op: Select, ir: &mut Ir) -> Rewrite {
    tfl::SelectV2::build().operands(op.op().operands(ir)).replace(op, ir)
}

fn concatenation(parts: &[Value], axis: i64) -> NewOp<tfl::Concatenation> {
    tfl::Concatenation::build().operands(parts).attr("axis", Attr::i32(axis)).attr(ACTIVATION, "NONE")
}

/// Only the names differ.
fn concatenate(op: Concatenate, ir: &mut Ir) -> Rewrite {
    concatenation(op.op().operands(ir), op.dimension(ir)).replace(op, ir)
}

/// Interior padding is a `tfl.dilate`, and that at the edges a `tfl.padv2`.
fn pad(op: Pad, ir: &mut Ir) -> Rewrite {
    let (mut input, filler) = (op.op().operand(ir, 0), op.op().operand(ir, 1));
    let (low, high, interior) = (op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir));
    let edges: Vec<i64> = low.iter().zip(&high).flat_map(|(&low, &high)| [low, high]).collect();
    require(edges.iter().all(|&amount| amount >= 0))?;
    if interior.iter().any(|&amount| amount != 0) {
        let is_short =
            upstream_fault!(ir, "interior-padding", "interior padding becomes a dilation that is one too few");
        let step = |&gap: &i64| gap.saturating_add(i64::from(!is_short)).min(i32::MAX.into());
        let dilations: Vec<i64> = interior.iter().map(step).collect();
        let padded = op.op().result_type(ir);
        let inner = |(&size, sides): (&i64, &[i64])| if size == DYNAMIC { size } else { size - sides[0] - sides[1] };
        let shape: Vec<i64> = padded.shape()?.iter().zip(edges.chunks(2)).map(inner).collect();
        let operands = [input, i32_vector(&dilations, ir), filler];
        input = tfl::Dilate::build().operands(operands).result(padded.with_shape(&shape)).value(ir);
    }
    let edges = int_constant(32, &[low.len() as i64, 2], &edges, ir);
    tfl::PadV2::build().operands([input, edges, filler]).replace(op, ir)
}

/// A `tfl.slice`, or a `tfl.strided_slice` if it skips elements.
fn slice(op: Slice, ir: &mut Ir) -> Rewrite {
    let (starts, limits) = (op.start_indices(ir), op.limit_indices(ir));
    let strides: Vec<i64> = op.strides(ir).into_iter().map(|stride| stride.min(i32::MAX.into())).collect();
    let sizes: Vec<i64> = limits.iter().zip(&starts).map(|(limit, start)| limit - start).collect();
    let is_dense = strides.iter().all(|&stride| stride == 1);
    let takes_sizes = is_dense || upstream_fault!(ir, "strided-slice-end", "a strided slice gets its size as its end");
    let ends = if takes_sizes { sizes } else { limits };
    let operands = [op.op().operand(ir, 0), i32_vector(&starts, ir), i32_vector(&ends, ir)];
    if is_dense {
        return tfl::Slice::build().operands(operands).replace(op, ir);
    }
    let new = tfl::StridedSlice::build().operands(operands).operand(i32_vector(&strides, ir)).attr("offset", false);
    let masks = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"];
    masks.into_iter().fold(new, |new, mask| new.attr(mask, Attr::i32(0))).replace(op, ir)
}

/// A `tfl.slice` from start indices that are clamped, so that it stays inside the operand.
fn dynamic_slice(op: DynamicSlice, ir: &mut Ir) -> Rewrite {
    let (operands, sizes) = (op.op().operands(ir).to_vec(), op.slice_sizes(ir));
    let (&input, indices) = operands.split_first()?;
    let shape = input.ty(ir).static_shape()?;
    indices.first().filter(|index| [32, 64].map(Type::int).contains(&index.ty(ir).element()))?;
    let vector = |length: usize| Type::tensor(&[length as i64], Type::int(64));
    let mut starts = Vec::new();
    for ((&index, extent), size) in indices.iter().zip(shape).zip(&sizes) {
        let wide = Type::tensor(&[], Type::int(64));
        let index = if index.ty(ir) == wide { index } else { tfl::Cast::build().operand(index).result(wide).value(ir) };
        let start = tfl::Bitcast::build().operand(index).result(vector(1)).value(ir);
        let last = int_constant(64, &[1], &[extent - size], ir);
        starts.push(tfl::Minimum::build().operands([start, last]).result(vector(1)).value(ir));
    }
    let starts = match starts[..] {
        [only] => only,
        _ => concatenation(&starts, 0).result(vector(sizes.len())).value(ir),
    };
    let zero = int_constant(64, &[1], &[0], ir);
    let starts = tfl::Maximum::build().operands([starts, zero]).result(vector(sizes.len())).value(ir);
    let sizes = int_constant(64, &[sizes.len() as i64], &sizes, ir);
    tfl::Slice::build().operands([input, starts, sizes]).replace(op, ir)
}

/// The operand's axes are put in order, the missing ones are added, and then it is broadcast.
fn broadcast(op: BroadcastInDim, ir: &mut Ir) -> Rewrite {
    require(!is_bias(op.op().result(ir), ir))?;
    let (mut input, targets) = (op.op().operand(ir, 0), op.broadcast_dimensions(ir));
    let (ty, output_shape) = (input.ty(ir), op.op().result_type(ir).static_shape()?);
    let mut shape = ty.shape()?.to_vec();
    // The types on the way keep their scales on one axis.
    require(uniform(input, ir)?.axis().is_none_or(|axis| targets.get(axis as usize) == Some(&axis)))?;
    if !targets.is_sorted() {
        let mut order: Vec<i64> = (0..targets.len() as i64).collect();
        order.sort_by_key(|&axis| targets[axis as usize]);
        shape = order.iter().map(|&axis| shape[axis as usize]).collect();
        input =
            tfl::Transpose::build().operands([input, i32_vector(&order, ir)]).result(ty.with_shape(&shape)).value(ir);
    }
    for axis in other_axes(output_shape.len(), &[&targets]) {
        shape.insert(axis as usize, 1);
        let operands = [input, i32_vector(&[axis], ir)];
        input = tfl::ExpandDims::build().operands(operands).result(ty.with_shape(&shape)).value(ir);
    }
    tfl::BroadcastTo::build().operands([input, i32_vector(output_shape, ir)]).replace(op, ir)
}

/// A gather that indexes the leading axes and takes the others whole is a `tfl.gather_nd`.
fn gather(op: Gather, ir: &mut Ir) -> Rewrite {
    let (input, indices, axes) = (op.op().operand(ir, 0), op.op().operand(ir, 1), op.dimension_numbers(ir));
    let (indexed, rank) = (axes.start_index_map.len(), op.op().result_type(ir).rank()? as i64);
    let batch_rank = indices.ty(ir).rank()? as i64 - 1;
    let fits = axes.start_index_map.iter().copied().eq(0..indexed as i64)
        && axes.collapsed_slice_dims == axes.start_index_map
        && axes.operand_batching_dims.is_empty()
        && axes.index_vector_dim == batch_rank
        && axes.offset_dims.iter().copied().eq(batch_rank..rank)
        && op.slice_sizes(ir).get(indexed..) == input.ty(ir).shape()?.get(indexed..);
    require(fits)?;
    let indices = match upstream_fault!(ir, "unclamped-gather", "an index out of range fails instead of being clamped")
    {
        true => indices,
        false => clamped(indices, input.ty(ir).shape()?.get(..indexed)?, ir)?,
    };
    tfl::GatherNd::build().operands([input, indices]).replace(op, ir)
}

/// Rows of indices, each moved into its axis of these sizes.
fn clamped(indices: Value, sizes: &[i64], ir: &mut Ir) -> Option<Value> {
    let ty = indices.ty(ir);
    let width = [32, 64].into_iter().find(|&width| ty.element().is_int(width))?;
    require(sizes.iter().all(|&size| size > 0))?;
    let is_inside = |(index, size): (i64, &i64)| (0..*size).contains(&index);
    if indices.dense(ir).is_some_and(|values| values.i64s().zip(sizes.iter().cycle()).all(is_inside)) {
        return Some(indices);
    }
    let last: Vec<i64> = sizes.iter().map(|size| size - 1).collect();
    let last = int_constant(width, &[sizes.len() as i64], &last, ir);
    let lowered = tfl::Minimum::build().operands([indices, last]).result(ty).value(ir);
    Some(tfl::Maximum::build().operands([lowered, int_constant(width, &[1], &[0], ir)]).result(ty).value(ir))
}
