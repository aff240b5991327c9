//! The ops that make elements or move them.

use relit_codegen_dialects::linalg::LoopIndex;
use relit_core_dialects::arith::{self, CmpIPredicate};
use relit_core_dialects::shaped::{as_index, replace_casting, shape_of};
use relit_core_dialects::tensor;
use relit_hlo::{stablehlo, twins};
use relit_ir::tensor::permutation;
use relit_ir::{AffineExpr, AffineMap};
use relit_rewrite::insert_or_fold;
use relit_rewrite::prelude::*;

use crate::loops::{Body, copying, empty, fill, index, picking, size_of};
use crate::scalars;

patterns! {
    pub static PATTERNS = [constant, iota, transpose, broadcast, dynamic_broadcast, reshape, slice];
}

/// Replaces `op` with a tensor that `body` fills. `size` gives each of its dynamic sizes.
fn refill(
    op: Op,
    inputs: Vec<(Value, AffineMap)>,
    ir: &mut Ir,
    size: &dyn Fn(&mut Ir, i64) -> Value,
    body: &mut Body,
) -> Attempt {
    let output = empty(ir, op.result_type(ir), size);
    Some(fill(ir, output, inputs, body).map(|result| _ = ir.replace(op, [result])))
}

fn no_size(_: &mut Ir, _: i64) -> Value {
    unreachable!("the shape is static")
}

fn loop_index(ir: &mut Ir, axis: i64) -> Value {
    LoopIndex::new().dim(axis).result(Type::index()).value(ir)
}

/// `arith` has no unsigned constants, so those are signless ones, cast element by element.
fn constant(op: Op, ir: &mut Ir) -> Attempt {
    let (value, ty) = (twins::cast::<stablehlo::Constant>(op, ir)?.value(ir), op.result_type(ir));
    if !ty.element().is_unsigned() {
        return arith::Constant::of(value).replace(op, ir).map(Ok);
    }
    let (dense, rank) = (value.as_dense()?, ty.rank()?);
    let signless = arith::Constant::of(dense.with_type(ty.with_element(scalars::signless(ty.element())))).value(ir);
    let inputs = vec![(signless, AffineMap::identity(rank as u32))];
    refill(op, inputs, ir, &no_size, &mut |ir, elements| Ok(vec![scalars::retyped(elements[0], ty.element(), ir)]))
}

fn iota(op: Op, ir: &mut Ir) -> Attempt {
    let (axis, element) = (twins::cast::<stablehlo::Iota>(op, ir)?.iota_dimension(ir), op.result_type(ir).element());
    refill(op, Vec::new(), ir, &no_size, &mut |ir, _| {
        let position = arith::IndexCast::new(loop_index(ir, axis)).result(Type::i64()).value(ir);
        Ok(vec![scalars::convert(position, element, ir)?])
    })
}

fn transpose(op: Op, ir: &mut Ir) -> Attempt {
    let transpose = twins::cast::<stablehlo::Transpose>(op, ir)?;
    let (operand, order) = (transpose.operand(ir), transpose.permutation(ir));
    let inputs = vec![(operand, picking(order.len(), permutation::inverse(&order)))];
    refill(op, inputs, ir, &|ir, axis| size_of(ir, operand, order[axis as usize]), &mut copying)
}

/// How a broadcast of `rank` reads `operand`: a size of 1 is read at 0. `None` if a size is dynamic.
fn broadcasting(operand: Value, axes: &[i64], rank: usize, ir: &Ir) -> Option<AffineMap> {
    let read =
        |(&size, &axis): (&i64, &i64)| if size == 1 { AffineExpr::constant(0) } else { AffineExpr::dim(axis as u32) };
    let results = operand.ty(ir).static_shape()?.iter().zip(axes).map(read).collect();
    Some(AffineMap { dims: rank as u32, symbols: 0, results })
}

fn broadcast(op: Op, ir: &mut Ir) -> Attempt {
    let broadcast = twins::cast::<stablehlo::BroadcastInDim>(op, ir)?;
    let (operand, rank) = (broadcast.operand(ir), op.result_type(ir).static_shape()?.len());
    let map = broadcasting(operand, &broadcast.broadcast_dimensions(ir), rank, ir)?;
    refill(op, vec![(operand, map)], ir, &no_size, &mut copying)
}

/// Whether a dynamic size is 1 shows only at run time, so then the body works out which element to read.
fn dynamic_broadcast(op: Op, ir: &mut Ir) -> Attempt {
    let broadcast = twins::cast::<stablehlo::DynamicBroadcastInDim>(op, ir)?;
    let (operand, axes, sizes) =
        (broadcast.operand(ir), broadcast.broadcast_dimensions(ir), broadcast.output_dimensions(ir));
    let size = |ir: &mut Ir, axis| {
        let axis = index(ir, axis);
        let size = insert_or_fold(ir, tensor::Extract::of(sizes, &[axis], ir));
        let signless = scalars::retyped(size, scalars::signless(size.ty(ir)), ir);
        match size.ty(ir).is_unsigned() {
            true => arith::IndexCastUI::new(signless).result(Type::index()).value(ir),
            false => as_index(ir, size),
        }
    };
    if let Some(map) = broadcasting(operand, &axes, op.result_type(ir).rank()?, ir) {
        return refill(op, vec![(operand, map)], ir, &size, &mut copying);
    }
    let (zero, one) = (index(ir, 0), index(ir, 1));
    let expands = |axis| {
        let size = size_of(ir, operand, axis);
        insert_or_fold(ir, arith::CmpI::new(size, one).predicate(CmpIPredicate::Eq))
    };
    let expanding: Vec<Value> = (0..axes.len() as i64).map(expands).collect();
    refill(op, Vec::new(), ir, &size, &mut |ir, _| {
        let position = |(&expands, &axis): (&Value, &i64)| {
            let own = loop_index(ir, axis);
            insert_or_fold(ir, arith::Select::new(expands, zero, own))
        };
        let indices: Vec<Value> = expanding.iter().zip(&axes).map(position).collect();
        Ok(vec![tensor::Extract::of(operand, &indices, ir).value(ir)])
    })
}

fn reshape(op: Op, ir: &mut Ir) -> Rewrite {
    if let Some(dynamic) = twins::cast::<stablehlo::DynamicReshape>(op, ir) {
        let sizes = dynamic.output_shape(ir);
        require(sizes.ty(ir).has_static_shape() && !sizes.ty(ir).element().is_unsigned())?;
        return tensor::Reshape::new(dynamic.operand(ir), sizes).replace(op, ir);
    }
    let operand = twins::cast::<stablehlo::Reshape>(op, ir)?.operand(ir);
    let sizes = arith::Constant::of(Dense::int_vector(Type::index(), op.result_type(ir).static_shape()?)).value(ir);
    tensor::Reshape::new(operand, sizes).replace(op, ir)
}

fn slice(op: Op, ir: &mut Ir) -> Rewrite {
    let slice = twins::cast::<stablehlo::Slice>(op, ir)?;
    let (starts, limits, strides) = (slice.start_indices(ir), slice.limit_indices(ir), slice.strides(ir));
    let count = |axis: usize| ((limits[axis] - starts[axis]) as u64).div_ceil(strides[axis] as u64) as i64;
    let sizes: Vec<i64> = (0..shape_of(slice.operand(ir), ir).len()).map(count).collect();
    let new = tensor::ExtractSlice::new(slice.operand(ir), [], [], []);
    let new = new.static_offsets(&starts).static_sizes(&sizes).static_strides(&strides);
    replace_casting(op, new.result(op.result_type(ir).with_shape(&sizes)), ir)
}
