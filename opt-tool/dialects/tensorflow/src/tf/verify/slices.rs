//! Ops that read or write parts of a tensor.

use super::*;
use crate::tf::{GatherV2, Slice, StridedSliceGrad, TensorScatterUpdate};

pub fn slice(op: Slice, ir: &Ir) -> Verdict {
    let (input, output) = (op.input(ir).ty(ir), op.result_type(ir));
    ensure!(op, ir, may_have_rank(op.begin(ir), ir, 1..=1), "requires begin operand to be 1D tensor");
    ensure!(op, ir, may_have_rank(op.size(ir), ir, 1..=1), "requires size operand to be 1D tensor");
    let (Some(count), Some(sizes)) = (op.begin(ir).ty(ir).dim(0), op.size(ir).ty(ir).dim(0)) else { return Ok(()) };
    ensure!(op, ir, count == sizes, "requires begin and size operands to have the same number of elements");
    let is_complete = input.rank().is_none_or(|rank| rank as i64 == count);
    ensure!(op, ir, is_complete, "requires number of elements in begin and size to be equal to input rank");
    if let (Some(from), Some(to)) = (input.rank(), output.rank()) {
        ensure!(
            op,
            ir,
            from == to,
            "requires output to have the same rank as input, but got input rank {from} and output rank {to}"
        );
    }

    let sizes = op.size(ir).ints(ir).unwrap_or_default();
    let Some(starts) = op.begin(ir).ints(ir) else {
        let fit = sizes.iter().enumerate().all(|(axis, &size)| input.dim(axis).is_none_or(|extent| size <= extent));
        ensure!(op, ir, fit, "requires size[i] <= Di, even if begin[i] is unknown at compile time");
        return Ok(());
    };
    for (axis, start) in starts.into_iter().enumerate() {
        let extent = input.dim(axis);
        let size =
            sizes.get(axis).map(|&size| extent.filter(|_| size == -1).map_or(size, |all| all.saturating_sub(start)));
        if let (Some(size), Some(actual)) = (size, output.dim(axis)) {
            let agree = size == actual;
            ensure!(
                op,
                ir,
                agree,
                "requires output size to have the same size of slice, got slice size {size} and output size {actual}"
            );
        }
        let is_inside = start >= 0 && extent.is_none_or(|extent| start.saturating_add(size.unwrap_or(0)) <= extent);
        ensure!(op, ir, is_inside, "requires 0 <= begin[i] <= begin[i] + size[i] <= Di");
    }
    Ok(())
}

/// An op whose operands 1 to 3 are the begin, end and strides of a slice.
pub fn strided(op: Op, ir: &Ir) -> Verdict {
    let mut common = None;
    let exact_type = |value: &Value| value.constant(ir).and_then(Attr::ty).unwrap_or(value.ty(ir));
    for ty in op.operands(ir)[1..4].iter().map(exact_type).filter(|ty| ty.has_static_shape()) {
        ensure!(op, ir, ty.rank() == Some(1), "requires begin, end and strides to be 1D tensors");
        ensure!(op, ir, ty.dim(0) < Some(32), "requires begin, end and strides operands with less than 32 elements");
        let agree = *common.get_or_insert(ty.dim(0)) == ty.dim(0);
        ensure!(op, ir, agree, "requires begin, end and strides to have the same number of elements");
    }
    ensure!(op, ir, !op.operand(ir, 3).ints(ir).unwrap_or_default().contains(&0), "requires non-zero strides");
    let ellipses = op.read::<i64>(ir, "ellipsis_mask").map_or(0, |mask| (mask as u32).count_ones());
    ensure!(op, ir, ellipses <= 1, "cannot have multiple ellipses");
    Ok(())
}

pub fn strided_gradient(op: StridedSliceGrad, ir: &Ir) -> Verdict {
    let rank = op.shape(ir).ty(ir).rank().unwrap_or(1);
    ensure!(op, ir, rank == 1, "'shape' operand must be 1D tensor, but got {rank}D tensor");
    Ok(())
}

pub fn gather(op: GatherV2, ir: &Ir) -> Verdict {
    let mut batch = op.batch_dims(ir);
    if let Some(rank) = op.indices(ir).ty(ir).rank().map(|rank| rank as i64) {
        ensure!(
            op,
            ir,
            (-rank..=rank).contains(&batch),
            "batch_dims ({batch}) must be in range [{}, {})",
            -rank,
            rank + 1
        );
        batch += if batch < 0 { rank } else { 0 };
    }
    ensure!(op, ir, may_have_rank(op.axis(ir), ir, ..=1), "requires axis to have rank at most 1");
    let Some(mut axis) = op.axis(ir).single_int(ir) else { return Ok(()) };
    if let Some(rank) = op.params(ir).ty(ir).rank() {
        ensure!(op, ir, is_axis(axis, rank), "axis ({axis}) must be in range [{}, {rank})", -(rank as i64));
        axis = position_of(axis, rank) as i64;
    }
    ensure!(
        op,
        ir,
        axis < 0 || axis >= batch,
        "requires axis ({axis}) to be greater than or equal to batch_dims ({batch})"
    );
    Ok(())
}

pub fn scatter(op: TensorScatterUpdate, ir: &Ir) -> Verdict {
    for (name, value) in [("tensor", op.tensor(ir)), ("indices", op.indices(ir))] {
        ensure!(op, ir, may_have_rank(value, ir, 1..), "requires {name} operand to have at least 1 dimension");
    }
    let (Some(tensor), Some(&[.., depth])) = (shape_of(op.tensor(ir), ir), shape_of(op.indices(ir), ir)) else {
        return Ok(());
    };
    ensure!(
        op,
        ir,
        depth <= tensor.len() as i64,
        "requires tensor operand with rank greater than or equal to the indices operand's last dimensions"
    );
    Ok(())
}
