//! Ops that cut tensors, or replace a part.

use relit_hlo::mhlo;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{convert, index_type, int, start_type};
use crate::matchers::values::dims;

pub fn slice<T: Target>(op: mhlo::Slice, ir: &mut Ir) -> Rewrite {
    let (input, lists) = (op.operand(ir), [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)]);
    // No axis is longer, so any longer stride takes the same one element.
    let lists = lists.map(|list| Vec::from_iter(list.into_iter().map(|number| number.min(i32::MAX.into()))));
    let lists = lists.map(|list| T::Const::i64s(ir, &list));
    T::strided_slice(ir, input, lists).replace(op, ir)
}

pub fn real_dynamic_slice<T: Target>(op: mhlo::RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    let (input, lists) = (op.operand(ir), [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)]);
    let element = index_type(op.strides(ir).ty(ir).element())?;
    let lists = lists.map(|list| convert(ir, list, element));
    T::strided_slice(ir, input, lists).replace(op, ir)
}

/// The signed type for the scalars at which a slice or an update starts.
pub fn starts_type(starts: &[Value], ir: &Ir) -> Option<Type> {
    start_type(starts.first()?.ty(ir).element(), ir)
}

fn pack<T: Target>(scalars: &[Value], element: Type, ir: &mut Ir) -> Value {
    T::pack(scalars).result(Type::tensor(&[scalars.len() as i64], element)).value(ir)
}

/// A slice from starts that are clamped, so that it stays inside the operand.
pub fn dynamic_slice<T: Target>(op: mhlo::DynamicSlice, ir: &mut Ir) -> Rewrite {
    let (input, mut starts, sizes) = (op.operand(ir), op.start_indices(ir).to_vec(), op.slice_sizes(ir));
    let element = starts_type(&starts, ir).filter(|_| input.ty(ir).has_static_shape())?;
    let zero = int::<T::Const>(ir, element, 0);
    for (start, (whole, size)) in starts.iter_mut().zip(dims(input, ir).iter().zip(&sizes)) {
        *start = T::clamp_start(ir, *start, zero, whole - size);
    }
    let operands = [input, pack::<T>(&starts, element, ir), T::Const::i64s(ir, &sizes)];
    NewOp::new(T::Slice::DEF).operands(operands).replace(op, ir)
}

pub fn dynamic_update_slice<T: Target>(op: mhlo::DynamicUpdateSlice, ir: &mut Ir) -> Rewrite {
    let starts = op.start_indices(ir).to_vec();
    let element = starts_type(&starts, ir)?;
    let starts: Vec<Value> = starts.into_iter().map(|start| convert(ir, start, element)).collect();
    let operands = [op.operand(ir), op.update(ir), pack::<T>(&starts, element, ir)];
    NewOp::new(T::UpdateSlice::DEF).operands(operands).replace(op, ir)
}
