//! What the `tensor` and `memref` dialects have in common: slices, reassociating reshapes and dynamic sizes.
//!
//! This is no dialect. Both take in `shaped.ops`, whose families name the hooks here. A hook that takes a view of
//! `tensor` reads the `memref` op of that name just as well.

pub mod compose;
pub mod reassociation;
pub mod slice;
pub(crate) mod speculation;

use relit_rewrite::prelude::*;

use crate::mixed::{self, Mixed};
use crate::{arith, memref, tensor};

/// These dialects borrow `arith`'s constants.
pub fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    relit_rewrite::materialize(ir, &arith::DIALECT, value, ty)
}

/// The sizes of a value whose type the verifier has found ranked.
pub fn shape_of(value: Value, ir: &Ir) -> &'static [i64] {
    value.ty(ir).shape().unwrap_or_default()
}

/// Whether `ty` is a memref whose layout is not the identity, which `strided<[1]>` also spells.
pub fn has_layout(ty: Type) -> bool {
    ty.layout().is_some_and(|it| !matches!(it.kind(), AttrKind::Strided { strides, offset: 0 } if strides == &[1]))
}

/// The sum of two sizes or offsets. It is dynamic if either is, or if it overflows.
pub fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// The size of dimensions that are collapsed into one. It is dynamic if any is, even beside a 0.
pub fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { relit_ir::tensor::shape::product(sizes) }
}

/// Whether every size or stride that `other` knows is known in `precise` too.
pub fn knows_as_much(precise: &[i64], other: &[i64]) -> bool {
    precise.len() == other.len()
        && precise.iter().zip(other).all(|(&ours, &theirs)| ours != DYNAMIC || theirs == DYNAMIC)
}

/// A tensor or memref as a value of type `ty`: itself, or a cast at the cursor.
pub fn cast_to(ir: &mut Ir, value: Value, ty: Type) -> Value {
    match ty {
        _ if value.ty(ir) == ty => value,
        _ if ty.is_memref() => memref::Cast::new(value).result(ty).value(ir),
        _ => tensor::Cast::new(value).result(ty).value(ir),
    }
}

/// Replaces `old` with a new op, through a cast if that has another type.
pub fn replace_casting(old: impl View, new: impl Build, ir: &mut Ir) -> Rewrite {
    let (new, ty) = (new.value(ir), old.op().result_type(ir));
    let cast = cast_to(ir, new, ty);
    ir.replace(old, [cast])
}

/// `shape` and its dynamic `sizes`, with those made static that are constant and not negative. `None` if none is.
pub fn fold_sizes(shape: &[i64], sizes: &[Value], ir: &Ir) -> Option<(Vec<i64>, Vec<Value>)> {
    let folded: Vec<_> = mixed::join(shape, sizes).into_iter().map(|size| size.folded(ir, |size| size >= 0)).collect();
    let (shape, left) = mixed::split(&folded);
    (left.len() < sizes.len()).then_some((shape, left))
}

/// The axis that a `tensor.dim` or `memref.dim` asks of `source`, if it is constant and in range.
pub fn asked_axis(source: Value, index: Option<Attr>, ir: &Ir) -> Option<usize> {
    let rank = source.ty(ir).rank()?;
    usize::try_from(index?.as_i64()?).ok().filter(|&axis| axis < rank)
}

/// The size along `axis` of a value that was made from its dynamic `sizes`.
pub fn given_size(value: Value, sizes: &[Value], axis: usize, ir: &Ir) -> Option<Mixed> {
    mixed::join(shape_of(value, ir), sizes).get(axis).copied()
}

/// For the `dim` of `tensor`, `memref` and `shape`, whose operands are alike.
pub fn is_dim_in_range(dim: Op, ir: &Ir) -> bool {
    let dim = tensor::Dim::wrap(dim);
    asked_axis(dim.source(ir), dim.index(ir).constant(ir), ir).is_some()
}

pub fn fold_rank(rank: tensor::Rank, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    Some(Attr::index(rank.tensor(ir).ty(ir).rank()? as i64).into())
}

/// An integer as an index: itself, or a cast at the cursor.
pub fn as_index(ir: &mut Ir, value: Value) -> Value {
    match value.ty(ir).is_index() {
        true => value,
        false => arith::IndexCast::new(value).result(Type::index()).value(ir),
    }
}

/// Checks a `reshape` of this `kind` of container against the length of its shape operand.
pub fn verify_dynamic_reshape(op: tensor::Reshape, ir: &Ir, kind: &str) -> Verdict {
    let (source, length, result) = (op.source(ir).ty(ir), op.shape(ir).ty(ir).dim(0), op.result_type(ir));
    let same_element = source.element() == result.element();
    ensure!(op, ir, same_element, "element types of source and destination {kind} types should be the same");
    ensure!(op, ir, !has_layout(source), "source memref type should have identity affine map");
    ensure!(op, ir, !has_layout(result), "result memref type should have identity affine map");
    if let (Some(before), Some(after), true) = (source.element_count(), result.element_count(), source.is_tensor()) {
        ensure!(op, ir, before == after, "source and destination tensor should have the same number of elements");
    }
    let Some(rank) = result.rank() else { return Ok(()) };
    ensure!(
        op,
        ir,
        length.is_some(),
        "cannot use shape operand with dynamic length to reshape to statically-ranked {kind} type"
    );
    ensure!(op, ir, length == Some(rank as i64), "length of shape operand differs from the result's {kind} rank");
    Ok(())
}
