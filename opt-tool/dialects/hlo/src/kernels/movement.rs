//! The ops that move elements without computing with them.

use relit_ir::DYNAMIC;
use relit_ir::tensor::Padding;

use super::prelude::*;
use crate::mhlo::MinimumBroadcastShapes;
use crate::stablehlo::{
    Broadcast, BroadcastInDim, Concatenate, DynamicBroadcastInDim, DynamicIota, DynamicPad, DynamicReshape,
    DynamicSlice, DynamicUpdateSlice, GetDimensionSize, Iota, Pad, RealDynamicSlice, Reshape, Reverse,
    SetDimensionSize, Slice, Transpose,
};

fn declared_shape(op: Op, ir: &Ir) -> Vec<i64> {
    op.result_type(ir).shape().unwrap_or_default().to_vec()
}

pub fn iota(op: Iota, ir: &Ir, args: &Operands) -> Computed {
    let element = real_element(op.output(ir), ir, args)?;
    Tensor::iota(&declared_shape(*op, ir), element, op.iota_dimension(ir) as usize).valid()
}

pub fn dynamic_iota(op: DynamicIota, ir: &Ir, args: &Operands) -> Computed {
    let element = real_element(op.result(ir), ir, args)?;
    Tensor::iota(&args.ints(op.output_shape(ir))?, element, op.iota_dimension(ir) as usize).or_undefined(MISFIT)
}

pub fn broadcast(op: Broadcast, ir: &Ir, args: &Operands) -> Computed {
    let x = args.tensor(op.operand(ir))?;
    x.broadcast_to(&[&op.broadcast_sizes(ir), x.shape()].concat()).valid()
}

/// A bounded dimension of the result is that of the operand.
pub fn broadcast_in_dim(op: BroadcastInDim, ir: &Ir, args: &Operands) -> Computed {
    let (x, placed, mut shape) =
        (args.tensor(op.operand(ir))?, axes(&op.broadcast_dimensions(ir)), declared_shape(*op, ir));
    for (&axis, &size) in placed.iter().zip(x.shape()) {
        shape[axis] = if shape[axis] == DYNAMIC { size } else { shape[axis] };
    }
    x.broadcast_in_dim(&shape, &placed).or_undefined(MISFIT)
}

pub fn dynamic_broadcast_in_dim(op: DynamicBroadcastInDim, ir: &Ir, args: &Operands) -> Computed {
    let (x, placed) = (args.tensor(op.operand(ir))?, axes(&op.broadcast_dimensions(ir)));
    let result = x.broadcast_in_dim(&args.ints(op.output_dimensions(ir))?, &placed).or_undefined(MISFIT)?;
    let is_kept = |axis: usize| x.shape().get(axis).is_some_and(|&size| size == result.shape()[placed[axis]]);
    axes(&op.known_nonexpanding_dimensions(ir).unwrap_or_default()).into_iter().all(is_kept).or_undefined(MISFIT)?;
    Ok(result)
}

/// A bounded dimension of the result takes the elements that are left.
pub fn reshape(op: Reshape, ir: &Ir, args: &mut Operands) -> Computed {
    let (x, mut shape) = (args.take(op.operand(ir))?, declared_shape(*op, ir));
    if let Some(open) = shape.iter().position(|&size| size == DYNAMIC) {
        shape[open] = 1;
        shape[open] =
            shape::element_count(&shape).and_then(|rest| x.len().checked_div(rest)).or_undefined(MISFIT)? as i64;
    }
    x.reshape(&shape).or_undefined(MISFIT)
}

pub fn dynamic_reshape(op: DynamicReshape, ir: &Ir, args: &mut Operands) -> Computed {
    let shape = args.ints(op.output_shape(ir))?;
    args.take(op.operand(ir))?.reshape(&shape).or_undefined(MISFIT)
}

pub fn transpose(op: Transpose, ir: &Ir, args: &Operands) -> Computed {
    args.tensor(op.operand(ir))?.transpose(&axes(&op.permutation(ir))).valid()
}

pub fn reverse(op: Reverse, ir: &Ir, args: &Operands) -> Computed {
    args.tensor(op.operand(ir))?.reverse(&axes(&op.dimensions(ir))).valid()
}

pub fn concatenate(op: Concatenate, ir: &Ir, args: &Operands) -> Computed {
    Tensor::concat(&args.tensors(op.inputs(ir))?, op.dimension(ir) as usize).or_undefined(MISFIT)
}

pub fn get_dimension_size(op: GetDimensionSize, ir: &Ir, args: &Operands) -> Result<Scalar> {
    Ok(Element::I32.of_i64(*args.tensor(op.operand(ir))?.shape().get(op.dimension(ir) as usize).valid()?))
}

/// The elements that a dimension gains may be anything, and are zero.
pub fn set_dimension_size(op: SetDimensionSize, ir: &Ir, args: &Operands) -> Computed {
    let (x, axis, size) = (args.tensor(op.operand(ir))?, op.dimension(ir) as usize, args.int(op.size(ir))?);
    let limit = crate::types::extents(op.operand(ir).ty(ir))[axis].limit();
    (0..=limit.unwrap_or(x.shape()[axis])).contains(&size).or_undefined("the size is beyond the bound")?;
    if size > x.shape()[axis] {
        args.note_unspecified();
    }
    let mut paddings = vec![Padding::default(); x.rank()];
    paddings[axis].high = size - x.shape()[axis];
    x.pad(&paddings, &x.element().of_i64(0)).valid()
}

