//! The ops that make a tensor out of sizes and scalars.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;

use super::{Cast, Empty, FromElements, Generate, Splat, is_as_precise};
use crate::mixed::{self, Mixed, dynamic_count};
use crate::shaped::{fold_sizes, replace_casting, shape_of};

pub fn verify_size_count(op: Op, ir: &Ir, sizes: Slot) -> Verdict {
    let (given, wanted) = (op.values(ir, sizes).len(), dynamic_count(shape_of(op.result(ir), ir)));
    ensure!(op, ir, given == wanted, "incorrect number of dynamic sizes, has {given}, expected {wanted}");
    Ok(())
}

pub fn has_every_element(op: FromElements, ir: &Ir) -> bool {
    op.result_type(ir).element_count() == Some(op.elements(ir).len() as i64)
}

pub fn verify_generate(op: Generate, ir: &Ir) -> Verdict {
    if op.dynamic_extents(ir).len() == dynamic_count(shape_of(op.result(ir), ir)) {
        return Ok(());
    }
    Err(op.plain_error(ir, "must have as many index operands as dynamic extents in the result type"))
}

/// The value that the body of a `tensor.generate` or `tensor.pad` yields.
pub fn yielded(op: impl View, ir: &Ir) -> Option<Value> {
    op.op().region(ir, 0).terminator(ir)?.operands(ir).first().copied()
}

pub fn verify_generator(op: Generate, ir: &Ir) -> Verdict {
    let (args, ty) = (op.body(ir).args(ir), op.result_type(ir));
    if !args.iter().all(|arg| arg.ty(ir).is_index()) {
        return Err(op.plain_error(ir, "all body arguments must be index"));
    }
    if Some(args.len()) != ty.rank() {
        return Err(op.plain_error(ir, "must have one body argument per input dimension"));
    }
    let yields_element = yielded(op, ir).is_some_and(|value| value.ty(ir) == ty.element());
    ensure!(op, ir, yields_element, "body must be terminated with a `yield` operation of the tensor element type");
    Ok(())
}

pub fn fold_splat(op: Splat, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    require(ty.has_static_shape())?;
    let value = constants[0].filter(|value| value.as_int().is_some() || value.as_float().is_some())?;
    Some(Dense::from_elements(ty, [value])?.into())
}

/// Folds an op that only rearranges the elements of its first operand, if those are all the same.
pub fn fold_to_splat(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let ty = op.result_type(ir);
    require(ty.has_static_shape())?;
    Some(constants[0]?.as_dense().filter(|dense| dense.is_splat())?.with_type(ty).into())
}

pub fn fold_from_elements(op: FromElements, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (ty, elements) = (op.result_type(ir), constants.iter().copied().collect::<Option<Vec<_>>>()?);
    Dense::element_size(ty.element())?;
    Some(Dense::from_elements(ty, elements)?.into())
}

/// Constant sizes belong in the type.
pub fn empty_with_constant_sizes(op: Empty, ir: &mut Ir) -> Rewrite {
    let (shape, sizes) = fold_sizes(shape_of(op.result(ir), ir), op.dynamic_sizes(ir), ir)?;
    replace_casting(op, Empty::new(sizes).result(op.result_type(ir).with_shape(&shape)), ir)
}

/// Constant sizes belong in the type.
pub fn generate_with_constant_sizes(op: Generate, ir: &mut Ir) -> Rewrite {
    let (shape, sizes) = fold_sizes(shape_of(op.result(ir), ir), op.dynamic_extents(ir), ir)?;
    let (ty, body) = (op.result_type(ir).with_shape(&shape), ir.take_region(op.body(ir)));
    replace_casting(op, Generate::new(sizes).regions([body]).result(ty), ir)
}

/// An empty tensor that is cast to a more precise type is made with that type.
pub fn cast_of_empty(cast: Cast, ir: &mut Ir) -> Rewrite {
    let (empty, ty) = (ir.producer::<Empty>(cast.source(ir))?, cast.result_type(ir));
    let shape = ty.shape().filter(|_| is_as_precise(ty, empty.result_type(ir)))?;
    let sizes = mixed::join(shape_of(empty.result(ir), ir), empty.dynamic_sizes(ir));
    let still_dynamic: Vec<Mixed> = sizes.into_iter().zip(shape).filter(|it| *it.1 == DYNAMIC).map(|it| it.0).collect();
    Empty::new(mixed::split(&still_dynamic).1).replace(cast, ir)
}
