//! Quantization parameters.

use relit_ir::compatible_dims;

use super::*;
use crate::tf::{FakeQuant, FakeQuantWithMinMaxArgs, FakeQuantWithMinMaxVarsPerChannel};

pub fn bits(op: FakeQuant, ir: &Ir) -> Verdict {
    ensure!(op, ir, (2..=16).contains(&op.num_bits(ir)), "requires num_bits to be between 2 and 16, inclusive");
    Ok(())
}

pub fn range(op: FakeQuantWithMinMaxArgs, ir: &Ir) -> Verdict {
    let (min, max) = (op.min(ir), op.max(ir));
    ensure!(op, ir, min.partial_cmp(&max).is_none_or(|order| order.is_lt()), "range is invalid: [{min:.6},{max:.6}]");
    Ok(())
}

pub fn channels(op: FakeQuantWithMinMaxVarsPerChannel, ir: &Ir) -> Verdict {
    let last = |value| shape_of(value, ir).and_then(|shape| shape.last().copied()).unwrap_or(DYNAMIC);
    let agree = [op.min(ir), op.max(ir)].into_iter().all(|bound| compatible_dims(last(bound), last(op.inputs(ir))));
    ensure!(op, ir, agree, "requires min and max to have same size as last dimension of inputs");
    Ok(())
}

/// There is one scale and zero point, or a list of each if the attribute `axis` names an axis.
pub fn parameters(op: Op, ir: &Ir, scales: Slot, zero_points: Slot, axis: &str) -> Verdict {
    let (scales, zero_points) = (op.values(ir, scales)[0], op.values(ir, zero_points)[0]);
    let (rank, not) = if op.read(ir, axis) == Some(-1i64) { (0, "") } else { (1, "not ") };
    for (name, value) in [("scales", scales), ("zero_points", zero_points)] {
        ensure!(
            op,
            ir,
            may_have_rank(value, ir, rank..=rank),
            "quantization_axis is {not}-1, {name} must have {rank} rank."
        );
    }
    let agree = scales.ty(ir).dim(0).zip(zero_points.ty(ir).dim(0)).is_none_or(|(scales, points)| scales == points);
    ensure!(op, ir, agree, "scales and zero points must have same number of elements.");
    Ok(())
}
