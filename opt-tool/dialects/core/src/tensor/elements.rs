//! Reading and writing one element, and reading one size.

use relit_ir::tensor::shape::linear_index;
use relit_rewrite::prelude::*;

use super::create::yielded;
use super::{Cast, Dim, Empty, Extract, ExtractSlice, FromElements, Generate, Insert, InsertSlice, Reshape, uncast};
use crate::arith;
use crate::mixed::Mixed;
use crate::shaped::slice::Slice;
use crate::shaped::{as_index, asked_axis, given_size, replace_casting, shape_of};

pub fn verify_extract(op: Extract, ir: &Ir) -> Verdict {
    let fits = op.indices(ir).len() == shape_of(op.tensor(ir), ir).len();
    ensure!(op, ir, fits, "incorrect number of indices for extract_element");
    Ok(())
}

pub fn verify_insert(op: Insert, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.indices(ir).len() == shape_of(op.dest(ir), ir).len(), "incorrect number of indices");
    Ok(())
}

pub fn fold_extract(op: Extract, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (tensor, dense) = (op.tensor(ir), constants[0].and_then(Attr::as_dense));
    if let Some(value) = dense.and_then(Dense::splat_value) {
        return Some(value.into());
    }
    let same_place = |insert: &Insert| {
        let mut pairs = insert.indices(ir).iter().zip(op.indices(ir));
        pairs.all(|(&a, &b)| Mixed::Dynamic(a).equals(Mixed::Dynamic(b), ir))
    };
    if let Some(insert) = ir.producer::<Insert>(tensor).filter(same_place) {
        return Some(insert.scalar(ir).into());
    }
    let index: Vec<i64> = constants[1..].iter().map(|index| index.and_then(Attr::as_i64)).collect::<Option<_>>()?;
    let position = |ty: Type| linear_index(ty.static_shape()?, &index);
    match ir.producer::<FromElements>(tensor) {
        Some(listed) => Some(listed.elements(ir)[position(tensor.ty(ir))?].into()),
        None => Some(dense?.element(position(dense?.ty())?).into()),
    }
}

pub fn fold_insert(_: Insert, constants: &[Option<Attr>], _: &mut Ir) -> Fold {
    let (scalar, dest) = (constants[0]?, constants[1]?.as_dense()?);
    (dest.splat_value() == Some(scalar)).then(|| dest.into())
}

pub fn fold_dim(op: Dim, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, axis) = (op.source(ir), asked_axis(*op, constants[1], ir)?);
    if let Some(size) = source.ty(ir).dim(axis) {
        return Some(Attr::index(size).into());
    }
    let producer = source.defining_op(ir)?;
    if producer.is::<Generate>(ir) || producer.is::<Empty>(ir) {
        return Some(given_size(source, producer.operands(ir), axis, ir)?.into());
    }
    if let Some(extract) = producer.cast::<ExtractSlice>(ir) {
        let keeps_rank = extract.source(ir).ty(ir).rank() == source.ty(ir).rank();
        return keeps_rank.then(|| Slice::of(extract, ir).sizes[axis].into());
    }
    ir.set_operand(op, 0, uncast(source, ir)?);
    Some(Folded::InPlace)
}

/// A cast changes no size.
pub fn dim_of_cast(op: Dim, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<Cast>(op.source(ir))?.source(ir);
    if source.ty(ir).rank() == Some(0) {
        return None;
    }
    Dim::of(source, op.index(ir)).replace(op, ir)
}

/// An insertion has the sizes of its destination.
pub fn dim_of_insertion(op: Dim, ir: &mut Ir) -> Rewrite {
    let insertion = op.source(ir).defining_op(ir).filter(|it| it.is::<Insert>(ir) || it.is::<InsertSlice>(ir))?;
    ir.set_operand(op, 0, insertion.operand(ir, 1));
    Some(())
}

/// The sizes of a reshape are the elements of its shape operand.
pub fn dim_of_reshape(op: Dim, ir: &mut Ir) -> Rewrite {
    let shape = ir.producer::<Reshape>(op.source(ir))?.shape(ir);
    let size = Extract::of(shape, &[op.index(ir)], ir).value(ir);
    let size = as_index(ir, size);
    ir.replace(op, [size])
}

/// A cast from a ranked tensor changes no element.
pub fn extract_from_cast(op: Extract, ir: &mut Ir) -> Rewrite {
    let source = Some(ir.producer::<Cast>(op.tensor(ir))?.source(ir)).filter(|it| it.ty(ir).is_ranked_tensor())?;
    Extract::of(source, op.indices(ir), ir).replace(op, ir)
}

/// Only the element that is read needs an index cast.
pub fn extract_from_index_cast(op: Extract, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<arith::IndexCast>(op.tensor(ir))?.operand(ir, 0);
    source.ty(ir).rank()?;
    let element = Extract::of(source, op.indices(ir), ir).value(ir);
    arith::IndexCast::build().operand(element).replace(op, ir)
}

/// An element of a generated tensor is the generator's body at that index, if the body has no effects.
pub fn extract_from_generate(op: Extract, ir: &mut Ir) -> Rewrite {
    let generate = ir.producer::<Generate>(op.tensor(ir)).filter(|generate| generate.is_removable(ir))?;
    let (body, element, mut mapping) = (generate.body(ir).entry(ir)?, yielded(*generate, ir)?, Mapping::new());
    mapping.insert_all(body.args(ir), op.indices(ir));
    for step in body.ops_before_terminator(ir).collect::<Vec<_>>() {
        ir.clone_op(step, &mut mapping);
    }
    ir.replace(op, [mapping.value(element)])
}

/// A cast that forgets sizes moves from before an insertion to after it.
pub fn insert_into_cast(op: Insert, ir: &mut Ir) -> Rewrite {
    let dest = uncast(op.dest(ir), ir)?;
    let new = Insert::build().operands([op.scalar(ir), dest]).operands(op.indices(ir)).attrs(op.attrs(ir));
    replace_casting(op, new.result(dest.ty(ir)), ir)
}
