//! Shapes, and ops that move elements.

use relit_ir::tensor::{Element, Tensor};
use relit_rewrite::prelude::*;

use super::{Constants, by_kernel, has_no_activation, ints, is_worth_folding, tensor, to_constant, to_value};
use crate::tfl::{Concatenation, Reshape, verify};

/// An op that gives its first operand's own static shape does nothing.
pub fn same_static_type(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    to_value(op, ir, op.operand(ir, 0)).filter(|_| op.result_type(ir).has_static_shape())
}

pub fn squeeze(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    to_value(op, ir, op.operand(ir, 0)).filter(|_| op.result_type(ir).is_ranked_tensor())
}

fn integer_result(op: Op, ir: &Ir) -> Option<Element> {
    Some(op.result_type(ir).element()).filter(|element| element.is_integer())?.as_element()
}

pub fn rank(op: Op, constants: Constants, ir: &mut Ir) -> Fold {
    // Importers give rank 0 to some tensors whose rank they do not know.
    let declared = op.operand(ir, 0).ty(ir).rank().filter(|&rank| rank > 0);
    let rank = constants[0].and_then(|constant| constant.ty()?.rank()).or(declared)?;
    let splat = Tensor::splat(op.result_type(ir).static_shape()?, &integer_result(op, ir)?.of_i64(rank as i64));
    to_constant(op, ir, splat?)
}

pub fn shape(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    let sizes = op.operand(ir, 0).ty(ir).static_shape()?;
    require(op.result_type(ir).element().is_int(64) || sizes.iter().all(|&size| i32::try_from(size).is_ok()))?;
    to_constant(op, ir, Tensor::from_i64s(&[sizes.len() as i64], integer_result(op, ir)?, sizes.iter().copied())?)
}

pub fn reshape(op: Reshape, constants: Constants, ir: &mut Ir) -> Fold {
    if let Some(unchanged) = same_static_type(*op, constants, ir) {
        return Some(unchanged);
    }
    let (input, ty) = (constants[0]?, op.result_type(ir));
    let sizes = match ty.static_shape() {
        Some(sizes) => sizes.to_vec(),
        None => verify::resolve_sizes(ints(constants[1])?, input.ty()?.static_shape()).ok()?,
    };
    let reshaped = input.ty()?.with_shape(&sizes);
    if reshaped.element_count() != input.ty()?.element_count() {
        return None;
    }
    match input.kind() {
        AttrKind::DenseStrings { strings, .. } => Some(Attr::dense_strings(reshaped, strings.to_vec()).into()),
        _ => Some(input.as_dense()?.with_type(reshaped).into()),
    }
}

/// Joins constants, or else drops the operands that are empty.
pub fn concatenation(op: Concatenation, constants: Constants, ir: &mut Ir) -> Fold {
    if !has_no_activation(*op, ir) || !is_worth_folding(*op, ir) {
        return None;
    }
    if op.result_type(ir).has_static_shape() && constants.iter().all(|&part| tensor(part).is_some()) {
        return by_kernel(*op, constants, ir);
    }
    let kept: Vec<Value> = op.values(ir).iter().copied().filter(|it| it.ty(ir).element_count() != Some(0)).collect();
    match kept[..] {
        _ if kept.len() == constants.len() => None,
        [] => None,
        [only] => to_value(*op, ir, only),
        _ => {
            ir.set_operands(op, kept);
            Some(Folded::InPlace)
        }
    }
}
