//! The verifiers that `verifiers.ops` names. A size or rank that is unknown, or an operand that is not a constant,
//! passes every check on it.

pub mod array;
pub mod blocks;
pub mod control_flow;
pub mod joins;
pub mod math;
pub mod nn;
pub mod quantization;
pub mod runtime;
pub mod shapes;
pub mod slices;
pub mod xla;

use std::ops::RangeBounds;

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;

pub fn rank_in(op: Op, ir: &Ir, part: Slot, ranks: impl RangeBounds<usize> + Clone, message: &str) -> Verdict {
    ensure!(op, ir, op.values(ir, part).iter().all(|&value| may_have_rank(value, ir, ranks.clone())), "{message}");
    Ok(())
}

fn may_have_rank(value: Value, ir: &Ir, ranks: impl RangeBounds<usize>) -> bool {
    value.ty(ir).rank().is_none_or(|rank| ranks.contains(&rank))
}

fn shape_of(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    value.ty(ir).shape()
}

/// Whether `axis` names a dimension, counting from either end.
fn is_axis(axis: i64, rank: usize) -> bool {
    (-(rank as i64)..rank as i64).contains(&axis)
}

/// The position of an axis for which [`is_axis`] holds.
fn position_of(axis: i64, rank: usize) -> usize {
    axis.rem_euclid(rank as i64) as usize
}

fn is_known(size: i64) -> bool {
    size != DYNAMIC
}
