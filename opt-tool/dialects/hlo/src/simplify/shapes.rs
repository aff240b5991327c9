//! Broadcasts, reshapes and transposes.

use super::*;
use crate::DotDimensions;
use crate::stablehlo::{
    Broadcast, BroadcastInDim, Convolution, DotGeneral, GetDimensionSize, Iota, Reshape, Reverse, SetDimensionSize,
    Transpose,
};

/// An iota along an axis of size 1 is zero.
pub fn single_step_iota(op: Iota, _: Constants, ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    require(ty.dim(op.iota_dimension(ir) as usize)? == 1)?;
    Dense::from_tensor(Tensor::splat(dims(ty), &ty.element().as_element()?.of_i64(0))?, ty).map(Folded::from)
}

pub fn broadcast_along(operand: Value, axes: &[i64]) -> New<BroadcastInDim> {
    BroadcastInDim::new(operand).broadcast_dimensions(axes)
}

pub fn broadcast(op: Broadcast, constants: Constants, ir: &mut Ir) -> Fold {
    if op.broadcast_sizes(ir).is_empty() {
        return forwarded(op, ir, op.operand(ir));
    }
    reshaped(op, ir, splat_of(constants[0])?)
}

pub fn broadcast_in_dim(op: BroadcastInDim, constants: Constants, ir: &mut Ir) -> Fold {
    if op.operand(ir).ty(ir) == op.result_type(ir) {
        return is_identity(&op.broadcast_dimensions(ir)).then(|| op.operand(ir).into());
    }
    reshaped(op, ir, splat_of(constants[0])?)
}

/// A broadcast that repeats nothing is a reshape or a transpose, and one of another broadcast is a single one.
pub fn simpler_broadcast(op: BroadcastInDim, ir: &mut Ir) -> Rewrite {
    let (operand, axes) = (op.operand(ir), op.broadcast_dimensions(ir));
    let (from, to) = (operand.ty(ir), op.result_type(ir));
    if from.element_count().is_some() && from.element_count() == to.element_count() {
        if axes.is_sorted() {
            return Reshape::new(operand).beside(op, ir).replace(op, ir);
        }
        if from.rank() == to.rank() && pick(dims(to), &axes) == dims(from) {
            return Transpose::new(operand).permutation(&inverse(&axes)).beside(op, ir).replace(op, ir);
        }
    }
    let inner = producer::<BroadcastInDim>(operand, ir)?;
    broadcast_along(inner.operand(ir), &pick(&axes, &inner.broadcast_dimensions(ir))).beside(op, ir).replace(op, ir)
}

/// Folds a reshape to the same type or of a constant, and skips one that comes just before.
pub fn reshape(op: Reshape, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(same) = forwarded(op, ir, op.operand(ir)) {
        return Some(same);
    }
    if let Some(inner) = producer::<Reshape>(op.operand(ir), ir).filter(|inner| **inner != *op) {
        op.set_operand(ir, inner.operand(ir));
        return Some(Folded::InPlace);
    }
    reshaped(op, ir, constants[0]?.as_dense()?)
}

/// A reshape of a broadcast back to the type that was broadcast is that value, if no axes were reordered.
pub fn undone_broadcast(op: Reshape, ir: &mut Ir) -> Rewrite {
    let in_order = producer::<BroadcastInDim>(op.operand(ir), ir).filter(|it| it.broadcast_dimensions(ir).is_sorted());
    let source =
        in_order.map(|it| it.operand(ir)).or_else(|| Some(producer::<Broadcast>(op.operand(ir), ir)?.operand(ir)));
    replace_if_same_type(op, source?, ir)
}

pub fn transpose(op: Transpose, constants: Constants, ir: &mut Ir) -> Fold {
    match splat_of(constants[0]) {
        Some(splat) => reshaped(op, ir, splat),
        None => require(is_identity(&op.permutation(ir))).and_then(|()| forwarded(op, ir, op.operand(ir))),
    }
}

