//! Slices and gathers.

use relit_ir::tensor::SliceRange;
use relit_ir::tensor::shape::axis;
use relit_rewrite::prelude::*;

use super::{Constants, ints, is_worth_folding, same_static_type, tensor, to_constant, to_value};
use crate::tfl::{DynamicUpdateSlice, Gather, StridedSlice};

pub fn slice(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(unchanged) = same_static_type(op, constants, ir) {
        return Some(unchanged);
    }
    let input = tensor(constants[0]).filter(|_| op.result_type(ir).has_static_shape() && is_worth_folding(op, ir))?;
    let bounds = ints(constants[1])?.into_iter().zip(ints(constants[2])?);
    let ranges = bounds.map(|(begin, size)| (size >= 0).then(|| SliceRange::new(begin, size)));
    to_constant(op, ir, input.slice(&ranges.collect::<Option<Vec<_>>>()?)?)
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
    let params = tensor(constants[0]).filter(|_| is_worth_folding(*op, ir))?;
    let indices = tensor(constants[1]).filter(|indices| indices.rank() > 0)?;
    let batch_dims = op.batch_dims(ir);
    let batch_dims =
        usize::try_from(if batch_dims < 0 { batch_dims + indices.rank() as i64 } else { batch_dims }).ok()?;
    to_constant(*op, ir, params.gather(&indices, axis(op.axis(ir), params.rank())?, batch_dims)?)
}

pub fn gather_nd(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let params = tensor(constants[0]).filter(|_| is_worth_folding(op, ir))?;
    to_constant(op, ir, params.gather_nd(&tensor(constants[1])?)?)
}

pub fn embedding_lookup(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    let table = tensor(constants[1]).filter(|_| is_worth_folding(op, ir))?;
    to_constant(op, ir, table.gather(&tensor(constants[0])?, 0, 0)?)
}
