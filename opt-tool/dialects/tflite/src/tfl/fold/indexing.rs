//! Slices and gathers.

use relit_rewrite::prelude::*;

use super::{Constants, by_kernel, ints, same_static_type, to_value};
use crate::tfl::{DynamicUpdateSlice, Gather, StridedSlice};

pub fn slice(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(unchanged) = same_static_type(op, constants, ir) {
        return Some(unchanged);
    }
    require(op.result_type(ir).has_static_shape() && ints(constants[2])?.iter().all(|&size| size >= 0))?;
    by_kernel(op, constants, ir)
}

/// A slice of everything, in order, is its input.
pub fn strided_slice(op: StridedSlice, constants: Constants, ir: &mut Ir) -> Fold {
    let masks =
        [op.begin_mask(ir), op.end_mask(ir), op.ellipsis_mask(ir), op.new_axis_mask(ir), op.shrink_axis_mask(ir)];
    let is_whole = masks == [0; 5]
        && ints(constants[1])?.iter().all(|&begin| begin == 0)
        && ints(constants[2])? == op.input(ir).ty(ir).static_shape()?
        && ints(constants[3])?.iter().all(|&stride| stride == 1);
    to_value(*op, ir, op.input(ir)).filter(|_| is_whole)
}

/// An update of everything replaces the operand.
pub fn dynamic_update_slice(op: DynamicUpdateSlice, constants: Constants, ir: &mut Ir) -> Fold {
    let [whole, update] = [0, 1].map(|index| op.operands(ir)[index].ty(ir).static_shape());
    let is_whole = whole? == update? && ints(constants[2])?.iter().all(|&start| start == 0);
    to_value(*op, ir, op.update(ir)).filter(|_| is_whole)
}

pub fn gather(op: Gather, constants: Constants, ir: &mut Ir) -> Fold {
    require(op.indices(ir).ty(ir).rank() != Some(0))?;
    by_kernel(*op, constants, ir)
}
