//! `memref.expand_shape` and `memref.collapse_shape`, which view the same buffer with other strides.

use std::ops::Range;

use relit_ir::compatible_dims;
use relit_ir::tensor::shape::multiply;
use relit_rewrite::prelude::*;

use super::Layout;
use super::casts::{can_cast, uncast};
use crate::shaped::reassociation::{Reassociate, collapsed_shape};
use crate::shaped::{has_layout, product, replace_casting, shape_of};

/// Checks the ranks, and that the groups take each expanded size once and multiply to the collapsed sizes.
fn verify_groups(reshape: Reassociate, ir: &Ir) -> Verdict {
    let (op, (expanded, collapsed)) = (reshape.op(), reshape.expanded_and_collapsed(ir));
    let (high, low, written) =
        (expanded.shape().unwrap_or_default(), collapsed.shape().unwrap_or_default(), reshape.written_groups(ir));
    let [from, to] = [reshape.source(ir), reshape.result(ir)].map(|value| shape_of(value, ir).len());
    let (kind, relation) = if reshape.expands(ir) { ("an expansion", '>') } else { ("a collapse", '<') };
    let message =
        format_args!("has source rank {from} and result rank {to}. This is not {kind} ({from} {relation} {to}).");
    ensure!(op, ir, high.len() >= low.len(), "{message}");
    let (found, rank) = (written.len(), low.len());
    ensure!(op, ir, found == rank, "invalid number of reassociation groups: found {found}, expected {rank}");
    let groups = reshape.groups(ir);
    for (at, (axes, group)) in written.iter().zip(&groups).enumerate() {
        ensure!(op, ir, !axes.is_empty(), "reassociation indices must not be empty");
        for (&axis, next) in axes.iter().zip(group.clone()) {
            ensure!(op, ir, axis == next as i64, "reassociation indices must be contiguous");
            ensure!(op, ir, next < high.len(), "reassociation index {axis} is out of bounds");
        }
        let (size, wanted) = (low[at], product(&high[group.clone()]));
        let both_or_neither = (size == DYNAMIC) == (wanted == DYNAMIC);
        ensure!(
            op,
            ir,
            both_or_neither,
            "collapsed dim ({at}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(op, ir, size == wanted, "collapsed dim size ({size}) must equal reassociation group size ({wanted})");
    }
    let rank = high.len();
    if let Some(&Range { end, .. }) = groups.last() {
        ensure!(
            op,
            ir,
            end == rank,
            "expanded rank ({rank}) inconsistent with number of reassociation indices ({end})"
        );
    } else {
        ensure!(
            op,
            ir,
            high.iter().all(|&size| size == 1),
            "rank 0 memrefs can only be extended/collapsed with/from ones"
        );
    }
    Ok(())
}

fn expanded_type(source: Type, shape: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    if !has_layout(source) {
        return Some(Type::memref(Some(shape), source.element(), None, source.memory_space()));
    }
    let (layout, mut strides) = (Layout::of(source)?, vec![1; shape.len()]);
    for (group, mut stride) in groups.iter().zip(layout.strides) {
        for axis in group.clone().rev() {
            (strides[axis], stride) = (stride, multiply(stride, shape[axis]));
        }
    }
    Some(Layout { offset: layout.offset, strides }.memref(shape, source))
}

/// `None` if the axes of a group are known not to be contiguous.
fn collapsed_type(source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let (high, layout) = (source.shape()?, Layout::of(source)?);
    let shape = collapsed_shape(high, groups);
    if !has_layout(source) {
        return Some(Type::memref(Some(&shape), source.element(), None, source.memory_space()));
    }
    let group_stride = |group: &Range<usize>| {
        // The stride along a size of 1 means nothing, and a dynamic size may be 1.
        let innermost = group.clone().rfind(|&axis| high[axis] != 1).unwrap_or(group.start);
        let stride =
            if high[innermost] == DYNAMIC && innermost > group.start { DYNAMIC } else { layout.strides[innermost] };
        let mut next = stride;
        let is_contiguous = (group.start + 1..group.end).rev().all(|axis| {
            next = multiply(next, high[axis]);
            high[axis - 1] == 1 || compatible_dims(next, layout.strides[axis - 1])
        });
        is_contiguous.then_some(stride)
    };
    let strides = groups.iter().map(group_stride).collect::<Option<_>>()?;
    Some(Layout { offset: layout.offset, strides }.memref(&shape, source))
}

pub fn verify_expand(reshape: Reassociate, ir: &Ir) -> Verdict {
    verify_groups(reshape, ir)?;
    let (op, shape, (ty, source)) =
        (reshape.op(), shape_of(reshape.result(ir), ir), reshape.expanded_and_collapsed(ir));
    let implied =
        expanded_type(source, shape, &reshape.groups(ir)).ok_or_else(|| op.error(ir, "invalid source layout map"))?;
    ensure!(op, ir, implied == ty, "expected expanded type to be '{implied}' but found '{ty}'");
    reshape.verify_output_shape(ir, "bounds")?;
    for (at, (given, &size)) in reshape.output_shape(ir).into_iter().zip(shape).enumerate() {
        ensure!(op, ir, size == DYNAMIC || given.stored() == size, "invalid output shape provided at pos {at}");
    }
    Ok(())
}

pub fn verify_collapse(reshape: Reassociate, ir: &Ir) -> Verdict {
    verify_groups(reshape, ir)?;
    let (op, (source, ty)) = (reshape.op(), reshape.expanded_and_collapsed(ir));
    let implied = collapsed_type(source, &reshape.groups(ir))
        .ok_or_else(|| op.error(ir, "invalid source layout map or collapsing non-contiguous dims"))?;
    ensure!(op, ir, implied == ty, "expected collapsed type to be '{implied}' but found '{ty}'");
    Ok(())
}

/// A cast that forgets something moves from before a collapse to after it.
pub fn collapse_of_cast(op: Reassociate, ir: &mut Ir) -> Rewrite {
    let (source, groups) = (uncast(op.source(ir), ir)?, op.groups(ir));
    let ty = collapsed_type(source.ty(ir), &groups).filter(|&ty| can_cast(ty, op.result(ir).ty(ir)))?;
    replace_casting(op, Reassociate::collapse(source, &groups, ty), ir)
}