fn strided(x: &Tensor, starts: &[i64], limits: &[i64], strides: &[i64]) -> Computed {
    let range = |(((&start, &limit), &stride), &size): (((&i64, &i64), &i64), &i64)| {
        SliceRange::until(start, limit, stride).filter(|_| 0 <= start && start <= limit && limit <= size && stride > 0)
    };
    let ranges: Option<Vec<_>> = starts.iter().zip(limits).zip(strides).zip(x.shape()).map(range).collect();
    ranges.and_then(|ranges| x.slice(&ranges)).or_undefined("the slice is out of bounds")
}

pub fn slice(op: Slice, ir: &Ir, args: &Operands) -> Computed {
    strided(args.tensor(op.operand(ir))?, &op.start_indices(ir), &op.limit_indices(ir), &op.strides(ir))
}

pub fn real_dynamic_slice(op: RealDynamicSlice, ir: &Ir, args: &Operands) -> Computed {
    let (starts, limits) = (args.ints(op.start_indices(ir))?, args.ints(op.limit_indices(ir))?);
    strided(args.tensor(op.operand(ir))?, &starts, &limits, &args.ints(op.strides(ir))?)
}

/// A window of these sizes, moved from `starts` as far as it must be to fit in `x`.
fn clamped(x: &Tensor, starts: &[Value], sizes: &[i64], args: &Operands) -> Result<Vec<SliceRange>> {
    let range = |((&start, &size), &whole): ((&Value, &i64), &i64)| {
        let start = args.scalar(start)?.to_i64().unwrap_or(i64::MAX);
        Ok(SliceRange::new(start.min(whole - size).max(0), size))
    };
    starts.iter().zip(sizes).zip(x.shape()).map(range).collect()
}

pub fn dynamic_slice(op: DynamicSlice, ir: &Ir, args: &Operands) -> Computed {
    let x = args.tensor(op.operand(ir))?;
    x.slice(&clamped(x, op.start_indices(ir), &op.slice_sizes(ir), args)?).or_undefined(MISFIT)
}

pub fn dynamic_update_slice(op: DynamicUpdateSlice, ir: &Ir, args: &Operands) -> Computed {
    let (x, update) = (args.tensor(op.operand(ir))?, args.tensor(op.update(ir))?);
    x.insert_slice(&clamped(x, op.start_indices(ir), update.shape(), args)?, update).or_undefined(MISFIT)
}

fn padded(x: &Tensor, value: &Scalar, low: &[i64], high: &[i64], interior: &[i64]) -> Computed {
    let padding = |((&low, &high), &interior)| Padding { low, high, interior };
    x.pad(&low.iter().zip(high).zip(interior).map(padding).collect::<Vec<_>>(), value).or_undefined(MISFIT)
}

pub fn pad(op: Pad, ir: &Ir, args: &Operands) -> Computed {
    let (x, value) = (args.tensor(op.operand(ir))?, args.scalar(op.padding_value(ir))?);
    padded(x, &value, &op.edge_padding_low(ir), &op.edge_padding_high(ir), &op.interior_padding(ir))
}

pub fn dynamic_pad(op: DynamicPad, ir: &Ir, args: &Operands) -> Computed {
    let (x, value) = (args.tensor(op.operand(ir))?, args.scalar(op.padding_value(ir))?);
    let (low, high) = (args.ints(op.edge_padding_low(ir))?, args.ints(op.edge_padding_high(ir))?);
    padded(x, &value, &low, &high, &args.ints(op.interior_padding(ir))?)
}

/// Shapes of the lowest rank that broadcast in the same way: neighbouring axes merge if the same shapes stretch along both.
pub fn minimum_broadcast_shapes(op: MinimumBroadcastShapes, ir: &Ir, args: &Operands) -> Tensors {
    let shapes = args.data(op.shapes(ir)).iter().map(Datum::ints).collect::<Result<Vec<_>>>()?;
    let whole =
        shapes.iter().try_fold(Vec::new(), |whole, each| shape::broadcast(&whole, each)).or_undefined(MISFIT)?;
    let (mut merged, mut previous) = (vec![Vec::<i64>::new(); shapes.len()], None);
    for from_end in (1..=whole.len()).rev().filter(|from_end| whole[whole.len() - from_end] != 1) {
        let sizes: Vec<_> =
            shapes.iter().map(|shape| shape.len().checked_sub(from_end).map_or(1, |at| shape[at])).collect();
        let stretched = Some(sizes.iter().map(|&size| size == 1).collect::<Vec<_>>());
        for (shape, size) in merged.iter_mut().zip(sizes) {
            match shape.last_mut() {
                Some(last) if stretched == previous => *last = last.wrapping_mul(size),
                None if size == 1 => {}
                _ => shape.push(size),
            }
        }
        previous = stretched;
    }
    merged.iter().map(|shape| Tensor::from_values(&[shape.len() as i64], Element::I64, shape).valid()).collect()
}
