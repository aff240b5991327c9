//! Reading and writing one element, and reading one size.

use relit_ir::tensor::shape::linear_index;
use relit_rewrite::prelude::*;

use super::create::yielded;
use super::{Dim, Empty, Extract, ExtractSlice, FromElements, Generate, Insert, InsertSlice, uncast};
use crate::mixed::Mixed;
use crate::shaped::slice::Slice;
use crate::shaped::{as_index, asked_axis, given_size, replace_casting, shape_of};
use crate::{arith, shape, tensor};

relit_ir::include_rules!("tensor/elements");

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
    let (source, axis) = (op.source(ir), asked_axis(op.source(ir), constants[1], ir)?);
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
    op.set_source(ir, uncast(source, ir)?);
    Some(Folded::InPlace)
}

/// An insertion has the sizes of its destination.
pub fn dim_of_insertion(op: Dim, ir: &mut Ir) -> Rewrite {
    let dest = ir.producer::<Insert>(op.source(ir)).map(|insert| insert.dest(ir));
    op.set_source(ir, dest.or_else(|| Some(ir.producer::<InsertSlice>(op.source(ir))?.dest(ir)))?);
    Some(())
}

/// An element of a generated tensor is the generator's body at that index, if the body has no effects.
pub fn extract_from_generate(op: Extract, ir: &mut Ir) -> Rewrite {
    let generate = ir.producer::<Generate>(op.tensor(ir)).filter(|generate| generate.is_removable(ir))?;
    let (body, element, mut mapping) = (generate.body(ir).entry(ir)?, yielded(generate, ir)?, Mapping::new());
    mapping.insert_all(body.args(ir), op.indices(ir));
    for step in body.ops_before_terminator(ir).collect::<Vec<_>>() {
        ir.clone_op(step, &mut mapping);
    }
    ir.replace(op, [mapping.value(element)])
}

/// A cast that forgets sizes moves from before an insertion to after it.
pub fn insert_into_cast(op: Insert, ir: &mut Ir) -> Rewrite {
    let dest = uncast(op.dest(ir), ir)?;
    let new = Insert::new(op.scalar(ir), dest, op.indices(ir)).attrs(op.attrs(ir));
    replace_casting(op, new.result(dest.ty(ir)), ir)
}
