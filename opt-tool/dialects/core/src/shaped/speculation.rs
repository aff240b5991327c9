//! Which ops on shaped values may run where they otherwise would not: those whose indices and sizes cannot be wrong.

use relit_rewrite::prelude::*;

use super::slice::Slice;
use super::{knows_as_much, shape_of};
use crate::mixed::Mixed;
use crate::{arith, shape};

fn has_element(tensor: Value, indices: &[Value], ir: &Ir) -> bool {
    let is_inside = |(&index, &size)| Mixed::Dynamic(index).constant(ir).is_some_and(|it| (0..size).contains(&it));
    indices.iter().zip(shape_of(tensor, ir)).all(is_inside)
}

fn has_slice(whole: Value, op: Op, ir: &Ir) -> bool {
    let slice = Slice::of(op, ir);
    let slice = slice.folded(ir).unwrap_or(slice);
    whole.ty(ir).has_static_shape()
        && slice.indices().all(|index| index.stored() >= 0)
        && slice.check_bounds(shape_of(whole, ir)).is_ok()
}

/// For the ops of `tensor` and `memref`.
pub fn stays_in_bounds(op: Op, ir: &Ir) -> bool {
    let operands = op.operands(ir);
    let is_static = |value: &Value| value.ty(ir).has_static_shape();
    match op.def(ir).mnemonic() {
        "extract" => has_element(operands[0], &operands[1..], ir),
        "insert" => has_element(operands[1], &operands[2..], ir),
        "extract_slice" | "subview" => has_slice(operands[0], op, ir),
        "insert_slice" => has_slice(operands[1], op, ir),
        "cast" | "bitcast" => {
            let known = operands[0].ty(ir).shape();
            op.result_type(ir).shape().is_none_or(|promised| known.is_some_and(|it| knows_as_much(it, promised)))
        }
        "concat" | "expand_shape" | "pad" => operands.iter().all(is_static),
        "empty" => operands.is_empty(),
        "splat" => operands.len() == 1,
        "gather" | "scatter" | "reshape" | "view" => false,
        _ => true,
    }
}

/// For the ops of `shape`. An error is a value of its own types, but undefined for an index or an extent tensor.
pub fn holds_errors(op: Op, ir: &Ir) -> bool {
    match op.def(ir).mnemonic() {
        "div" => arith::is_safe_divisor(shape::Div::wrap(op).rhs(ir), ir, true),
        "dim" => super::is_dim_in_range(op, ir),
        "broadcast" | "get_extent" | "split_at" | "size_to_index" | "to_extent_tensor" => {
            op.result_types(ir).iter().all(|&ty| ty == shape::shape_type() || ty == shape::size_type())
        }
        _ => true,
    }
}
