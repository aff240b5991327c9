//! Ops that move quantized elements without computing on them.

use relit_core_dialects::arith::Constant;
use relit_hlo::stablehlo::{BroadcastInDim, DynamicReshape, DynamicSlice, Gather, Pad, Slice};
use relit_hlo::types::other_axes;
use relit_hlo_lowering::lower::gather::{are_inside, skips_clamping};
use relit_ir::tensor::permutation;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Kit};

use super::{has_scales_of, is_bias, uniform};

patterns! {
    pub static PATTERNS = [dynamic_reshape, pad, slice, dynamic_slice, broadcast, gather];
}

/// `tfl.reshape` takes any shape, in `i32`.
fn dynamic_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::Reshape>(op, ir))?;
    let (input, mut shape) = (op.operand(ir), op.output_shape(ir));
    require(shape.ty(ir).element().is_integer())?;
    if !shape.ty(ir).element().is_int(32) {
        shape = tfl::Cast::new(shape).result(shape.ty(ir).with_element(Type::i32())).value(ir);
    }
    tfl::Reshape::new(input, shape).replace(op, ir)
}

/// Interior padding is a `tfl.dilate`, and that at the edges a `tfl.padv2`.
fn pad(op: Pad, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::PadV2>(op, ir))?;
    let (mut input, filler) = (op.operand(ir), op.padding_value(ir));
    let (low, high, interior) = (op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir));
    let edges: Vec<i64> = low.iter().zip(&high).flat_map(|(&low, &high)| [low, high]).collect();
    require(edges.iter().all(|&amount| amount >= 0))?;
    if interior.iter().any(|&amount| amount != 0) {
        let is_short =
            upstream_fault!(ir, "interior-padding", "interior padding becomes a dilation that is one too few");
        let step = |&gap: &i64| gap.saturating_add(i64::from(!is_short)).min(i32::MAX.into());
        let dilations: Vec<i64> = interior.iter().map(step).collect();
        let padded = op.result_type(ir);
        let inner = |(&size, sides): (&i64, &[i64])| if size == DYNAMIC { size } else { size - sides[0] - sides[1] };
        let shape: Vec<i64> = padded.shape()?.iter().zip(edges.chunks(2)).map(inner).collect();
        let dilations = Constant::indices(ir, &dilations);
        input = tfl::Dilate::new(input, dilations, filler).result(padded.with_shape(&shape)).value(ir);
    }
    let edges = Constant::make(ir, Dense::from_i64s(Type::tensor(&[low.len() as i64, 2], Type::i32()), edges));
    tfl::PadV2::new(input, edges, filler).replace(op, ir)
}

/// A `tfl.slice`, or a `tfl.strided_slice` if it skips elements.
fn slice(op: Slice, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::Slice>(op, ir))?;
    let (starts, limits) = (op.start_indices(ir), op.limit_indices(ir));
    let strides: Vec<i64> = op.strides(ir).into_iter().map(|stride| stride.min(i32::MAX.into())).collect();
    let sizes: Vec<i64> = limits.iter().zip(&starts).map(|(limit, start)| limit - start).collect();
    let is_dense = strides.iter().all(|&stride| stride == 1);
    let takes_sizes = is_dense || upstream_fault!(ir, "strided-slice-end", "a strided slice gets its size as its end");
    let ends = if takes_sizes { sizes } else { limits };
    let [starts, ends] = [starts, ends].map(|list| Constant::indices(ir, &list));
    if is_dense {
        return tfl::Slice::new(op.operand(ir), starts, ends).replace(op, ir);
    }
    let new = tfl::StridedSlice::new(op.operand(ir), starts, ends, Constant::indices(ir, &strides)).offset(false);
    new.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(0).replace(op, ir)
}

