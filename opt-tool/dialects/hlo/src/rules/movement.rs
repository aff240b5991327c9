//! Broadcasting, reshaping, transposing and joining.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape::element_count;

use super::prelude::*;
use super::quantized;
use crate::attributes::bounds;
use crate::stablehlo::{
    self, Broadcast, BroadcastInDim, Concatenate, DynamicBroadcastInDim, DynamicIota, DynamicReshape, GetDimensionSize,
    Iota, Reshape, Reverse, SetDimensionSize, Transpose,
};

pub fn verify_iota(op: Iota, ir: &Ir) -> Check {
    let rank = dims(op.result_type(ir)).len();
    demand!(rank > 0, "does not support scalars.");
    demand!(is_axis(op.iota_dimension(ir), rank), "iota dimension cannot go beyond the output rank.");
    Ok(())
}

/// A shape operand that is constant fits the result.
fn fits_shape_operand(shape: Value, result: Type, ir: &Ir) -> Check {
    let Some(sizes) = shape.ints(ir) else { return Ok(()) };
    demand!(
        sizes.iter().all(|&size| size >= 0)
            && types::compatible_extents(Type::tensor(&sizes, result.element()), result),
        "output shape [{}] is incompatible with return type of operation '{result}'",
        comma_list(&sizes)
    );
    Ok(())
}

pub fn verify_dynamic_iota(op: DynamicIota, ir: &Ir) -> Check {
    let result = op.result_type(ir);
    demand!(is_axis(op.iota_dimension(ir), dims(result).len()), "iota dimension cannot go beyond the output rank.");
    fits_shape_operand(op.output_shape(ir), result, ir)
}

pub fn broadcast(op: Broadcast, ir: &Ir) -> Inferred {
    let (sizes, operand) = (op.broadcast_sizes(ir), op.operand(ir).ty(ir));
    if let Some(size) = sizes.iter().find(|&&size| size < 0) {
        return Err(format!("Broadcast with negative dimension size {size}"));
    }
    Ok(vec![Type::tensor(&[&sizes, dims(operand)].concat(), operand.element())])
}

/// Each axis of the operand has its own in the result.
fn broadcast_axes(axes: &[i64], from: &[i64], to: &[i64]) -> Check {
    let (count, rank) = (axes.len(), from.len());
    demand!(count == rank, "broadcast_dimensions size ({count}) does not match operand rank ({rank})");
    demand!(first_repeat(axes).is_none(), "broadcast_dimensions should not have duplicates");
    match axes.iter().find(|&&axis| !is_axis(axis, to.len())) {
        Some(axis) => {
            Err(format!("broadcast_dimensions contains invalid value {axis} for result with rank {}", to.len()))
        }
        None => Ok(()),
    }
}

pub fn verify_broadcast_in_dim(op: BroadcastInDim, ir: &Ir) -> Check {
    let (from, to, axes) = (op.operand(ir).ty(ir), op.result_type(ir), op.broadcast_dimensions(ir));
    broadcast_axes(&axes, dims(from), dims(to))?;
    for (at, (&size, &axis)) in dims(from).iter().zip(&axes).enumerate() {
        let new = dims(to)[axis as usize];
        demand!(
            size == DYNAMIC || size == 1 || size == new,
            "size of operand dimension {at} ({size}) is not equal to 1 or size of result dimension {axis} ({new})"
        );
    }
    quantized::broadcast(from, to, &axes)
}

fn compatible_elements(from: Type, to: Type) -> Check {
    demand!(
        types::compatible_elements(from, to) || Quantized::of(from).or(Quantized::of(to)).is_some(),
        "expects operand and result to have compatible element type. Got: '{}' and '{}'",
        from.element(),
        to.element()
    );
    Ok(())
}

pub fn verify_dynamic_broadcast(op: DynamicBroadcastInDim, ir: &Ir) -> Check {
    let (from, to, axes) = (op.operand(ir).ty(ir), op.result_type(ir), op.broadcast_dimensions(ir));
    compatible_elements(from, to)?;
    broadcast_axes(&axes, dims(from), dims(to))?;

    let sizes = op.output_dimensions(ir).ints(ir).unwrap_or_default();
    for (at, (&size, &axis)) in dims(from).iter().zip(&axes).enumerate().filter(|(_, (size, _))| **size != 1) {
        let (new, given) = (dims(to)[axis as usize], sizes.get(axis as usize).copied().unwrap_or(DYNAMIC));
        demand!(
            compatible_dims(size, new),
            "size of operand dimension {at} ({size}) is not compatible with size of result dimension {axis} ({new})"
        );
        demand!(
            compatible_dims(size, given),
            "size of operand dimension {at} ({size}) is not equal to 1 or value of shape at index {axis} ({given})"
        );
    }
    let hints =
        [op.known_expanding_dimensions(ir), op.known_nonexpanding_dimensions(ir)].map(Option::unwrap_or_default);
    demand!(
        first_repeat(hints.iter().flatten()).is_none(),
        "duplicate expansion hint for at least one operand dimension"
    );
    if let Some(hint) = hints.iter().flatten().find(|&&hint| !is_axis(hint, axes.len())) {
        return Err(format!("hint for expanding dimension {hint} does not refer to a valid operand dimension"));
    }
    fits_shape_operand(op.output_dimensions(ir), to, ir)?;
    quantized::broadcast(from, to, &axes)
}

