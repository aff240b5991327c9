//! Broadcasting shapes, and testing whether they can be broadcast.

use relit_ir::tensor::shape::broadcast;
use relit_rewrite::prelude::*;

use super::constants::{extents, shape_attr};
use super::types::extent_tensor;
use super::{Broadcast, ConstShape, FromExtentTensor, SHAPE_TYPE, ShapeOf};
use crate::shaped::{cast_to, replace_casting};
use crate::tensor;

pub fn verify_constraint(op: Op, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.operands(ir).len() >= 2, "required at least 2 input shapes");
    Ok(())
}

pub fn fold(op: Broadcast, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if let &[only] = op.shapes(ir) {
        return (only.ty(ir) == op.result_type(ir)).then(|| only.into());
    }
    let first = extents(*constants.first()?)?;
    Some(shape_attr(&constants[1..].iter().try_fold(first, |all, &next| broadcast(&all, &extents(next)?))?).into())
}

pub fn fold_is_broadcastable(_: Op, constants: &[Option<Attr>], _: &mut Ir) -> Fold {
    (constants.len() < 2).then(|| Attr::bool(true).into())
}

/// A failing constraint stays, since it stands for an error at run time.
pub fn fold_constraint(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let known = |(&shape, &constant): (&Value, &Option<Attr>)| match ir.producer::<ShapeOf>(shape) {
        Some(shape_of) => shape_of.arg(ir).ty(ir).shape().map(Vec::from),
        None => extents(constant),
    };
    let non_scalars = constants.iter().filter(|&&constant| extents(constant).is_none_or(|it| !it.is_empty())).count();
    let shapes: Option<Vec<_>> = op.operands(ir).iter().zip(constants).map(known).collect();
    (non_scalars <= 1 || are_surely_broadcastable(&shapes?)).then(|| Attr::bool(true).into())
}

/// Whether, along each axis from the end, the sizes other than 1 are one dynamic size or equal static ones.
fn are_surely_broadcastable(shapes: &[Vec<i64>]) -> bool {
    (0..shapes.iter().map(Vec::len).max().unwrap_or(0)).all(|from_end| {
        let mut sizes = shapes.iter().filter_map(|shape| shape.iter().nth_back(from_end)).filter(|&&size| size != 1);
        sizes.next().is_none_or(|&first| sizes.all(|&size| size == first && size != DYNAMIC))
    })
}

/// Replaces `op` with the same on other operands.
pub fn with_operands(op: impl View, ir: &mut Ir, operands: &[Value]) -> Rewrite {
    let op = op.op();
    NewOp::new(op.def(ir)).operands(operands).attrs(op.attrs(ir)).replace(op, ir)
}

/// An operand counts once.
pub fn repeated_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let mut seen = Set::new();
    let distinct: Vec<_> = op.operands(ir).iter().copied().filter(|&operand| seen.insert(operand)).collect();
    require(distinct.len() < op.operands(ir).len())?;
    with_operands(op, ir, &distinct)
}

/// The shape of a scalar broadcasts with anything, and adds nothing.
pub fn scalar_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let is_scalar = |shape: Value| {
        shape.ty(ir).dim(0) == Some(0) || ir.producer::<ConstShape>(shape).is_some_and(|it| it.shape(ir).is_empty())
    };
    let others: Vec<_> = op.operands(ir).iter().copied().filter(|&shape| !is_scalar(shape)).collect();
    match others.len() {
        count if count == op.operands(ir).len() => None,
        0 | 1 if !op.is::<Broadcast>(ir) => super::ConstWitness::of(true).replace(op, ir),
        0 => {
            let scalar = super::constants::materialize(ir, shape_attr(&[]), op.result_type(ir))?;
            ir.replace(op, [scalar])
        }
        _ => with_operands(op, ir, &others),
    }
}

/// An extent tensor needs no cast that forgets its length.
pub fn cast_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let uncast =
        |&shape: &Value| tensor::uncast(shape, ir).filter(|_| !shape.ty(ir).has_static_shape()).unwrap_or(shape);
    let operands: Vec<_> = op.operands(ir).iter().map(uncast).collect();
    require(operands != op.operands(ir))?;
    with_operands(op, ir, &operands)
}

/// The rank of a broadcast is the greatest of its operands' ranks.
pub fn known_rank(op: Broadcast, ir: &mut Ir) -> Rewrite {
    if op.result_type(ir) != extent_tensor(None) {
        return None;
    }
    let rank = op.shapes(ir).iter().try_fold(0, |rank, shape| Some(rank.max(shape.ty(ir).dim(0)?)))?;
    replace_casting(op, NewOp::like(op, ir).result(extent_tensor(Some(rank as usize))), ir)
}

/// The constant operands are broadcast now.
pub fn constant_operands(op: Broadcast, ir: &mut Ir) -> Rewrite {
    let (mut merged, mut others) = (Vec::new(), Vec::new());
    for &shape in op.shapes(ir) {
        let constant = ir.producer::<ConstShape>(shape).and_then(|_| extents(shape.constant(ir)));
        match constant.and_then(|constant| broadcast(&merged, &constant)) {
            Some(both) => merged = both,
            None => others.push(shape),
        }
    }
    if op.shapes(ir).len() - others.len() < 2 {
        return None;
    }
    others.push(ConstShape::of(&merged).value(ir));
    with_operands(op, ir, &others)
}

/// The broadcast of one shape is that shape.
pub fn single_operand(op: Broadcast, ir: &mut Ir) -> Rewrite {
    let (&[shape], ty) = (op.shapes(ir), op.result_type(ir)) else { return None };
    if ty.is(&SHAPE_TYPE) && shape.ty(ir) != ty {
        return FromExtentTensor::new(shape).replace(op, ir);
    }
    require(tensor::can_cast(shape.ty(ir), ty))?;
    let cast = cast_to(ir, shape, ty);
    ir.replace(op, [cast])
}
