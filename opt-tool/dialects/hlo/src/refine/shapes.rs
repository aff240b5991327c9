//! What the operands of an op say about the types of its results.

use relit_ir::interfaces::InferTypes;
use relit_rewrite::prelude::*;

use crate::rules::prelude::{Check, bracketed, demand, dims, dims_of};
use crate::rules::{convolution, products, slicing};
use crate::simplify::dynamic::known_slice_sizes;
use crate::stablehlo::*;
use crate::types;

/// The attribute of a custom call that says which operand holds the shape of each result.
pub const SHAPE_OPERANDS: &str = "indices_of_shape_operands";

/// A type for each result that has the right shape, but perhaps not the right elements.
pub(super) fn result_types(op: Op, ir: &Ir) -> Option<Vec<Type>> {
    if let Some(call) = op.cast::<CustomCall>(ir) {
        let mut shapes = shape_operands(call, ir).ok()??.into_iter().map(|at| op.operand(ir, at).ints(ir));
        return op.result_types(ir).into_iter().map(|ty| with_shapes(ty, &mut shapes)).collect();
    }
    if let Some(gather) = op.cast::<AllGather>(ir) {
        let (axis, count) = (gather.all_gather_dim(ir), group_size(op, gather.replica_groups(ir), ir)?);
        return op.operand_types(ir).into_iter().map(|ty| resized(ty, axis, |size| size.checked_mul(count))).collect();
    }
    match shape(op, ir) {
        Some(shape) => {
            require(shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
            Some(vec![Type::tensor(&shape, op.result_type(ir).element())])
        }
        None => op.interface::<InferTypes>(ir)?.0(op, ir).ok(),
    }
}

/// The shape of the one result of an op that infers none by itself.
fn shape(op: Op, ir: &Ir) -> Option<Vec<i64>> {
    let first = op.operands(ir).first()?.ty(ir);
    if let Some(op) = op.cast::<DynamicBroadcastInDim>(ir) {
        op.output_dimensions(ir).ints(ir)
    } else if let Some(op) = op.cast::<DynamicIota>(ir) {
        op.output_shape(ir).ints(ir)
    } else if let Some(op) = op.cast::<DynamicReshape>(ir) {
        op.output_shape(ir).ints(ir)
    } else if let Some(op) = op.cast::<Rng>(ir) {
        op.shape(ir).ints(ir)
    } else if let Some(op) = op.cast::<DynamicPad>(ir) {
        let [low, high, interior] =
            [op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir)].map(|it| it.ints(ir));
        let (low, high, interior) = (low?, high?, interior?);
        let padded =
            |(at, &size)| if size == DYNAMIC { size } else { slicing::padded(size, low[at], high[at], interior[at]) };
        Some(dims(first).iter().enumerate().map(|pair: (usize, &i64)| padded(pair)).collect())
    } else if let Some(op) = op.cast::<RealDynamicSlice>(ir) {
        sliced_shape(op, ir).or_else(|| known_slice_sizes(op, ir))
    } else if let Some(op) = op.cast::<Convolution>(ir) {
        convolution::shape(op, ir, op.padding(ir)).ok()
    } else if let Some(op) = op.cast::<DynamicConv>(ir) {
        convolution::shape(Convolution::wrap(*op), ir, Some(op.padding(ir).dense(ir)?)).ok()
    } else if let Some(op) = op.cast::<Dot>(ir) {
        Some([dims(first).split_last()?.1, dims_of(op.rhs(ir), ir).get(1..)?].concat())
    } else if let Some(op) = op.cast::<DotGeneral>(ir) {
        Some(products::product_shape(dims(first), dims_of(op.rhs(ir), ir), &op.dot_dimension_numbers(ir)))
    } else if let Some(scatter) = op.cast::<ReduceScatter>(ir) {
        let count = group_size(op, scatter.replica_groups(ir), ir)?;
        Some(dims(resized(first, scatter.scatter_dimension(ir), |size| size.checked_div(count))?).to_vec())
    } else {
        let keeps_width = || types::element_width(first) == types::element_width(op.result_type(ir));
        let keeps_shape = op.is::<Convert>(ir)
            || op.is::<UniformQuantize>(ir)
            || op.is::<BitcastConvert>(ir) && keeps_width()
            || op.has(ir, Flags::SAME_OPERANDS_AND_RESULT_TYPE);
        first.shape().filter(|_| keeps_shape).map(<[i64]>::to_vec)
    }
}

