//! Broadcasts, reshapes and transposes.

use super::*;
use crate::DotDimensions;
use crate::mhlo::{
    Bitcast, Broadcast, BroadcastInDim, Convolution, DIALECT, DotGeneral, GetDimensionSize, Iota, Reshape, Reverse,
    SetDimensionSize, Transpose,
};
use crate::rules::prelude::{dims, dims_of, pick};

/// An iota along an axis of size 1 is zero.
pub fn single_step_iota(op: Iota, _: Constants, ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    only_if(ty.dim(op.iota_dimension(ir) as usize)? == 1)?;
    Dense::from_tensor(Tensor::splat(dims(ty), &ty.element().as_element()?.of_i64(0))?, ty).map(Folded::from)
}

pub fn broadcast_along(operand: Value, axes: &[i64]) -> NewOp<BroadcastInDim> {
    BroadcastInDim::build().operand(operand).attr("broadcast_dimensions", list(axes))
}

fn transposition(operand: Value, permutation: &[i64]) -> NewOp<Transpose> {
    Transpose::build().operand(operand).attr("permutation", list(permutation))
}

fn inverse(permutation: &[i64]) -> Vec<i64> {
    let mut axes: Vec<i64> = (0..permutation.len() as i64).collect();
    axes.sort_by_key(|&axis| permutation[axis as usize]);
    axes
}

/// An iota of several dimensions is a broadcast of one with a single dimension.
pub fn iota_as_broadcast(op: Iota, ir: &mut Ir) -> Rewrite {
    let (ty, axis) = (op.result_type(ir), op.iota_dimension(ir));
    only_if(dims(ty).len() > 1)?;
    let line = Type::tensor(&pick(dims(ty), &[axis]), ty.element());
    let line = Iota::build().attr("iota_dimension", Attr::i64(0)).result(line).value(ir);
    broadcast_along(line, &[axis]).replace(op, ir)
}

pub fn broadcast(op: Broadcast, constants: Constants, ir: &mut Ir) -> Fold {
    if op.broadcast_sizes(ir).is_empty() {
        return forwarded(*op, ir, op.operand(ir));
    }
    reshaped(*op, ir, splat_of(constants[0])?)
}

pub fn broadcast_in_dim(op: BroadcastInDim, constants: Constants, ir: &mut Ir) -> Fold {
    if op.operand(ir).ty(ir) == op.result_type(ir) {
        return is_identity(&op.broadcast_dimensions(ir)).then(|| op.operand(ir).into());
    }
    reshaped(*op, ir, splat_of(constants[0])?)
}

/// A broadcast that repeats nothing is a reshape or a transpose, and one of another broadcast is a single one.
pub fn simpler_broadcast(op: BroadcastInDim, ir: &mut Ir) -> Rewrite {
    let (operand, axes) = (op.operand(ir), op.broadcast_dimensions(ir));
    let (from, to) = (operand.ty(ir), op.result_type(ir));
    if from.element_count().is_some() && from.element_count() == to.element_count() {
        if axes.is_sorted() {
            return Reshape::build().operand(operand).replace(op, ir);
        }
        if from.rank() == to.rank() && pick(dims(to), &axes) == dims(from) {
            return transposition(operand, &inverse(&axes)).replace(op, ir);
        }
    }
    let inner = ir.producer::<BroadcastInDim>(operand)?;
    broadcast_along(inner.operand(ir), &pick(&axes, &inner.broadcast_dimensions(ir))).replace(op, ir)
}

/// Folds a reshape to the same type or of a constant, and skips one that comes just before.
pub fn reshape(op: Reshape, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(same) = forwarded(*op, ir, op.operand(ir)) {
        return Some(same);
    }
    if let Some(inner) = ir.producer::<Reshape>(op.operand(ir)).filter(|inner| **inner != *op) {
        ir.set_operand(op, 0, inner.operand(ir));
        return Some(Folded::InPlace);
    }
    reshaped(*op, ir, constants[0]?.as_dense()?)
}

/// A reshape of a broadcast back to the type that was broadcast is that value, if no axes were reordered.
pub fn undone_broadcast(op: Reshape, ir: &mut Ir) -> Rewrite {
    let inner = op.operand(ir).defining_op(ir)?;
    only_if(inner.is::<Broadcast>(ir) || inner.cast::<BroadcastInDim>(ir)?.broadcast_dimensions(ir).is_sorted())?;
    replace_if_same_type(*op, inner.operand(ir, 0), ir)
}

pub fn transpose(op: Transpose, constants: Constants, ir: &mut Ir) -> Fold {
    match splat_of(constants[0]) {
        Some(splat) => reshaped(*op, ir, splat),
        None => only_if(is_identity(&op.permutation(ir))).and_then(|()| forwarded(*op, ir, op.operand(ir))),
    }
}

/// Two transposes are one.
pub fn double_transpose(op: Transpose, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Transpose>(op.operand(ir))?;
    transposition(inner.operand(ir), &pick(&inner.permutation(ir), &op.permutation(ir))).replace(op, ir)
}

