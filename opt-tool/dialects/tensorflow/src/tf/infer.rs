//! Result types that follow from an op's operands and attributes.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;

use crate::tf_type::{drop_ref, refine};

pub type Inferred = Result<Vec<Type>, Diagnostic>;

pub fn constant(op: Op, ir: &Ir) -> Inferred {
    let ty = op.attr(ir, "value").and_then(Attr::ty);
    Ok(vec![ty.ok_or_else(|| op.plain_error(ir, "missing attribute 'value'"))?])
}

/// All that the operands' types say together.
pub fn merged_operands(op: Op, ir: &Ir) -> Inferred {
    let types = op.operands(ir).iter().map(|operand| drop_ref(operand.ty(ir)));
    let merged = types.reduce(|known, next| refine(known, next).unwrap_or(known));
    Ok(vec![merged.ok_or_else(|| op.error(ir, "expected 1 or more operands, but found 0"))?])
}

fn broadcast_shape(op: Op, ir: &Ir) -> Option<Vec<i64>> {
    op.operands(ir).iter().try_fold(Vec::new(), |known, next| shape::broadcast(&known, next.ty(ir).shape()?))
}

/// The broadcast shape. Its elements are the operands', or else the bools or complex numbers that the op yields.
pub fn broadcast(op: Op, ir: &Ir) -> Inferred {
    let (element, shape) = (merged_operands(op, ir)?[0].element(), broadcast_shape(op, ir));
    let tensor = |element| Type::tensor_of(shape.as_deref(), element);
    let mut candidates = [element, Type::i1(), Type::complex(element)].into_iter().map(tensor);
    Ok(vec![candidates.find(|&ty| (op.def(ir).results[0].constraint.accepts)(ty)).unwrap_or(tensor(element))])
}

/// The broadcast shape, with the elements of the two choices rather than those of the condition.
pub fn selection(op: Op, ir: &Ir) -> Inferred {
    let choice = op.operands(ir).get(1).ok_or_else(|| op.error(ir, "expected 3 operands"))?;
    Ok(vec![Type::tensor_of(broadcast_shape(op, ir).as_deref(), drop_ref(choice.ty(ir)).element())])
}

/// Bools of the broadcast shape, or of any shape if the operands do not broadcast.
pub fn equality(op: Op, ir: &Ir) -> Inferred {
    Ok(vec![Type::tensor_of(broadcast_shape(op, ir).as_deref(), Type::i1())])
}