/// A `tfl.slice` from start indices that are clamped, so that it stays inside the operand.
fn dynamic_slice(op: DynamicSlice, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::Slice>(op, ir))?;
    let (input, indices, sizes) = (op.operand(ir), op.start_indices(ir).to_vec(), op.slice_sizes(ir));
    let shape = input.ty(ir).static_shape()?;
    indices.first().filter(|index| [32, 64].map(Type::int).contains(&index.ty(ir).element()))?;
    let vector = |length: usize| Type::tensor(&[length as i64], Type::int(64));
    let mut starts = Vec::new();
    for ((&index, extent), size) in indices.iter().zip(shape).zip(&sizes) {
        let wide = Type::tensor(&[], Type::int(64));
        let index = if index.ty(ir) == wide { index } else { tfl::Cast::new(index).result(wide).value(ir) };
        let start = tfl::Bitcast::new(index).result(vector(1)).value(ir);
        let last = Constant::i64s(ir, &[extent - size]);
        starts.push(tfl::Minimum::new(start, last).result(vector(1)).value(ir));
    }
    let starts = match starts[..] {
        [only] => only,
        _ => tfl::Concatenation::new(&starts).axis(0).result(vector(sizes.len())).value(ir),
    };
    let zero = Constant::i64s(ir, &[0]);
    let starts = tfl::Maximum::new(starts, zero).result(vector(sizes.len())).value(ir);
    let sizes = Constant::i64s(ir, &sizes);
    tfl::Slice::new(input, starts, sizes).replace(op, ir)
}

/// The operand's axes are put in order, the missing ones are added, and then it is broadcast.
fn broadcast(op: BroadcastInDim, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::BroadcastTo>(op, ir))?;
    require(!is_bias(op.result(ir), ir))?;
    let (mut input, targets) = (op.operand(ir), op.broadcast_dimensions(ir));
    let (ty, output_shape) = (input.ty(ir), op.result_type(ir).static_shape()?);
    let mut shape = ty.shape()?.to_vec();
    // The types on the way keep their scales on one axis.
    require(uniform(input, ir)?.axis().is_none_or(|axis| targets.get(axis as usize) == Some(&axis)))?;
    if !targets.is_sorted() {
        let mut order: Vec<i64> = (0..targets.len() as i64).collect();
        order.sort_by_key(|&axis| targets[axis as usize]);
        shape = permutation::pick(&shape, &order);
        input = Kit::transpose(ir, input, &order);
    }
    for axis in other_axes(output_shape.len(), &[&targets]) {
        shape.insert(axis as usize, 1);
        input = tfl::ExpandDims::new(input, Constant::indices(ir, &[axis])).result(ty.with_shape(&shape)).value(ir);
    }
    tfl::BroadcastTo::new(input, Constant::indices(ir, output_shape)).replace(op, ir)
}

/// A gather that indexes the leading axes and takes the others whole is a `tfl.gather_nd`.
fn gather(op: Gather, ir: &mut Ir) -> Rewrite {
    require(has_scales_of::<tfl::GatherNd>(op, ir))?;
    let (input, indices, axes) = (op.operand(ir), op.start_indices(ir), op.dimension_numbers(ir));
    let (indexed, rank) = (axes.start_index_map.len(), op.result_type(ir).rank()? as i64);
    let batch_rank = indices.ty(ir).rank()? as i64 - 1;
    let fits = axes.start_index_map.iter().copied().eq(0..indexed as i64)
        && axes.collapsed_slice_dims == axes.start_index_map
        && axes.operand_batching_dims.is_empty()
        && axes.index_vector_dim == batch_rank
        && axes.offset_dims.iter().copied().eq(batch_rank..rank)
        && op.slice_sizes(ir).get(indexed..) == input.ty(ir).shape()?.get(indexed..);
    require(fits)?;
    let indices = match skips_clamping(ir) {
        true => indices,
        false => clamped(indices, input.ty(ir).shape()?.get(..indexed)?, ir)?,
    };
    tfl::GatherNd::new(input, indices).replace(op, ir)
}

/// Rows of indices, each moved into its axis of these sizes.
fn clamped(indices: Value, sizes: &[i64], ir: &mut Ir) -> Option<Value> {
    let ty = indices.ty(ir);
    require((ty.element().is_int(32) || ty.element().is_int(64)) && sizes.iter().all(|&size| size > 0))?;
    let last: Vec<i64> = sizes.iter().map(|size| size - 1).collect();
    if are_inside(indices, &last, ir) {
        return Some(indices);
    }
    let last = Constant::vector(ir, ty.element(), &last);
    let lowered = tfl::Minimum::new(indices, last).result(ty).value(ir);
    Some(tfl::Maximum::new(lowered, Constant::vector(ir, ty.element(), &[0])).result(ty).value(ir))
}
