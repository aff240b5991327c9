//! `memref.cast` and `memref.memory_space_cast`, and looking through them.

use relit_ir::{compatible_shapes, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::{Cast, Layout, MemorySpaceCast};
use crate::shaped::knows_as_much;

pub fn can_cast(from: Type, to: Type) -> bool {
    let layouts_fit = || Some(compatible_shapes(&Layout::of(from)?.numbers(), &Layout::of(to)?.numbers()));
    from.element() == to.element()
        && from.memory_space() == to.memory_space()
        && match (from.shape(), to.shape()) {
            (Some(a), Some(b)) => {
                compatible_shapes(a, b) && (from.layout() == to.layout() || layouts_fit() == Some(true))
            }
            (a, b) => a.or(b).is_some(),
        }
}

pub fn can_change_space(from: Type, to: Type) -> bool {
    from.element() == to.element() && from.layout() == to.layout() && from.shape() == to.shape()
}

/// What was cast to give `value`, if that is ranked.
fn ranked_source(value: Value, ir: &Ir) -> Option<Value> {
    let source = ir.producer::<Cast>(value)?.source(ir);
    (source != value && source.ty(ir).rank().is_some()).then_some(source)
}

/// What was cast to give `value`, if the cast only forgot sizes, strides or the offset.
pub fn uncast(value: Value, ir: &Ir) -> Option<Value> {
    let source = ranked_source(value, ir)?;
    let (precise, vague) = (source.ty(ir), value.ty(ir));
    let forgets = knows_as_much(precise.shape()?, vague.shape()?)
        && knows_as_much(&Layout::of(precise)?.numbers(), &Layout::of(vague)?.numbers());
    forgets.then_some(source)
}

/// Replaces each operand for which `better` has an answer.
fn replace_operands(op: impl View, ir: &mut Ir, first: usize, better: fn(Value, &Ir) -> Option<Value>) -> Fold {
    let op = op.op();
    let mut folded = None;
    for at in first..op.operands(ir).len() {
        if let Some(source) = better(op.operand(ir, at), ir) {
            ir.set_operand(op, at, source);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

pub fn drop_casts(op: Op, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    replace_operands(op, ir, 0, ranked_source)
}

/// Leaves the operands before `first` alone, since their types matter.
pub fn drop_casts_from(op: Op, _: &[Option<Attr>], ir: &mut Ir, first: usize) -> Fold {
    replace_operands(op, ir, first, ranked_source)
}

pub fn fold_copy(op: Op, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let types: Vec<_> = op.operands(ir).iter().map(|&it| uncast(it, ir).unwrap_or(it).ty(ir)).collect();
    require(have_compatible_shapes(&types))?;
    replace_operands(op, ir, 0, uncast)
}

pub fn fold_cast(op: Cast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    ranked_source(op.source(ir), ir).filter(|source| can_cast(source.ty(ir), op.result_type(ir)))?;
    replace_operands(op, ir, 0, ranked_source)
}

pub fn fold_space_cast(op: MemorySpaceCast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    replace_operands(op, ir, 0, |value, ir| {
        Some(ir.producer::<MemorySpaceCast>(value)?.source(ir)).filter(|&it| it != value)
    })
}
