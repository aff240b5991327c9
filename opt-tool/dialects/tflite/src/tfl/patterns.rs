//! The canonicalization patterns of ops without regions.

use relit_core_dialects::arith;
use relit_ir::def::Slot;
use relit_ir::tensor::shape::axis;
use relit_rewrite::prelude::*;

use super::verify::constant_ints;
use super::{BroadcastTo, Cast, NoValue, Pack, Reshape, Transpose, Unpack};

fn fit_i32(values: &[i64]) -> bool {
    values.iter().all(|&value| i32::try_from(value).is_ok())
}

/// A constant list of `i32`, if all of `values` fit.
fn i32_list(values: &[i64]) -> Option<arith::New<arith::Constant>> {
    fit_i32(values).then(|| arith::Constant::of(Dense::int_vector(Type::i32(), values)))
}

/// A reshape of a reshape needs only the second.
pub fn reshape_of_reshape(op: Reshape, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Reshape>(op.input(ir))?;
    Reshape::build().operands([inner.input(ir), op.shape(ir)]).replace(op, ir)
}

/// Packing all that an unpack gives, in order and along the same axis, undoes it.
pub fn pack_of_unpack(op: Pack, ir: &mut Ir) -> Rewrite {
    let unpack = ir.producer::<Unpack>(op.values(ir)[0])?;
    let undoes = unpack.outputs(ir) == op.values(ir) && unpack.axis(ir) == op.axis(ir);
    let whole = Some(unpack.input(ir)).filter(|whole| undoes && whole.ty(ir) == op.result_type(ir))?;
    ir.replace(op, [whole])
}

/// Packing one tensor only adds a dimension.
pub fn pack_of_one(op: Pack, ir: &mut Ir) -> Rewrite {
    let &[input] = op.values(ir) else { return None };
    let sizes = op.result_type(ir).static_shape().filter(|_| input.ty(ir).has_static_shape())?;
    let shape = i32_list(sizes)?.value(ir);
    Reshape::build().operands([input, shape]).replace(op, ir)
}

/// A broadcast that repeats nothing is a reshape.
pub fn broadcast_without_copies(op: BroadcastTo, ir: &mut Ir) -> Rewrite {
    let (input, shape) = (op.input(ir), op.shape(ir));
    if input.ty(ir).element_count()? != op.result_type(ir).element_count()? {
        return None;
    }
    let narrow = shape.ty(ir).with_element(Type::i32());
    let shape = if shape.ty(ir) == narrow { shape } else { Cast::build().operand(shape).result(narrow).value(ir) };
    Reshape::build().operands([input, shape]).replace(op, ir)
}

/// Constant `i64` indices become `i32` if they all fit, which more delegates can run.
pub fn narrow_indices(op: Op, ir: &mut Ir, operands: &[Slot]) -> Rewrite {
    let mut narrowed = Vec::new();
    for slot in operands {
        let &Slot::Operand(index) = slot else { continue };
        let Some(wide) = op.operand(ir, index).dense(ir).filter(|it| it.element_type().is_int(64)) else { continue };
        let values = constant_ints(op.operand(ir, index), ir).filter(|values| fit_i32(values))?;
        narrowed.push((index, Dense::from_i64s(wide.ty().with_element(Type::i32()), values)));
    }
    for &(index, values) in &narrowed {
        let narrow = arith::Constant::of(values).value(ir);
        ir.set_operand(op, index, narrow);
    }
    (!narrowed.is_empty()).then_some(())
}

/// A bias of float zeros is left out.
pub fn drop_zero_bias(op: Op, ir: &mut Ir, bias: Slot) -> Rewrite {
    let Slot::Operand(index) = bias else { return None };
    let floats = op.operand(ir, index).dense(ir).filter(|bias| bias.has_floats())?.tensor()?;
    floats.all(|value| value.is_zero()).then(|| {
        let none = NoValue::unit().value(ir);
        ir.set_operand(op, index, none);
    })
}

/// A transpose that leaves each axis in its place does nothing.
pub fn identity_transpose(op: Transpose, ir: &mut Ir) -> Rewrite {
    let is_identity = constant_ints(op.perm(ir), ir)?.into_iter().zip(0..).all(|(from, to)| from == to);
    let input = Some(op.input(ir)).filter(|input| is_identity && input.ty(ir) == op.result_type(ir))?;
    ir.replace(op, [input])
}

/// A transpose with more dimensions than the runtime takes is done without those of size 1.
pub fn transpose_without_unit_dims(op: Transpose, ir: &mut Ir) -> Rewrite {
    const MAX_RANK: usize = 6;
    let input = op.input(ir).ty(ir);
    let shape = input.static_shape().filter(|shape| shape.len() > MAX_RANK)?;
    let kept: Vec<usize> = (0..shape.len()).filter(|&axis| shape[axis] != 1).collect();
    if kept.len() > MAX_RANK {
        return None;
    }
    let position = |&from: &i64| kept.binary_search(&axis(from, shape.len())?).ok();
    let perm: Vec<usize> = constant_ints(op.perm(ir), ir)?.iter().filter_map(position).collect();
    let before: Vec<i64> = kept.iter().map(|&axis| shape[axis]).collect();
    let after: Vec<i64> = perm.iter().map(|&from| before[from]).collect();
    let perm: Vec<i64> = perm.into_iter().map(|from| from as i64).collect();
    let [squeezed, perm, restored] =
        [i32_list(&before)?, i32_list(&perm)?, i32_list(op.result_type(ir).static_shape()?)?];

    let operands = [op.input(ir), squeezed.value(ir)];
    let small = Reshape::build().operands(operands).result(input.with_shape(&before)).value(ir);
    let operands = [small, perm.value(ir)];
    let moved = Transpose::build().operands(operands).result(input.with_shape(&after)).value(ir);
    let operands = [moved, restored.value(ir)];
    Reshape::build().operands(operands).replace(op, ir)
}
