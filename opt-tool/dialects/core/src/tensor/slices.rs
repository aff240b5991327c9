//! Extracting and inserting slices.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;

use super::create::fold_to_splat;
use super::{Cast, ExtractSlice, InsertSlice, SliceInsertion, is_as_precise, uncast};
use crate::mixed::Mixed;
use crate::shaped::slice::{self, Mismatch, Slice};
use crate::shaped::{cast_to, replace_casting, shape_of};

/// Checks that `slice` lies within `whole` and has the type `part`.
fn check(slice: &Slice, part: Type, whole: Type) -> Result<(), String> {
    let full = whole.with_shape(&slice.shape());
    slice::check_reduction(full, part).map_err(|mismatch| match mismatch {
        Mismatch::Rank => "expected rank to be smaller or equal to the other rank. ".to_owned(),
        Mismatch::Sizes => format!("expected type to be '{full}' or a rank-reduced version. (size mismatch) "),
        Mismatch::Element => format!("expected element type to be '{}'", full.element()),
    })?;
    slice.check_bounds(whole.shape().unwrap_or_default())
}

pub fn verify(op: Op, ir: &Ir, part: Slot, whole: Slot) -> Verdict {
    let [part, whole] = [part, whole].map(|slot| op.values(ir, slot)[0].ty(ir));
    check(&Slice::of(op, ir), part, whole).map_err(|message| op.plain_error(ir, message))
}

pub fn verify_in_parallel(op: Op, ir: &Ir) -> Verdict {
    match op.parent(ir).map(|parent| parent.name(ir)) {
        Some("scf.forall.in_parallel") => Ok(()),
        other => {
            Err(op.plain_error(ir, format_args!("expected InParallelOpInterface parent, got:{}", other.unwrap_or(""))))
        }
    }
}

/// The type of `slice` with as few dimensions as `like` has: the first sizes of 1 are dropped.
fn reduced_type(slice: &Slice, like: Type) -> Type {
    let mut shape = slice.shape();
    let mut extra = shape.len() - like.rank().unwrap_or(0);
    shape.retain(|&size| {
        let is_dropped = size == 1 && extra > 0;
        extra -= usize::from(is_dropped);
        !is_dropped
    });
    like.with_shape(&shape)
}

/// `slice` with each size that its type `ty` knows. `dropped` marks the axes that `ty` lacks.
fn with_sizes_of(mut slice: Slice, ty: Type, dropped: &[bool]) -> Slice {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, dropped)| !**dropped);
    for ((size, _), &known) in kept.zip(ty.shape().unwrap_or_default()).filter(|(_, known)| **known != DYNAMIC) {
        *size = Mixed::Static(known);
    }
    slice
}

pub fn fold_extract_slice(op: ExtractSlice, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    if let Some(splat) = fold_to_splat(*op, constants, ir) {
        return Some(splat);
    }
    let (source, ty, slice) = (op.source(ir), op.result_type(ir), Slice::of(op, ir));
    if source.ty(ir) == ty && slice.is_whole(ty.shape()?, ir) {
        return Some(source.into());
    }
    let inserted = ir.producer::<InsertSlice>(source).filter(|&insert| Slice::of(insert, ir) == slice)?.source(ir);
    (inserted.ty(ir) == ty).then(|| inserted.into())
}

pub fn fold_insert_slice(op: InsertSlice, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, dest, slice) = (op.source(ir), op.dest(ir), Slice::of(op, ir));
    if source.ty(ir) == dest.ty(ir) && slice.is_whole(shape_of(dest, ir), ir) {
        return Some(source.into());
    }
    let is_overwritten = |&it: &InsertSlice| it.source(ir).ty(ir) == source.ty(ir) && Slice::of(it, ir) == slice;
    if let Some(earlier) = ir.producer::<InsertSlice>(dest).filter(is_overwritten).filter(|earlier| **earlier != *op) {
        op.set_dest(ir, earlier.dest(ir));
        return Some(Folded::InPlace);
    }
    let is_put_back =
        ir.producer::<ExtractSlice>(source).is_some_and(|it| it.source(ir) == dest && Slice::of(it, ir) == slice);
    (is_put_back || slice.sizes.iter().any(|size| size.constant(ir) == Some(0))).then(|| dest.into())
}