/// A transposed broadcast is a broadcast to other axes.
pub fn transposed_broadcast(op: Transpose, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<BroadcastInDim>(op.operand(ir))?;
    only_if(crate::types::has_one_bound_at_most(op.result_type(ir)))?;
    let axes = pick(&inverse(&op.permutation(ir)), &inner.broadcast_dimensions(ir));
    broadcast_along(inner.operand(ir), &axes).replace(op, ir)
}

/// A transpose that moves only axes of size 1 is a reshape.
pub fn transpose_as_reshape(op: Transpose, ir: &mut Ir) -> Rewrite {
    let shape = op.operand(ir).ty(ir).static_shape().filter(|_| op.result_type(ir).has_static_shape())?;
    only_if(op.permutation(ir).into_iter().filter(|&axis| shape[axis as usize] != 1).is_sorted())?;
    Reshape::build().operand(op.operand(ir)).replace(op, ir)
}

/// Reversing a splat, or axes of size 1, changes nothing.
pub fn reverse(op: Reverse, constants: Constants, ir: &mut Ir) -> Fold {
    let axes = op.dimensions(ir);
    if splat_of(constants[0]).is_some() || pick(dims_of(op.operand(ir), ir), &axes).iter().all(|&size| size == 1) {
        return forwarded(*op, ir, op.operand(ir));
    }
    let operand = tensor_of(constants[0]).filter(|tensor| !tensor.element().is_complex())?;
    computed(*op, ir, || operand.reverse(&axes.iter().map(|&axis| axis as usize).collect::<Vec<_>>()))
}

/// A bitcast between equal types and layouts does nothing.
pub fn bitcast(op: Bitcast, _: Constants, ir: &mut Ir) -> Fold {
    only_if(op.attr(ir, "source_layout") == op.attr(ir, "result_layout"))?;
    forwarded(*op, ir, op.operand(ir))
}

pub fn get_dimension_size(op: GetDimensionSize, _: Constants, ir: &mut Ir) -> Fold {
    let size = i32::try_from(dims_of(op.operand(ir), ir)[op.dimension(ir) as usize]).ok()?;
    Some(Dense::from_i64s(constant_type(*op, ir)?, [size.into()]).into())
}

/// Setting the size that an axis has changes nothing.
pub fn set_dimension_size(op: SetDimensionSize, constants: Constants, ir: &mut Ir) -> Fold {
    only_if(splat_of(constants[1])?.i64(0) == op.result_type(ir).dim(op.dimension(ir) as usize)?)?;
    forwarded(*op, ir, op.operand(ir))
}

/// A convolution without spatial axes is a matrix product: one for each group of features.
pub fn convolution_as_dot(op: Convolution, ir: &mut Ir) -> Rewrite {
    let (axes, groups) = (op.dimension_numbers(ir), op.feature_group_count(ir));
    let (mut lhs, mut rhs, result) = (op.lhs(ir), op.rhs(ir), op.result_type(ir));
    only_if(
        axes.input_spatial_dimensions.is_empty() && op.batch_group_count(ir) == 1 && axes.output_batch_dimension == 0,
    )?;
    let (features, inputs) = (axes.input_feature_dimension, axes.kernel_input_feature_dimension);
    let product = |operands: [Value; 2], axes: DotDimensions, ir: &Ir| {
        DotGeneral::build()
            .operands(operands)
            .attr("dot_dimension_numbers", axes.attr(&DIALECT))
            .optional_attr("precision_config", op.attr(ir, "precision_config"))
    };
    let mut paired = DotDimensions {
        lhs_contracting_dimensions: vec![features],
        rhs_contracting_dimensions: vec![inputs],
        ..DotDimensions::default()
    };
    if groups == 1 {
        return product([lhs, rhs], paired, ir).replace(op, ir);
    }

    let (&[batch, outputs], outputs_at) = (result.static_shape()?, axes.kernel_output_feature_dimension) else {
        return None;
    };
    only_if(lhs.ty(ir).has_static_shape() && rhs.ty(ir).has_static_shape())?;
    for (operand, axis) in [(&mut lhs, features), (&mut rhs, outputs_at)] {
        let mut shape = dims_of(*operand, ir).to_vec();
        shape[axis as usize] /= groups;
        shape.insert(axis as usize, groups);
        *operand = Reshape::build().operand(*operand).result(operand.ty(ir).with_shape(&shape)).value(ir);
    }
    (paired.lhs_batching_dimensions, paired.rhs_batching_dimensions) = (vec![features], vec![outputs_at]);
    paired.lhs_contracting_dimensions[0] += 1;
    paired.rhs_contracting_dimensions[0] += i64::from(inputs > outputs_at);
    let grouped =
        product([lhs, rhs], paired, ir).result(result.with_shape(&[groups, batch, outputs / groups])).value(ir);
    let ordered = transposition(grouped, &[1, 0, 2]).value(ir);
    Reshape::build().operand(ordered).replace(op, ir)
}