fn same_count(from: Type, to: Type) -> Check {
    let Some((old, new)) = from.element_count().zip(to.element_count()) else { return Ok(()) };
    demand!(old == new, "number of output elements ({new}) doesn't match expected number of elements ({old})");
    Ok(())
}

pub fn verify_reshape(op: Reshape, ir: &Ir) -> Check {
    let (from, to) = (op.operand(ir).ty(ir), op.result_type(ir));
    if !from.has_static_shape() {
        return Ok(());
    }
    same_count(from, to)?;
    quantized::reshape(from, to)
}

pub fn verify_dynamic_reshape(op: DynamicReshape, ir: &Ir) -> Check {
    let (from, to, shape) = (op.operand(ir).ty(ir), op.result_type(ir), op.output_shape(ir));
    compatible_elements(from, to)?;
    same_count(from, to)?;
    demand!(
        to.rank().is_none_or(|rank| compatible_dims(dims_of(shape, ir)[0], rank as i64)),
        "result should have a rank equal to the number of elements in output_shape"
    );
    fits_shape_operand(shape, to, ir)?;
    if let Some((old, new)) = from.element_count().zip(shape.ints(ir).and_then(|it| element_count(&it))) {
        demand!(
            old as usize == new,
            "output_shape is incompatible with input type of operation: input has {old} elements, but output_shape \
             has {new}"
        );
    }
    quantized::reshape(from, to)
}

pub fn transpose(op: Transpose, ir: &Ir) -> Inferred {
    let (operand, permutation) = (op.operand(ir).ty(ir), op.permutation(ir));
    let (rank, count) = (dims(operand).len(), permutation.len());
    demand!(rank == count, "TransposeOp operand rank {rank} does not match permutation size {count}");
    demand!(
        types::is_permutation(&permutation),
        "attribute permutation must be a permutation of [{}] but got {}",
        comma_list(0..rank),
        comma_list(&permutation)
    );
    Ok(vec![types::tensor(&pick(&extents(operand), &permutation), operand.element(), operand)])
}

pub fn verify_reverse(op: Reverse, ir: &Ir) -> Check {
    let (axes, rank) = (op.dimensions(ir), dims_of(op.operand(ir), ir).len());
    demand!(first_repeat(&axes).is_none(), "dimensions should be unique. Got: {}", comma_list(&axes));
    for axis in axes {
        demand!(axis >= 0, "all dimensions should be non-negative. Got dimension: {axis}.");
        demand!(is_axis(axis, rank), "all dimensions should be between [0, {rank}). Got dimension: {axis}.");
    }
    Ok(())
}

pub fn concatenate(op: Concatenate, ir: &Ir) -> Inferred {
    let (inputs, axis) = (op.operand_types(ir), op.dimension(ir) as usize);
    let &first = inputs.first().ok_or("expected 1 or more operands, but found 0")?;
    let (mut known, mut like) = (extents(first), first);
    demand!(!known.is_empty(), "rank-0 values cannot be concatenated");
    demand!(axis < known.len(), "dimension {axis} is out-of-bounds for input rank {}", known.len());
    for (index, &input) in inputs.iter().enumerate().skip(1) {
        demand!(input.rank() == first.rank(), "operands (0) and ({index}) do not match rank");
        for (at, other) in extents(input).into_iter().enumerate() {
            demand!(
                at == axis || compatible_dims(dims(first)[at], other.size),
                "shapes of operand (0) and ({index}) are not compatible at non-concat index {at}: ({}) != ({})",
                comma_list(dims(first)),
                comma_list(dims(input))
            );
            known[at] = if at == axis { sum(known[at], other) } else { types::meet(at, known[at], other)? };
        }
        like = if like.encoding().is_some() { like } else { input };
    }
    Ok(vec![types::tensor(&known, first.element(), like)])
}

fn sum(a: Extent, b: Extent) -> Extent {
    let limit = a.limit().zip(b.limit()).map_or(DYNAMIC, |(a, b)| a.saturating_add(b));
    if a.size == DYNAMIC || b.size == DYNAMIC { Extent { size: DYNAMIC, bound: limit } } else { Extent::of(limit) }
}

fn dimension_of(operand: Type, axis: i64) -> Check<usize> {
    let rank = dims(operand).len();
    demand!(is_axis(axis, rank), "requires dimension attribute in range [0, {rank}); found ({axis})");
    Ok(axis as usize)
}

pub fn get_dimension_size(op: GetDimensionSize, ir: &Ir) -> Inferred {
    dimension_of(op.operand(ir).ty(ir), op.dimension(ir))?;
    Ok(vec![Type::tensor(&[], Type::i32())])
}

/// The old size becomes the bound, unless the new size is known to be just that.
pub fn set_dimension_size(op: SetDimensionSize, ir: &Ir) -> Inferred {
    let operand = op.operand(ir).ty(ir);
    demand!(dims_of(op.size(ir), ir).is_empty(), "size operand should be of rank-0");
    let (axis, mut known) = (dimension_of(operand, op.dimension(ir))?, extents(operand));
    let (limit, size) = (known[axis].limit(), op.size(ir).ints(ir).and_then(|it| it.first().copied()));
    known[axis] = match limit {
        Some(limit) if size == Some(limit) => Extent::of(limit),
        _ => Extent { size: DYNAMIC, bound: limit.unwrap_or(DYNAMIC) },
    };
    let def = op.def(ir).dialect.and_then(bounds::def).unwrap_or(&stablehlo::BOUNDS_ATTR);
    Ok(vec![types::bounded_tensor(&known, operand.element(), def)])
}
