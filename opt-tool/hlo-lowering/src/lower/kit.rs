//! The steps that the patterns share. Each makes its ops at the cursor, and none if there is nothing to do.

use relit_core_dialects::arith;
use relit_hlo::mhlo;
use relit_ir::tensor::{BinaryOp, permutation, shape};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

use super::Target;
use crate::matchers::values::dims;

/// An op without attributes.
pub fn make<V: OpKind>(ir: &mut Ir, operands: &[Value], ty: Type) -> Value {
    NewOp::new(V::DEF).operands(operands).result(ty).value(ir)
}

pub fn combine<T: Target>(ir: &mut Ir, operator: BinaryOp, a: Value, b: Value, ty: Type) -> Value {
    T::combine(operator, a, b).result(ty).value(ir)
}

/// Replaces `op` with what stands for it. Where the two types say different things of a size, that of `op` is kept.
pub fn finish(op: impl View, result: Value, ir: &mut Ir) -> Rewrite {
    let ty = op.op().result_type(ir);
    if result.ty(ir) == ty {
        return ir.replace(op, [result]);
    }
    mhlo::Convert::new(result).replace(op, ir)
}

/// Erases the op of `value` if nothing uses it, and likewise up its first operands, as far as a constant.
pub fn erase_if_unused(mut value: Value, ir: &mut Ir) {
    while let Some(op) = value.defining_op(ir).filter(|op| op.is_trivially_dead(ir)) {
        let Some(&operand) = op.operands(ir).first() else { break };
        ir.erase(op);
        value = operand;
    }
}

pub fn transpose(ir: &mut Ir, input: Value, order: &[i64]) -> Value {
    if permutation::is_identity(order) {
        return input;
    }
    mhlo::Transpose::new(input).permutation(order).result(transposed_type(input.ty(ir), order)).value(ir)
}

pub fn reverse(ir: &mut Ir, input: Value, axes: &[i64]) -> Value {
    if axes.is_empty() {
        return input;
    }
    mhlo::Reverse::new(input).dimensions(axes).result(input.ty(ir)).value(ir)
}

pub fn convert(ir: &mut Ir, input: Value, element: Type) -> Value {
    if input.ty(ir).element() == element {
        return input;
    }
    mhlo::Convert::new(input).result(input.ty(ir).with_element(element)).value(ir)
}

/// The block from `starts` up to `limits`, in a tensor of a static shape.
pub fn slice(ir: &mut Ir, input: Value, starts: &[i64], limits: &[i64]) -> Value {
    let new = mhlo::Slice::new(input).start_indices(starts).limit_indices(limits);
    new.strides(&vec![1; starts.len()]).value(ir)
}

/// Adds `sides` to each axis, and `gaps` between its elements.
pub fn pad(ir: &mut Ir, input: Value, filler: Value, sides: &[[i64; 2]], gaps: &[i64]) -> Value {
    let [low, high] = [0, 1].map(|side| sides.iter().map(|amounts| amounts[side]).collect::<Vec<_>>());
    mhlo::Pad::new(input, filler).edge_padding_low(&low).edge_padding_high(&high).interior_padding(gaps).value(ir)
}

/// The low and high padding of each axis, as one tensor.
pub fn padding(sides: &[[i64; 2]]) -> Dense {
    Dense::from_i64s(Type::tensor(&[sides.len() as i64, 2], Type::i64()), sides.concat())
}

pub fn zero(ir: &mut Ir, like: Value) -> Value {
    let element = like.ty(ir).element();
    arith::Constant::scalar(ir, element, 0.0)
}

pub fn int<C: ConstantOp>(ir: &mut Ir, element: Type, number: i64) -> Value {
    C::make(ir, Dense::from_i64s(Type::tensor(&[], element), [number]))
}

/// The numbers by which an op of the target is told a shape, with -1 for a size that it has to work out.
pub fn spelled(ir: &Ir, sizes: &[i64]) -> Vec<i64> {
    let is_literal = upstream_fault!(ir, "dynamic-size-as-number", "an unknown size becomes the least i64, not -1");
    if is_literal { sizes.to_vec() } else { shape::spelled(sizes) }
}

/// Whether [`reshape`] can give `to` from `from`.
pub fn can_reshape(from: &[i64], to: &[i64]) -> bool {
    from == to || to.iter().filter(|&&size| size == DYNAMIC).count() <= usize::from(!to.contains(&0))
}

pub fn reshape<T: Target>(ir: &mut Ir, input: Value, shape: &[i64]) -> Value {
    if dims(input, ir) == shape {
        return input;
    }
    let sizes = spelled(ir, shape);
    let sizes = arith::Constant::i64s(ir, &sizes);
    T::reshape(ir, input, sizes).result(input.ty(ir).with_shape(shape)).value(ir)
}

/// Whether [`crop`] can take `sides` from a tensor of this shape.
pub fn can_crop(shape: &[i64], sides: &[[i64; 2]]) -> bool {
    let fits = |(&size, &[low, high]): (&i64, &[i64; 2])| if size == DYNAMIC { high == 0 } else { low + high <= size };
    shape.iter().zip(sides).all(fits)
}

/// Takes `sides` from the two ends of each axis.
pub fn crop<T: Target, C: ConstantOp>(ir: &mut Ir, input: Value, sides: &[[i64; 2]]) -> Value {
    if sides.iter().all(|&amounts| amounts == [0, 0]) {
        return input;
    }
    let rest = |(&size, [low, high]): (&i64, &[i64; 2])| if size == DYNAMIC { size } else { size - low - high };
    let shape: Vec<i64> = dims(input, ir).iter().zip(sides).map(rest).collect();
    let (starts, sizes): (Vec<i64>, _) = (sides.iter().map(|[low, _]| *low).collect(), spelled(ir, &shape));
    let (operands, ty) = ([input, C::i64s(ir, &starts), C::i64s(ir, &sizes)], input.ty(ir).with_shape(&shape));
    make::<T::Slice>(ir, &operands, ty)
}

/// What padding adds to each side, and what it takes away.
pub fn split_padding(sides: &[[i64; 2]]) -> [Vec<[i64; 2]>; 2] {
    [1, -1].map(|sign| sides.iter().map(|amounts| amounts.map(|amount| amount.saturating_mul(sign).max(0))).collect())
}

/// The one of `i32` and `i64` that holds every index of the type `element`.
pub fn index_type(element: Type) -> Option<Type> {
    let width = element.bit_width()? + u32::from(element.is_unsigned());
    [Type::i32(), Type::i64()].into_iter().find(|ty| ty.bit_width() >= Some(width))
}

/// The same for the start of a slice.
pub fn start_type(element: Type, ir: &Ir) -> Option<Type> {
    if element.is_unsigned() && upstream_fault!(ir, "unsigned-start", "a large unsigned start becomes a negative one") {
        return Some(Type::int(element.bit_width()?.max(32)));
    }
    index_type(element)
}
