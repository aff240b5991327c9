//! Pads, slices and broadcasts.

use relit_hlo::mhlo::{BroadcastInDim, Concatenate, Pad, Reshape, Slice};
use relit_ir::tensor::permutation::pick;
use relit_rewrite::prelude::*;

use super::movable_shape;

patterns! {
    pub static PATTERNS = [double_pad, rejoined_slices, reshaped_broadcast];
}

/// Two pads with one value are one, unless the second pads between elements, or an edge that the first has cut.
fn double_pad(op: Pad, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Pad>(op.operand(ir)).filter(|inner| inner.result(ir).has_one_use(ir))?;
    require(inner.padding_value(ir) == op.padding_value(ir))?;
    require(op.interior_padding(ir).iter().all(|&gap| gap == 0))?;
    let sums = |first: Vec<i64>, second: Vec<i64>| {
        let sum = |(first, second): (i64, i64)| if first < 0 && second > 0 { None } else { first.checked_add(second) };
        first.into_iter().zip(second).map(sum).collect::<Option<Vec<_>>>()
    };
    let low = sums(inner.edge_padding_low(ir), op.edge_padding_low(ir))?;
    let high = sums(inner.edge_padding_high(ir), op.edge_padding_high(ir))?;
    let merged = Pad::new(inner.operand(ir), op.padding_value(ir)).edge_padding_low(&low).edge_padding_high(&high);
    merged.interior_padding(&inner.interior_padding(ir)).replace(op, ir)
}

/// The slices that a concatenation starts with are one slice, as far as they are neighbours in their tensor too.
fn rejoined_slices(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let (inputs, axis) = (op.inputs(ir).to_vec(), op.dimension(ir) as usize);
    let run = inputs.chunk_by(|&first, &second| continues(first, second, axis, ir).is_some()).next()?;
    let &[first, .., last] = run else { return None };
    let (first, last) = (ir.producer::<Slice>(first)?, ir.producer::<Slice>(last)?);
    let slice = Slice::new(first.operand(ir)).start_indices(&first.start_indices(ir));
    let slice = slice.limit_indices(&last.limit_indices(ir)).strides(&first.strides(ir)).value(ir);
    Concatenate::new([&[slice], &inputs[run.len()..]].concat()).inherit(op, ir).replace(op, ir)
}

/// Whether the slice `second` goes on along `axis` where `first` ends.
fn continues(first: Value, second: Value, axis: usize, ir: &Ir) -> Option<()> {
    let (first, second) = (ir.producer::<Slice>(first)?, ir.producer::<Slice>(second)?);
    require(first.operand(ir) == second.operand(ir))?;
    require(first.strides(ir) == second.strides(ir) && first.strides(ir)[axis] == 1)?;
    let (mut starts, mut limits) = (first.start_indices(ir), first.limit_indices(ir));
    (starts[axis], limits[axis]) = (limits[axis], second.limit_indices(ir)[axis]);
    require(starts == second.start_indices(ir) && limits == second.limit_indices(ir))
}

fn long_axes(shape: &[i64]) -> Vec<i64> {
    (0..shape.len() as i64).filter(|&axis| shape[axis as usize] != 1).collect()
}

/// A reshape that only drops axes of size 1 goes before the broadcast, where the tensor is small.
fn reshaped_broadcast(op: Reshape, ir: &mut Ir) -> Rewrite {
    let broadcast = ir.producer::<BroadcastInDim>(op.operand(ir)).filter(|it| it.result(ir).has_one_use(ir))?;
    let source = broadcast.operand(ir);
    let (small, wide) = (movable_shape(source, ir)?, movable_shape(op.operand(ir), ir)?);
    let result = movable_shape(op.result(ir), ir)?;
    let (before, after, kept) = (long_axes(wide), long_axes(result), long_axes(small));
    require(result.len() < wide.len() && pick(wide, &before) == pick(result, &after))?;
    let moved = |axis: i64| Some(after[before.binary_search(&axis).ok()?]);
    let axes = pick(&broadcast.broadcast_dimensions(ir), &kept).into_iter().map(moved).collect::<Option<Vec<_>>>()?;
    let squeezed = Reshape::new(source).result(source.ty(ir).with_shape(&pick(small, &kept))).value(ir);
    BroadcastInDim::new(squeezed).broadcast_dimensions(&axes).replace(op, ir)
}
