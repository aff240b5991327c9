//! Ops that rearrange one tensor.

use relit_ir::{compatible_dims, have_compatible_shapes};

use super::*;
use crate::tf::{Bitcast, OneHot, Squeeze, Tile, Transpose};

fn bit_width(element: Type) -> Option<i64> {
    element.as_complex().map_or(element.bit_width(), |part| Some(2 * part.bit_width()?)).map(i64::from)
}

/// The narrower side has one more dimension, which holds the parts of each wider element.
pub fn bitcast(op: Bitcast, ir: &Ir) -> Verdict {
    let (input, output) = (op.input(ir).ty(ir), op.result_type(ir));
    let (Some(from), Some(to)) = (input.static_shape(), output.static_shape()) else { return Ok(()) };
    let (Some(from_width), Some(to_width)) = (bit_width(input.element()), bit_width(output.element())) else {
        return Ok(());
    };
    if from_width == to_width {
        ensure!(
            op,
            ir,
            have_compatible_shapes(&[input, output]),
            "output tensor shape shall be equal to input tensor shape"
        );
        return Ok(());
    }
    let widens = from_width < to_width;
    let (side, narrow, rank) =
        if widens { ("input", from, from.len() as i64 - 1) } else { ("output", to, from.len() as i64 + 1) };
    let parts = from_width.max(to_width) / from_width.min(to_width);
    ensure!(
        op,
        ir,
        narrow.last() == Some(&parts),
        "{side} rightmost dimension size is not equal to the divisor. the last dimension of {side} is expected \
         to be {parts}"
    );
    ensure!(
        op,
        ir,
        to.len() as i64 == rank,
        "rank of input tensor is {}. rank of output tensor is expected to be {rank}, instead of {}.",
        from.len(),
        to.len()
    );
    for (axis, (from, to)) in from.iter().zip(to).enumerate() {
        ensure!(
            op,
            ir,
            from == to,
            "the {axis}th dim of output tensor is {to}. It is not equal to the one in input tensor, which is {from}"
        );
    }
    Ok(())
}

pub fn one_hot(op: OneHot, ir: &Ir) -> Verdict {
    let (axis, rank) = (op.axis(ir), op.indices(ir).ty(ir).rank());
    if let Some(rank) = rank {
        ensure!(op, ir, (-1..=rank as i64).contains(&axis), "expected axis ({axis}) to be -1 or between [0, {rank}]");
    }
    ensure!(op, ir, axis >= -1, "expected axis ({axis}) to be -1 or between [0, rank(indices()))");
    for (name, value) in [("depth", op.depth(ir)), ("on_value", op.on_value(ir)), ("off_value", op.off_value(ir))] {
        ensure!(op, ir, may_have_rank(value, ir, 0..=0), "requires {name} to be a scalar");
    }
    let depth = op.depth(ir).single_int(ir).unwrap_or(0);
    ensure!(op, ir, depth >= 0, "depth must be non-negative, got: {depth}");
    Ok(())
}

pub fn squeeze(op: Squeeze, ir: &Ir) -> Verdict {
    let Some(rank) = op.input(ir).ty(ir).rank() else { return Ok(()) };
    for axis in op.squeeze_dims(ir) {
        ensure!(op, ir, is_axis(axis, rank), "squeeze dimension {axis} not in [{}, {rank})", -(rank as i64));
    }
    Ok(())
}

pub fn tile(op: Tile, ir: &Ir) -> Verdict {
    let multiples = op.multiples(ir).ty(ir);
    let rank = multiples.rank().unwrap_or(1);
    ensure!(op, ir, rank == 1, "expected multiples to be rank 1, got rank = {rank}");
    let Some(input) = shape_of(op.input(ir), ir) else { return Ok(()) };
    let (rank, count) = (input.len(), multiples.dim(0).unwrap_or(input.len() as i64));
    ensure!(
        op,
        ir,
        count == rank as i64 || rank == 0 && count == 1,
        "expected size of multiples equal to rank of input, got multiples of size {count}, and input of rank {rank}"
    );
    let Some(output) = op.result_type(ir).shape() else { return Ok(()) };
    ensure!(
        op,
        ir,
        rank == output.len(),
        "expected rank of input to equal to rank of output, got input of rank {rank}, and output of rank {}",
        output.len()
    );
    for (axis, times) in op.multiples(ir).ints(ir).unwrap_or_default().into_iter().take(rank).enumerate() {
        let (from, to) = (input[axis], output[axis]);
        ensure!(op, ir, times >= 0, "expected multiples to be non-negative, got multiples[{axis}] = {times}");
        let fits = !is_known(from) || !is_known(to) || from.checked_mul(times) == Some(to);
        ensure!(
            op,
            ir,
            fits,
            "requires input.shape[{axis}] ({from}) * {times} to be equal to output.shape[{axis}] ({to})"
        );
    }
    Ok(())
}

pub fn transpose(op: Transpose, ir: &Ir) -> Verdict {
    let perm = op.perm(ir).ty(ir);
    let rank = perm.rank().unwrap_or(1);
    ensure!(op, ir, rank == 1, "expected perm to be a 1-D Tensor, got perm of rank {rank}");
    let (Some(x), Some(y)) = (shape_of(op.x(ir), ir), op.result_type(ir).shape()) else { return Ok(()) };
    let rank = x.len();
    ensure!(
        op,
        ir,
        rank == y.len(),
        "x should be of the same rank with y, got x of rank {rank}, and y of rank {}",
        y.len()
    );
    let Some(count) = perm.dim(0) else { return Ok(()) };
    ensure!(
        op,
        ir,
        count == rank as i64,
        "expected perm to be a 1-D Tensor of size equal to the rank of x, got perm of size {count}, and x of \
         rank {rank}"
    );
    for (axis, (source, &to)) in op.perm(ir).ints(ir).unwrap_or_default().into_iter().zip(y).enumerate() {
        ensure!(op, ir, is_axis(source, rank), "perm[{axis}]={source} must be in range [-{rank}, {rank})");
        let source = position_of(source, rank);
        let from = x[source];
        ensure!(
            op,
            ir,
            compatible_dims(from, to),
            "requires y.shape[{axis}] ({to}) to be equal to x.shape[perm[{source}]] ({from})"
        );
    }
    Ok(())
}