fn sliced_shape(op: RealDynamicSlice, ir: &Ir) -> Option<Vec<i64>> {
    let [starts, limits, strides] = [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)].map(|it| it.ints(ir));
    let size = |((start, limit), stride): ((i64, i64), i64)| {
        let (span, stride) = (u64::try_from(limit.checked_sub(start)?).ok()?, u64::try_from(stride).ok()?);
        (stride > 0).then(|| span.div_ceil(stride) as i64)
    };
    starts?.into_iter().zip(limits?).zip(strides?).map(size).collect()
}

fn resized(ty: Type, axis: i64, resize: impl Fn(i64) -> Option<i64>) -> Option<Type> {
    let mut shape = dims(ty).to_vec();
    let size = shape.get_mut(axis as usize)?;
    *size = if *size == DYNAMIC { DYNAMIC } else { resize(*size)? };
    Some(Type::tensor(&shape, ty.element()))
}

/// How many processes a collective joins. Over a channel and without global ids, that depends on the partitions.
fn group_size(op: Op, groups: Dense, ir: &Ir) -> Option<i64> {
    let collective = AllGather::wrap(op);
    require(collective.channel_handle(ir).is_none_or(|it| it.handle <= 0) || collective.use_global_device_ids(ir))?;
    groups.ty().dim(1).filter(|&size| size > 0)
}

/// `ty` with the next of `shapes` for each tensor in it.
fn with_shapes(ty: Type, shapes: &mut dyn Iterator<Item = Option<Vec<i64>>>) -> Option<Type> {
    if let Some(members) = ty.as_tuple() {
        return members.iter().map(|&member| with_shapes(member, shapes)).collect::<Option<Vec<_>>>().map(Type::tuple);
    }
    let shape = shapes.next()?.filter(|shape| ty.is_tensor() && shape.iter().all(|&size| size >= 0));
    Some(shape.map_or(ty, |shape| Type::tensor(&shape, ty.element())))
}

/// The types in `types` and in the tuples among them.
pub fn leaves(types: &[Type]) -> Vec<Type> {
    types.iter().flat_map(|&ty| ty.as_tuple().map_or(vec![ty], leaves)).collect()
}

/// The index of the operand that holds the shape of each of a custom call's results, if it has [`SHAPE_OPERANDS`].
pub fn shape_operands(op: CustomCall, ir: &Ir) -> Check<Option<Vec<usize>>> {
    let Some(indices) = op.attr(ir, SHAPE_OPERANDS).and_then(Attr::as_dense) else { return Ok(None) };
    let (results, count) = (leaves(&op.result_types(ir)), op.inputs(ir).len());
    demand!(
        indices.len() == results.len(),
        "{SHAPE_OPERANDS}: number of elements ({}) must be equal to the number of operation results ({})",
        indices.len(),
        results.len()
    );
    demand!(indices.ty().rank() == Some(1), "{SHAPE_OPERANDS}: must have rank = 1");
    demand!(indices.element_type() == Type::i64(), "{SHAPE_OPERANDS}: must have i64 element type");
    for (at, (index, ty)) in indices.i64s().zip(results).enumerate() {
        demand!(
            (0..count as i64).contains(&index),
            "{SHAPE_OPERANDS}: index #{at} ({index}) must be within bounds for operation operands (from 0 to {count})"
        );
        let Some((shape, declared)) = op.inputs(ir)[index as usize].ints(ir).zip(ty.shape()) else { continue };
        demand!(
            relit_ir::compatible_shapes(&shape, declared),
            "{SHAPE_OPERANDS}: refinement #{at} ({}) must be compatible with operation result #{at} ('{ty}')",
            bracketed(&shape)
        );
    }
    Ok(Some(indices.i64s().map(|index| index as usize).collect()))
}
