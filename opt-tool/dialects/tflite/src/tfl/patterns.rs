//! The canonicalization patterns of ops without regions.

use relit_core_dialects::arith;
use relit_ir::def::Slot;
use relit_ir::tensor::{permutation, shape};
use relit_rewrite::prelude::*;

use super::{BroadcastTo, Cast, Kit, NoValue, Pack, Reshape, Transpose, Unpack};

/// A reshape of a reshape needs only the second.
pub fn reshape_of_reshape(op: Reshape, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Reshape>(op.input(ir))?;
    Reshape::new(inner.input(ir), op.shape(ir)).replace(op, ir)
}

/// Packing all that an unpack gives, in order and along the same axis, undoes it.
pub fn pack_of_unpack(op: Pack, ir: &mut Ir) -> Rewrite {
    let unpack = ir.producer::<Unpack>(op.values(ir)[0])?;
    require(unpack.outputs(ir) == op.values(ir) && unpack.axis(ir) == op.axis(ir))?;
    require(unpack.input(ir).ty(ir) == op.result_type(ir))?;
    ir.replace(op, [unpack.input(ir)])
}

/// Packing one tensor only adds a dimension.
pub fn pack_of_one(op: Pack, ir: &mut Ir) -> Rewrite {
    let &[input] = op.values(ir) else { return None };
    require(input.ty(ir).has_static_shape())?;
    let sizes = Dense::i32_vector(op.result_type(ir).static_shape()?)?;
    Reshape::new(input, arith::Constant::make(ir, sizes)).replace(op, ir)
}

/// A broadcast that repeats nothing is a reshape.
pub fn broadcast_without_copies(op: BroadcastTo, ir: &mut Ir) -> Rewrite {
    let (input, shape) = (op.input(ir), op.shape(ir));
    require(input.ty(ir).element_count()? == op.result_type(ir).element_count()?)?;
    let narrow = shape.ty(ir).with_element(Type::i32());
    let shape = if shape.ty(ir) == narrow { shape } else { Cast::new(shape).result(narrow).value(ir) };
    Reshape::new(input, shape).replace(op, ir)
}

/// Constant `i64` indices become `i32` if they all fit, which more delegates can run.
pub fn narrow_indices(op: Op, ir: &mut Ir, operands: &[Slot]) -> Rewrite {
    let mut narrowed = Vec::new();
    for slot in operands {
        let &Slot::Operand(index) = slot else { continue };
        let Some(wide) = op.operand(ir, index).dense(ir).filter(|it| it.element_type().is_int(64)) else { continue };
        let values = op.operand(ir, index).ints(ir)?;
        require(values.iter().all(|&value| i32::try_from(value).is_ok()))?;
        narrowed.push((index, Dense::from_i64s(wide.ty().with_element(Type::i32()), values)));
    }
    for &(index, values) in &narrowed {
        let narrow = arith::Constant::make(ir, values);
        ir.set_operand(op, index, narrow);
    }
    require(!narrowed.is_empty())
}

/// A bias of float zeros is left out.
pub fn drop_zero_bias(op: Op, ir: &mut Ir, bias: Slot) -> Rewrite {
    let Slot::Operand(index) = bias else { return None };
    let floats = op.operand(ir, index).dense(ir).filter(|bias| bias.has_floats())?.tensor()?;
    require(floats.all(|value| value.is_zero()))?;
    let none = NoValue::unit().value(ir);
    ir.set_operand(op, index, none);
    Some(())
}

/// A transpose that leaves each axis in its place does nothing.
pub fn identity_transpose(op: Transpose, ir: &mut Ir) -> Rewrite {
    require(permutation::is_identity(&op.perm(ir).ints(ir)?) && op.input(ir).ty(ir) == op.result_type(ir))?;
    ir.replace(op, [op.input(ir)])
}

/// A transpose with more dimensions than the runtime takes is done without those of size 1.
pub fn transpose_without_unit_dims(op: Transpose, ir: &mut Ir) -> Rewrite {
    const MAX_RANK: usize = 6;
    let (sizes, restored) = (op.input(ir).ty(ir).static_shape()?, op.result_type(ir).static_shape()?);
    let kept: Vec<i64> = (0..).zip(sizes).filter(|&(_, &size)| size != 1).map(|(axis, _)| axis).collect();
    require(sizes.len() > MAX_RANK && kept.len() <= MAX_RANK && Dense::i32_vector(sizes).is_some())?;
    let position = |from| Some(kept.binary_search(&(shape::axis(from, sizes.len())? as i64)).ok()? as i64);
    let order: Vec<i64> = op.perm(ir).ints(ir)?.into_iter().filter_map(position).collect();
    let small = Kit::reshape(ir, op.input(ir), &permutation::pick(sizes, &kept));
    let moved = Kit::transpose(ir, small, &order);
    Kit::reshaping(ir, moved, restored).replace(op, ir)
}
