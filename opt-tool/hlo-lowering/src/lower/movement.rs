//! Ops that count, or move elements.

use relit_core_dialects::arith;
use relit_hlo::broadcast::last_axes;
use relit_hlo::mhlo;
use relit_hlo::types::other_axes;
use relit_ir::tensor::permutation::inverse;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{self, can_crop, convert, crop, finish, int, make, split_padding, transpose};
use crate::matchers::values::dims;

pub fn reshape<T: Target>(op: mhlo::Reshape, ir: &mut Ir) -> Rewrite {
    let shape = op.result_type(ir).static_shape()?;
    let result = kit::reshape::<T>(ir, op.operand(ir), shape);
    finish(op, result, ir)
}

/// Whether the targets take a tensor as a list of sizes or positions.
pub fn is_index_list(value: Value, ir: &Ir) -> bool {
    [Type::i32(), Type::i64()].contains(&value.ty(ir).element())
}

pub fn dynamic_reshape<T: Target>(op: mhlo::DynamicReshape, ir: &mut Ir) -> Rewrite {
    let (input, sizes) = (op.operand(ir), op.output_shape(ir));
    require(is_index_list(sizes, ir))?;
    T::reshape(ir, input, sizes).replace(op, ir)
}

/// `broadcast` adds leading axes.
pub fn broadcast(op: mhlo::Broadcast, ir: &mut Ir) -> Rewrite {
    let axes = last_axes(dims(op.operand(ir), ir).len(), op.result_type(ir).static_shape()?.len());
    mhlo::BroadcastInDim::new(op.operand(ir)).broadcast_dimensions(&axes).replace(op, ir)
}

/// Transposes the input of a broadcast to the order of its `targets`. Also gives the axes that it lacks, unless they
/// are all leading ones.
fn aligned(input: Value, targets: &[i64], rank: usize, ir: &mut Ir) -> (Value, Vec<i64>) {
    let missing = other_axes(rank, &[targets]);
    let are_leading = missing.iter().copied().eq(0..missing.len() as i64);
    (transpose(ir, input, &inverse(targets)), if are_leading { Vec::new() } else { missing })
}

pub fn broadcast_in_dim<T: Target>(op: mhlo::BroadcastInDim, ir: &mut Ir) -> Rewrite {
    let whole = op.result_type(ir).static_shape()?;
    let needs_no_reshape = op.broadcast_dimensions(ir) == last_axes(dims(op.operand(ir), ir).len(), whole.len());
    require(needs_no_reshape || op.operand(ir).ty(ir).has_static_shape())?;
    let (mut input, missing) = aligned(op.operand(ir), &op.broadcast_dimensions(ir), whole.len(), ir);
    if !missing.is_empty() {
        let mut shape = dims(input, ir).to_vec();
        missing.into_iter().for_each(|axis| shape.insert(axis as usize, 1));
        input = T::with_unit_axes(ir, input, &shape);
    }
    NewOp::new(T::BroadcastTo::DEF).operands([input, arith::Constant::i64s(ir, whole)]).replace(op, ir)
}

pub fn dynamic_broadcast<T: Target>(op: mhlo::DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let (sizes, rank) = (op.output_dimensions(ir), op.result_type(ir).rank()?);
    require(is_index_list(sizes, ir))?;
    let (mut input, missing) = aligned(op.operand(ir), &op.broadcast_dimensions(ir), rank, ir);
    for axis in missing {
        let mut shape = dims(input, ir).to_vec();
        shape.insert(axis as usize, 1);
        let (position, ty) = (int::<T::Const>(ir, Type::i64(), axis), input.ty(ir).with_shape(&shape));
        input = make::<T::ExpandDims>(ir, &[input, position], ty);
    }
    NewOp::new(T::BroadcastTo::DEF).operands([input, sizes]).replace(op, ir)
}

/// Whether the targets have a range of such elements that adds up no errors.
pub fn has_range(element: Type) -> bool {
    element.is_f32() || element == Type::i32() || element.as_complex().is_none() && element.bit_width() == Some(64)
}

/// A range, broadcast along the other axes.
pub fn iota<T: Target>(op: mhlo::Iota, ir: &mut Ir) -> Rewrite {
    let (ty, axis) = (op.result_type(ir), op.iota_dimension(ir) as usize);
    let (whole, element) = (ty.static_shape()?, if has_range(ty.element()) { ty.element() } else { Type::i32() });
    let bounds = [0, whole[axis], 1].map(|number| T::Const::scalar(ir, element, number as f64));
    let line = make::<T::Range>(ir, &bounds, Type::tensor(&[whole[axis]], element));
    let line = convert(ir, line, ty.element());
    if whole.len() == 1 {
        return finish(op, line, ir);
    }
    let mut shape = vec![1; whole.len()];
    shape[axis] = whole[axis];
    let sizes = T::Const::i64s(ir, &shape);
    let line = T::reshape(ir, line, sizes).result(ty.with_shape(&shape)).value(ir);
    NewOp::new(T::BroadcastTo::DEF).operands([line, T::Const::i64s(ir, whole)]).replace(op, ir)
}

/// A range up to a length that is known only at run time.
pub fn dynamic_iota<T: Target>(op: mhlo::DynamicIota, ir: &mut Ir) -> Rewrite {
    let (sizes, ty) = (op.output_shape(ir), op.result_type(ir));
    require(ty.rank() == Some(1) && has_range(ty.element()) && is_index_list(sizes, ir))?;
    let bounds = T::range_up_to(ir, sizes, ty.element());
    NewOp::new(T::Range::DEF).operands(bounds).replace(op, ir)
}

pub fn dimension_size<T: Target>(op: mhlo::GetDimensionSize, ir: &mut Ir) -> Rewrite {
    let (input, axis) = (op.operand(ir), op.dimension(ir));
    let ty = Type::tensor(&[dims(input, ir).len() as i64], Type::i32());
    let (sizes, one) = (make::<T::Shape>(ir, &[input], ty), T::Const::indices(ir, &[1]));
    let operands = [sizes, T::axes(ir, &[axis]), one];
    T::squeeze(make::<T::Slice>(ir, &operands, ty.with_shape(&[1]))).replace(op, ir)
}

/// The low and high padding of each axis.
pub fn sides_of(op: mhlo::Pad, ir: &Ir) -> Vec<[i64; 2]> {
    op.edge_padding_low(ir).into_iter().zip(op.edge_padding_high(ir)).map(<[i64; 2]>::from).collect()
}

/// Padding at the edges. What is negative is cut off afterwards.
pub fn pad<T: Target>(op: mhlo::Pad, ir: &mut Ir) -> Rewrite {
    let (input, filler, sides) = (op.operand(ir), op.padding_value(ir), sides_of(op, ir));
    require(op.interior_padding(ir).iter().all(|&gap| gap == 0) && dims(filler, ir).is_empty())?;
    require(sides.as_flattened().iter().all(|&amount| i32::try_from(amount).is_ok()))?;
    let [added, cut] = split_padding(&sides);
    let grown = |(&size, [low, high]): (&i64, &[i64; 2])| if size == DYNAMIC { size } else { size + low + high };
    let shape: Vec<i64> = dims(input, ir).iter().zip(&added).map(grown).collect();
    require(shape.len() <= T::PAD_RANK && can_crop(&shape, &cut))?;
    let amounts = arith::Constant::make(ir, kit::padding(&added));
    let padded = T::pad(ir, input, amounts, filler).result(input.ty(ir).with_shape(&shape)).value(ir);
    let result = crop::<T, arith::Constant>(ir, padded, &cut);
    finish(op, result, ir)
}
