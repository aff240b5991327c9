//! Slices and padding.

use super::prelude::*;
use crate::stablehlo::{DynamicPad, DynamicSlice, DynamicUpdateSlice, Pad, RealDynamicSlice, Slice};

pub fn slice(op: Slice, ir: &Ir) -> Inferred {
    let (operand, starts, limits, strides) =
        (op.operand(ir).ty(ir), op.start_indices(ir), op.limit_indices(ir), op.strides(ir));
    let (known, mut shape) = (extents(operand), Vec::new());
    demand!(
        [&starts, &limits, &strides].iter().all(|list| list.len() == known.len()),
        "the number of elements in start_indices ({}) does not match the rank of the operand ({})",
        starts.len(),
        known.len()
    );
    for (axis, extent) in known.into_iter().enumerate() {
        let (start, limit, stride) = (starts[axis], limits[axis], strides[axis]);
        demand!(start >= 0, "negative start index {start} in dimension {axis}");
        if let Some(size) = extent.limit() {
            let kind = if extent.size == DYNAMIC { "bound" } else { "size" };
            demand!(limit <= size, "limit index {limit} is larger than dimension {kind} {size} in dimension {axis}");
        }
        demand!(start <= limit, "start index {start} is larger than limit index {limit} in dimension {axis}");
        demand!(stride > 0, "stride must be positive but got {stride} in dimension {axis}");
        shape.push(((limit - start) as u64).div_ceil(stride as u64) as i64);
    }
    Ok(vec![Type::tensor(&shape, operand.element())])
}

fn same_index_type(indices: &[Value], ir: &Ir) -> Check {
    let is_uniform = indices.windows(2).all(|pair| pair[0].ty(ir).element() == pair[1].ty(ir).element());
    demand!(is_uniform, "start indices must have same element type");
    Ok(())
}

pub fn dynamic_slice(op: DynamicSlice, ir: &Ir) -> Inferred {
    let (operand, sizes, starts) = (op.operand(ir).ty(ir), op.slice_sizes(ir), op.start_indices(ir));
    let (count, rank) = (starts.len(), dims(operand).len());
    demand!(
        sizes.len() == count,
        "has mismatched number of slice sizes ({}) and number of start indices ({count})",
        sizes.len()
    );
    demand!(count == rank, "has mismatched number of start indices ({count}) and the rank of operand ({rank})");
    same_index_type(starts, ir)?;
    for (axis, (&size, &whole)) in sizes.iter().zip(dims(operand)).enumerate() {
        demand!(size >= 0, "has negative size index to dynamic slice: {size}");
        demand!(
            whole == DYNAMIC || size <= whole,
            "has slice size {size} greater than dimension size {whole} in dimension {axis} of operand"
        );
    }
    Ok(vec![Type::tensor(&sizes, operand.element())])
}

pub fn dynamic_update_slice(op: DynamicUpdateSlice, ir: &Ir) -> Inferred {
    let (operand, update, starts) = (op.operand(ir).ty(ir), dims_of(op.update(ir), ir), op.start_indices(ir));
    let rank = dims(operand).len();
    demand!(update.len() == rank, "update rank does not match operand rank: {} vs {rank}.", update.len());
    demand!(starts.len() == rank, "expects number of start_indices to match operand rank: {} vs {rank}.", starts.len());
    same_index_type(starts, ir)?;
    for (axis, (&size, &whole)) in update.iter().zip(dims(operand)).enumerate() {
        demand!(
            whole == DYNAMIC || size <= whole,
            "expects size at dimension {axis} of update to be in range [0, {whole}]. Got: {size}."
        );
    }
    Ok(vec![operand])
}

pub fn verify_real_dynamic_slice(op: RealDynamicSlice, ir: &Ir) -> Check {
    let (rank, count) = (dims_of(op.operand(ir), ir).len() as i64, dims_of(op.start_indices(ir), ir)[0]);
    demand!(rank == count, "has mismatched number of operand rank ({rank}) and start_indices size ({count})");
    Ok(())
}

pub fn padded(size: i64, low: i64, high: i64, interior: i64) -> i64 {
    let [size, low, high, interior] = [size, low, high, interior].map(i128::from);
    narrow(size + low + high + (size - 1).max(0) * interior)
}

pub fn pad(op: Pad, ir: &Ir) -> Inferred {
    let (operand, low, high, interior) =
        (op.operand(ir).ty(ir), op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir));
    let mut known = extents(operand);

    demand!(
        [&low, &high, &interior].iter().all(|list| list.len() == known.len()),
        "edge_padding_low length ({}) must match operand rank ({})",
        low.len(),
        known.len()
    );
    for (axis, extent) in known.iter_mut().enumerate() {
        demand!(interior[axis] >= 0, "Interior padding cannot be negative: {}", interior[axis]);
        let Some(limit) = extent.limit().map(|size| padded(size, low[axis], high[axis], interior[axis])) else {
            continue;
        };
        let kind = if extent.size == DYNAMIC { "bound" } else { "size" };
        demand!(limit >= 0, "Padding result in negative {kind} for dimension {axis}");
        *extent = extent.with_limit(limit);
    }
    Ok(vec![types::tensor(&known, operand.element(), operand)])
}

pub fn verify_dynamic_pad(op: DynamicPad, ir: &Ir) -> Check {
    let (from, to) = (dims_of(op.operand(ir), ir), dims(op.result_type(ir)));
    let (count, rank) = (dims_of(op.edge_padding_low(ir), ir)[0], from.len());

    demand!(count == rank as i64, "padding operands size ({count}) must match operand rank ({rank})");
    demand!(to.len() == rank, "operand rank({rank}) must match result({}).", to.len());
    let Some(interior) = op.interior_padding(ir).ints(ir) else { return Ok(()) };
    if let Some(negative) = interior.iter().find(|&&padding| padding < 0) {
        return Err(format!("interior_padding must be non-negative, but got {negative}"));
    }
    let edges = op.edge_padding_low(ir).ints(ir).zip(op.edge_padding_high(ir).ints(ir));
    let Some((low, high)) = edges.filter(|_| !from.contains(&DYNAMIC) && !to.contains(&DYNAMIC)) else { return Ok(()) };
    for axis in 0..rank {
        let (expected, actual) = (padded(from[axis], low[axis], high[axis], interior[axis]), to[axis]);
        demand!(expected == actual, "expected output dimension at index {axis} to equal {expected}, but got {actual}");
    }
    Ok(())
}