/// Reversing a splat, or axes of size 1, changes nothing.
pub fn reverse(op: Reverse, constants: Constants, ir: &mut Ir) -> Fold {
    let axes = op.dimensions(ir);
    if splat_of(constants[0]).is_some() || pick(dims_of(op.operand(ir), ir), &axes).iter().all(|&size| size == 1) {
        return forwarded(op, ir, op.operand(ir));
    }
    let operand = tensor_of(constants[0]).filter(|tensor| !tensor.element().is_complex())?;
    computed(op, ir, || operand.reverse(&axes.iter().map(|&axis| axis as usize).collect::<Vec<_>>()))
}

/// A bitcast between equal types and layouts does nothing.
pub fn bitcast(op: mhlo::Bitcast, _: Constants, ir: &mut Ir) -> Fold {
    require(op.attr(ir, "source_layout") == op.attr(ir, "result_layout"))?;
    forwarded(op, ir, op.operand(ir))
}

pub fn get_dimension_size(op: GetDimensionSize, _: Constants, ir: &mut Ir) -> Fold {
    let size = i32::try_from(dims_of(op.operand(ir), ir)[op.dimension(ir) as usize]).ok()?;
    Some(Dense::from_i64s(constant_type(op, ir)?, [size.into()]).into())
}

/// Setting the size that an axis has changes nothing.
pub fn set_dimension_size(op: SetDimensionSize, constants: Constants, ir: &mut Ir) -> Fold {
    require(splat_of(constants[1])?.i64(0) == op.result_type(ir).dim(op.dimension(ir) as usize)?)?;
    forwarded(op, ir, op.operand(ir))
}

/// A convolution without spatial axes is a matrix product: one for each group of features.
pub fn convolution_as_dot(op: Convolution, ir: &mut Ir) -> Rewrite {
    let (axes, groups) = (op.dimension_numbers(ir), op.feature_group_count(ir));
    let (mut lhs, mut rhs, result) = (op.lhs(ir), op.rhs(ir), op.result_type(ir));
    require(
        axes.input_spatial_dimensions.is_empty() && op.batch_group_count(ir) == 1 && axes.output_batch_dimension == 0,
    )?;
    let (features, inputs) = (axes.input_feature_dimension, axes.kernel_input_feature_dimension);

    let mut paired = DotDimensions {
        lhs_contracting_dimensions: vec![features],
        rhs_contracting_dimensions: vec![inputs],
        ..DotDimensions::default()
    };
    if groups == 1 {
        return DotGeneral::new(lhs, rhs).dot_dimension_numbers(&paired).inherit(op, ir).beside(op, ir).replace(op, ir);
    }

    let (&[batch, outputs], outputs_at) = (result.static_shape()?, axes.kernel_output_feature_dimension) else {
        return None;
    };
    require(lhs.ty(ir).has_static_shape() && rhs.ty(ir).has_static_shape())?;
    for (operand, axis) in [(&mut lhs, features), (&mut rhs, outputs_at)] {
        let mut shape = dims_of(*operand, ir).to_vec();
        shape[axis as usize] /= groups;
        shape.insert(axis as usize, groups);
        *operand = Reshape::new(*operand).result(operand.ty(ir).with_shape(&shape)).beside(op, ir).value(ir);
    }
    (paired.lhs_batching_dimensions, paired.rhs_batching_dimensions) = (vec![features], vec![outputs_at]);
    paired.lhs_contracting_dimensions[0] += 1;
    paired.rhs_contracting_dimensions[0] += i64::from(inputs > outputs_at);
    let product = DotGeneral::new(lhs, rhs).dot_dimension_numbers(&paired).inherit(op, ir);
    let grouped = product.result(result.with_shape(&[groups, batch, outputs / groups])).beside(op, ir).value(ir);
    let ordered = Transpose::new(grouped).permutation(&[1, 0, 2]).beside(op, ir).value(ir);
    Reshape::new(ordered).beside(op, ir).replace(op, ir)
}
