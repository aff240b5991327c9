//! Reductions, products and selections.

use relit_ir::compatible_dims;
use relit_ir::tensor::shape::broadcast;
use relit_ir::verify::traits::results_broadcastable_shape;

use super::*;
use crate::tf::{
    BatchMatMul, BatchProduct, CountedSegments, Cumulative, Einsum, Equality, MatrixBandPart, Reducing, Select,
};
use crate::tf_type::refine;

pub fn reduction(op: Reducing, ir: &Ir) -> Verdict {
    let (input, axes) = (op.input(ir), op.reduction_indices(ir));
    ensure_plain!(op, ir, may_have_rank(axes, ir, ..=1), "dimensions can only be 0D or 1D tensor");
    let Some(rank) = input.ty(ir).rank() else { return Ok(()) };
    for (index, axis) in axes.ints(ir).unwrap_or_default().into_iter().enumerate() {
        ensure_plain!(op, ir, is_axis(axis, rank), "{index}-th dimension should be in the range of [-{rank}, {rank})");
    }
    Ok(())
}

pub fn cumulative(op: Cumulative, ir: &Ir) -> Verdict {
    let (input, axis) = (op.x(ir), op.axis(ir));
    ensure!(op, ir, may_have_rank(axis, ir, 0..=0), "requires scalar axis operand");
    let (Some(rank), Some(axis)) = (input.ty(ir).rank(), axis.single_int(ir)) else { return Ok(()) };
    ensure!(
        op,
        ir,
        is_axis(axis, rank),
        "axis operand should be within range [{}, {rank}); actual value: {axis}",
        -(rank as i64)
    );
    Ok(())
}

pub fn segments(op: CountedSegments, ir: &Ir) -> Verdict {
    let (data, ids, count) = (op.data(ir), op.segment_ids(ir), op.num_segments(ir));
    ensure!(op, ir, may_have_rank(count, ir, 0..=0), "number of segments should be a 0-D tensor");
    if let (Some(data), Some(ids)) = (shape_of(data, ir), shape_of(ids, ir)) {
        ensure!(op, ir, ids.len() <= data.len(), "requires segment ids rank to be less than or equal to data's rank");
        for (axis, (&id, &size)) in ids.iter().zip(data).enumerate() {
            let agree = compatible_dims(id, size);
            ensure!(
                op,
                ir,
                agree,
                "requires segment ids shape to be a prefix of data shape, but dimension #{axis} differs: {id} \
                 vs. {size}"
            );
        }
    }
    ensure!(op, ir, count.single_int(ir).is_none_or(|count| count >= 0), "num of segments cannot be negative");
    Ok(())
}

pub fn batch_matmul(op: BatchProduct, ir: &Ir) -> Verdict {
    let (x, y) = (op.x(ir), op.y(ir));
    ensure!(op, ir, may_have_rank(x, ir, 2..), "requires lhs operand to have rank at least two");
    ensure!(op, ir, may_have_rank(y, ir, 2..), "requires rhs operand to have rank at least two");
    let (Some((x_batch, x_matrix)), Some((y_batch, y_matrix))) = (matrices(x, ir), matrices(y, ir)) else {
        return Ok(());
    };
    let shapes = format_args!("for lhs shape '{}' and rhs shape '{}'", x.ty(ir), y.ty(ir));
    let batch = if op.is::<BatchMatMul>(ir) {
        let agree = x_batch.iter().zip(y_batch).all(|(&x, &y)| compatible_dims(x, y));
        ensure!(op, ir, agree, "found mismatching batch dimensions {shapes}");
        Vec::new()
    } else {
        broadcast(x_batch, y_batch)
            .ok_or_else(|| op.error(ir, format_args!("found incompatible broadcast batch dimensions {shapes}")))?
    };

    let Some(output) = op.result_type(ir).shape() else { return Ok(()) };
    let rank = x_batch.len().max(y_batch.len()) + 2;
    ensure!(op, ir, output.len() == rank, "found invalid output rank, expected {rank} but got {}", output.len());
    for (&from, &to) in batch.iter().zip(output) {
        ensure!(
            op,
            ir,
            compatible_dims(from, to),
            "has mismatching input batch dimension {from} and output batch dimension {to}"
        );
    }

    let (rows, columns) = (x_matrix[usize::from(op.adj_x(ir))], y_matrix[usize::from(!op.adj_y(ir))]);
    for (name, wanted, actual) in [("row", rows, output[rank - 2]), ("col", columns, output[rank - 1])] {
        ensure!(
            op,
            ir,
            compatible_dims(wanted, actual),
            "found invalid output dimension on {name}, expected {wanted} but got {actual}"
        );
    }
    Ok(())
}

/// The batch dimensions, and the last two.
fn matrices(value: Value, ir: &Ir) -> Option<(&'static [i64], &'static [i64; 2])> {
    shape_of(value, ir)?.split_last_chunk()
}

pub fn einsum(op: Einsum, ir: &Ir) -> Verdict {
    ensure!(op, ir, matches!(op.inputs(ir).len(), 1 | 2), "must have 1 or 2 operands");
    Ok(())
}

/// Operands that do not broadcast are simply unequal, unless the op says that they are an error.
pub fn equality(op: Equality, ir: &Ir) -> Verdict {
    if op.incompatible_shape_error(ir) { results_broadcastable_shape(*op, ir) } else { Ok(()) }
}

pub fn band_part(op: MatrixBandPart, ir: &Ir) -> Verdict {
    let input = op.input(ir);
    ensure!(
        op,
        ir,
        may_have_rank(input, ir, 2..),
        "requires `input` to have rank of at least 2, but found '{}'",
        input.ty(ir)
    );
    for (name, value) in [("num_lower", op.num_lower(ir)), ("num_upper", op.num_upper(ir))] {
        ensure!(
            op,
            ir,
            may_have_rank(value, ir, 0..=0),
            "requires `{name}` to have 0 dimensions, but found '{}'",
            value.ty(ir)
        );
    }
    Ok(())
}

pub fn select(op: Select, ir: &Ir) -> Verdict {
    let data = refine(op.then_value(ir).ty(ir), op.else_value(ir).ty(ir));
    let data = data.ok_or_else(|| op.error(ir, "requires t and e have compatible shapes"))?;
    let (Some(condition), Some(data)) = (shape_of(op.condition(ir), ir), data.shape()) else { return Ok(()) };
    let problem = match (condition, data) {
        _ if condition.is_empty() || condition.len() == data.len() => return Ok(()),
        ([_], []) => "requires that t and e are nonscalar when pred is a vector",
        (&[size], &[first, ..]) if compatible_dims(size, first) => return Ok(()),
        ([_], _) => "requires that, when pred is a vector, the shape matches the first dimension of t and e",
        _ => "requires that pred is a scalar OR has the same rank as t and e OR is a vector",
    };
    Err(op.error(ir, problem))
}
