//! `memref.subview`.

use relit_ir::tensor::shape::multiply;
use relit_rewrite::prelude::*;

use super::casts::{can_cast, uncast};
use super::layout::verify_same_space;
use super::{Layout, Subview};
use crate::shaped::slice::{self, Mismatch, Slice};
use crate::shaped::{add, cast_to, replace_casting, shape_of};

/// The layout of `slice` within a memref of type `source`, before any dimension is dropped.
fn sliced_layout(source: Type, slice: &Slice) -> Option<Layout> {
    let Layout { offset, strides } = Layout::of(source)?;
    let scaled = |list: &'_ [crate::mixed::Mixed]| -> Vec<i64> {
        list.iter().zip(&strides).map(|(index, &stride)| multiply(index.stored(), stride)).collect()
    };
    Some(Layout { offset: scaled(&slice.offsets).into_iter().fold(offset, add), strides: scaled(&slice.strides) })
}

/// Which axes of the source the result lacks. Where sizes of 1 are ambiguous, the strides tell.
pub fn dropped_axes(op: Subview, ir: &Ir) -> Option<Vec<bool>> {
    let slice = Slice::of(op, ir);
    let (full, actual) = (sliced_layout(op.source(ir).ty(ir), &slice)?, Layout::of(op.result_type(ir))?);
    let (full, actual) =
        (slice.shape().into_iter().zip(full.strides), shape_of(op.result(ir), ir).iter().copied().zip(actual.strides));
    // Of two axes that the strides do not tell apart either, the inner one is kept.
    let mut dropped = slice::dropped_from(full.rev(), actual.rev(), |&(size, _)| size == 1)?;
    dropped.reverse();
    Some(dropped)
}

pub fn verify(op: Subview, ir: &Ir) -> Verdict {
    let (source, ty, slice) = (op.source(ir).ty(ir), op.result_type(ir), Slice::of(op, ir));
    verify_same_space(op, ir, "base memref", "subview")?;
    let fail = |message: String| op.plain_error(ir, message);
    let layout = sliced_layout(source, &slice).ok_or_else(|| fail(format!("base type '{source}' is not strided")))?;
    let (offset, full) = (layout.offset, layout.memref(&slice.shape(), source));
    let differs = |part| {
        format!(
            "expected result type to be '{full}' or a rank-reduced version. (mismatch of result {part}), but got '{ty}'"
        )
    };
    slice::check_reduction(full, ty).map_err(|mismatch| {
        fail(match mismatch {
            Mismatch::Rank => format!("expected result rank to be smaller or equal to the source rank, but got '{ty}'"),
            Mismatch::Sizes => differs("sizes"),
            Mismatch::Element => format!("expected result element type to be '{}', but got '{ty}'", full.element()),
        })
    })?;
    if Layout::of(ty).is_none_or(|actual| actual.offset != offset) || dropped_axes(op, ir).is_none() {
        return Err(fail(differs("layout")));
    }
    slice.check_bounds(shape_of(op.source(ir), ir)).map_err(fail)
}

pub fn fold(op: Subview, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, ty) = (op.source(ir), op.result_type(ir));
    if source.ty(ir) != ty {
        return None;
    }
    let (slice, shape) = (Slice::of(op, ir), ty.shape()?);
    let is_static = ty.has_static_shape() && !Layout::of(ty)?.numbers().contains(&DYNAMIC);
    let repeats = |inner: Subview| slice.is_dense_prefix(ir) && Slice::of(inner, ir).sizes == slice.sizes;
    (is_static || slice.is_whole(shape, ir) || ir.producer(source).is_some_and(repeats)).then(|| source.into())
}

/// Replaces `op` with a view of `source` that drops the same axes.
fn review(op: Subview, ir: &mut Ir, source: Value, slice: &Slice) -> Rewrite {
    slice.check_bounds(shape_of(source, ir)).ok()?;
    let (dropped, layout) = (dropped_axes(op, ir)?, sliced_layout(source.ty(ir), slice)?);
    let layout = Layout { strides: slice::kept(&layout.strides, &dropped), ..layout };
    let ty = layout.memref(&slice::kept(&slice.shape(), &dropped), source.ty(ir));
    require(can_cast(ty, op.result_type(ir)))?;
    replace_casting(op, slice.op_like(op, ir, &[source]).result(ty), ir)
}

/// Constant offsets, sizes and strides are static.
pub fn constant_indices(op: Subview, ir: &mut Ir) -> Rewrite {
    review(op, ir, op.source(ir), &Slice::of(op, ir).folded(ir)?)
}

/// A cast that forgets something moves from before a view to after it.
pub fn subview_of_cast(op: Subview, ir: &mut Ir) -> Rewrite {
    let (source, slice) = (uncast(op.source(ir), ir)?, Slice::of(op, ir));
    require(!slice.has_constant_operand(ir))?;
    review(op, ir, source, &slice)
}

/// A view of everything is a cast.
pub fn whole_subview(op: Subview, ir: &mut Ir) -> Rewrite {
    let (source, ty) = (op.source(ir), op.result_type(ir));
    if !can_cast(source.ty(ir), ty) || !Slice::of(op, ir).is_whole(shape_of(source, ir), ir) {
        return None;
    }
    let cast = cast_to(ir, source, ty);
    ir.replace(op, [cast])
}