/// Constant offsets, sizes and strides are static.
pub fn extract_with_constant_indices(op: ExtractSlice, ir: &mut Ir) -> Rewrite {
    let (source, slice) = (op.source(ir), Slice::of(op, ir).folded(ir)?);
    slice.check_bounds(shape_of(source, ir)).ok()?;
    let ty = reduced_type(&slice, op.result_type(ir));
    require(super::can_cast(ty, op.result_type(ir)))?;
    replace_casting(op, slice.op_like(op, ir, &[source]).result(ty), ir)
}

/// A slice needs no cast that forgets sizes before it.
pub fn extract_slice_of_cast(op: ExtractSlice, ir: &mut Ir) -> Rewrite {
    let source = uncast(op.source(ir), ir)?;
    let slice = Slice::of(op, ir);
    require(!slice.has_constant_operand(ir))?;
    slice.check_bounds(shape_of(source, ir)).ok()?;
    slice.op_like(op, ir, &[source]).replace(op, ir)
}

/// A slice that is cast to a more precise type has that type's sizes.
pub fn cast_of_extract_slice(cast: Cast, ir: &mut Ir) -> Rewrite {
    let (extract, ty) = (ir.producer::<ExtractSlice>(cast.source(ir))?, cast.result_type(ir));
    let (slice, vague, source) = (Slice::of(extract, ir), extract.result_type(ir), extract.source(ir));
    let dropped = slice::dropped(&slice.shape(), vague.shape()?).filter(|_| ty != vague && is_as_precise(ty, vague))?;
    let slice = with_sizes_of(slice, ty, &dropped);
    slice.check_bounds(shape_of(source, ir)).ok()?;
    slice.op_like(extract, ir, &[source]).replace(cast, ir)
}

/// Replaces `op` with an insertion of `source`, cast to type `ty`, if that is valid.
fn reinsert(op: SliceInsertion, ir: &mut Ir, slice: &Slice, [source, dest]: [Value; 2], ty: Type) -> Rewrite {
    require(check(slice, ty, dest.ty(ir)).is_ok() && super::can_cast(source.ty(ir), ty))?;
    if op.is::<InsertSlice>(ir) {
        let source = cast_to(ir, source, ty);
        return replace_casting(op, slice.op_like(op, ir, &[source, dest]).result(dest.ty(ir)), ir);
    }
    // The op around a parallel insertion holds nothing but insertions.
    let source = ir.at(Place::Before(op.parent(ir)?), |ir| cast_to(ir, source, ty));
    slice.op_like(op, ir, &[source, dest]).replace(op, ir)
}

/// Constant offsets, sizes and strides are static.
pub fn insert_with_constant_indices(op: SliceInsertion, ir: &mut Ir) -> Rewrite {
    let (source, slice) = (op.source(ir), Slice::of(op, ir).folded(ir)?);
    reinsert(op, ir, &slice, [source, op.dest(ir)], reduced_type(&slice, source.ty(ir)))
}

/// An insertion needs no casts that forget sizes before it.
pub fn insertion_of_casts(op: SliceInsertion, ir: &mut Ir) -> Rewrite {
    let (source, dest) = (uncast(op.source(ir), ir), uncast(op.dest(ir), ir));
    source.or(dest)?;
    let (source, dest) = (source.unwrap_or(op.source(ir)), dest.unwrap_or(op.dest(ir)));
    let slice = Slice::of(op, ir);
    require(!slice.has_constant_operand(ir))?;
    let dropped = slice::dropped(&slice.shape(), shape_of(op.source(ir), ir))?;
    reinsert(op, ir, &with_sizes_of(slice, source.ty(ir), &dropped), [source, dest], source.ty(ir))
}
