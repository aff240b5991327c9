//! The result types of the ops that broadcast their operands.

use relit_ir::tensor::shape::broadcast;

use super::{BroadcastBinary, BroadcastSelect};
use crate::rules::prelude::*;

/// The shape of both operands together, with the axes of the smaller one at `axes` or else last.
/// Operands that do not fit are only refused at run time, so their shape is just unknown.
fn common_shape(lhs: Type, rhs: Type, axes: Option<Vec<i64>>) -> Option<Vec<i64>> {
    let (lhs, rhs) = (lhs.shape()?, rhs.shape()?);
    let Some(axes) = axes.filter(|_| lhs.len() != rhs.len()) else { return broadcast(lhs, rhs) };
    let (small, large) = if lhs.len() < rhs.len() { (lhs, rhs) } else { (rhs, lhs) };
    if axes.len() != small.len() || !axes.iter().all(|&axis| is_axis(axis, large.len())) {
        return None;
    }
    let mut shape = large.to_vec();
    for (&axis, size) in axes.iter().zip(broadcast(small, &pick(large, &axes))?) {
        shape[axis as usize] = size;
    }
    Some(shape)
}

/// The type of a tensor of this shape, with the bounds that all operands together give it.
fn result(op: Op, shape: Option<Vec<i64>>, element: Type, ir: &Ir) -> Inferred {
    let operands = op.operand_types(ir);
    let has_shape = |common: &Vec<Extent>| Some(Vec::from_iter(common.iter().map(|extent| extent.size))) == shape;
    Ok(vec![match crate::broadcast::common_extents(&operands).ok().filter(has_shape) {
        Some(common) => types::tensor(&common, element, operands[0]),
        None => Type::tensor_of(shape.as_deref(), element),
    }])
}

fn binary(op: BroadcastBinary, ir: &Ir, element: impl FnOnce(Type) -> Type) -> Inferred {
    let (lhs, rhs) = (op.lhs(ir).ty(ir), op.rhs(ir).ty(ir));
    demand!(types::compatible_elements(lhs, rhs), "mismatched operand types");
    result(op.op(), common_shape(lhs, rhs, op.broadcast_dimensions(ir)), element(lhs.element()), ir)
}

pub fn arithmetic(op: BroadcastBinary, ir: &Ir) -> Inferred {
    binary(op, ir, |element| element)
}

pub fn complex(op: BroadcastBinary, ir: &Ir) -> Inferred {
    binary(op, ir, Type::complex)
}

pub fn compare(op: BroadcastBinary, ir: &Ir) -> Inferred {
    binary(op, ir, |_| Type::i1())
}

pub fn select(op: BroadcastSelect, ir: &Ir) -> Inferred {
    let (on_true, on_false) = (op.on_true(ir).ty(ir), op.on_false(ir).ty(ir));
    demand!(on_true.element() == on_false.element(), "mismatched operand types");
    let shape = common_shape(on_true, on_false, None).and_then(|shape| broadcast(&shape, dims_of(op.pred(ir), ir)));
    result(*op, shape, on_true.element(), ir)
}
