//! Merging an `expand_shape` or `collapse_shape` with the one that feeds it.

use relit_rewrite::prelude::*;

use super::reassociation::{Groups, Reassociate, groups_of_lengths, infer_group_lengths};
use super::{cast_to, has_layout, shape_of};
use crate::arith;
use crate::mixed::{Mixed, dynamic_count};

pub fn fold(op: Reassociate, constants: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (source, ty) = (op.source(ir), op.result(ir).ty(ir));
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    if let Some(dense) = constants[0].and_then(Attr::as_dense).filter(|_| ty.has_static_shape()) {
        return Some(dense.with_type(ty).into());
    }
    let inner = ir.producer::<Reassociate>(source).filter(|inner| inner.expands(ir) != op.expands(ir))?;
    let (original, shape) = (inner.source(ir), ty.shape()?);
    // Two dynamic sizes that were collapsed into one may be split at another place.
    let is_unambiguous = || op.groups(ir).into_iter().all(|group| dynamic_count(&shape[group]) < 2);
    let is_undone = original.ty(ir) == ty
        && (dynamic_count(shape) < 2 || op.groups(ir) == inner.groups(ir) && (inner.expands(ir) || is_unambiguous()));
    is_undone.then(|| original.into())
}

/// The op that feeds `op`, if it expands or collapses as asked, and no memref involved has a layout.
fn feeder(op: Reassociate, ir: &Ir, expands: bool) -> Option<Reassociate> {
    let inner = ir.producer::<Reassociate>(op.source(ir)).filter(|inner| inner.expands(ir) == expands)?;
    [inner.source(ir), op.source(ir), op.result(ir)].iter().all(|value| !has_layout(value.ty(ir))).then_some(inner)
}

/// Two expansions, or two collapses, are one.
pub fn repeated_reshape(op: Reassociate, ir: &mut Ir) -> Rewrite {
    let inner = feeder(op, ir, op.expands(ir))?;
    let (fine, coarse) = if op.expands(ir) { (op, inner) } else { (inner, op) };
    let (fine, coarse) = (fine.groups(ir), coarse.groups(ir));
    if fine.len() <= coarse.len() {
        return None;
    }
    let merge = |group: &std::ops::Range<usize>| Some(fine.get(group.clone())?.iter().map(|part| part.len()).sum());
    let groups = groups_of_lengths(coarse.iter().map(merge).collect::<Option<Vec<_>>>()?);
    let (source, ty) = (inner.source(ir), op.result(ir).ty(ir));
    match op.expands(ir) {
        true => Reassociate::expand(source, &groups, ty, &op.output_shape(ir)).replace(op, ir),
        false => Reassociate::collapse(source, &groups, ty).replace(op, ir),
    }
}

/// A collapse of an expansion is one of the two, or a cast, if the groups of one nest in those of the other.
pub fn collapse_of_expand(collapse: Reassociate, ir: &mut Ir) -> Rewrite {
    let expand = feeder(collapse, ir, true)?;
    let (source, ty) = (expand.source(ir), collapse.result(ir).ty(ir));
    if source.ty(ir) == ty {
        return None;
    }
    let order = source.ty(ir).rank().cmp(&ty.rank());
    let (fine, coarse) = if order.is_gt() { (expand, collapse) } else { (collapse, expand) };
    let groups = nest(&fine.groups(ir), &coarse.groups(ir))?;
    if order.is_gt() {
        return Reassociate::collapse(source, &groups, ty).replace(collapse, ir);
    }
    if order.is_eq() {
        let cast = cast_to(ir, source, ty);
        return ir.replace(collapse, [cast]);
    }
    let expanded = expand.output_shape(ir);
    let sizes: Vec<_> = collapse.groups(ir).into_iter().map(|group| multiply_out(ir, &expanded[group])).collect();
    Reassociate::expand(source, &groups, ty, &sizes).replace(collapse, ir)
}

/// Which of the `fine` groups make up each of the `coarse` ones. `None` if one straddles two.
fn nest(fine: &Groups, coarse: &Groups) -> Option<Groups> {
    let mut ends = fine.iter().map(|group| group.end);
    let lengths = coarse.iter().map(|group| Some(ends.position(|end| end == group.end)? + 1));
    Some(groups_of_lengths(lengths.collect::<Option<Vec<_>>>()?))
}

/// The product of `sizes`, computed at the cursor if any is dynamic.
fn multiply_out(ir: &mut Ir, sizes: &[Mixed]) -> Mixed {
    let (dynamic, fixed): (Vec<Mixed>, Vec<Mixed>) = sizes.iter().partition(|size| size.stored() == DYNAMIC);
    let factor = fixed.iter().map(|size| size.stored()).fold(1, i64::wrapping_mul);
    let times = |a: Mixed, b: Mixed| Mixed::Dynamic(arith::MulI::new(a.value(ir), b.value(ir)).value(ir));
    dynamic.into_iter().chain((factor != 1).then_some(Mixed::Static(factor))).reduce(times).unwrap_or(Mixed::Static(1))
}

/// An expansion of a collapse is one of the two, if the shapes at both ends settle the groups.
pub fn expand_of_collapse(expand: Reassociate, ir: &mut Ir) -> Rewrite {
    let collapse = feeder(expand, ir, false)?;
    let (source, result) = (collapse.source(ir), expand.result(ir));
    let ends = [(shape_of(source, ir), collapse.groups(ir)), (shape_of(result, ir), expand.groups(ir))];
    match ends[0].0.len().cmp(&ends[1].0.len()) {
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => {
            Reassociate::collapse(source, &regroup(&ends[0], &ends[1])?, result.ty(ir)).replace(expand, ir)
        }
        std::cmp::Ordering::Less => {
            let groups = regroup(&ends[1], &ends[0])?;
            Reassociate::expand(source, &groups, result.ty(ir), &expand.output_shape(ir)).replace(expand, ir)
        }
    }
}

/// The groups that collapse one shape to another, given the groups that collapse each to the same third.
fn regroup((from, from_groups): &(&[i64], Groups), (to, to_groups): &(&[i64], Groups)) -> Option<Groups> {
    if from_groups.is_empty() {
        return infer_group_lengths(from, to).map(groups_of_lengths);
    }
    let mut lengths = Vec::new();
    for (from_group, to_group) in from_groups.iter().zip(to_groups) {
        lengths.extend(infer_group_lengths(&from[from_group.clone()], &to[to_group.clone()])?);
    }
    Some(groups_of_lengths(lengths))
}
