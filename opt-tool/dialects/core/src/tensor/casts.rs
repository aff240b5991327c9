//! `tensor.cast` and `tensor.bitcast`.

use relit_ir::{compatible_shapes, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::Cast;
use crate::shaped::knows_as_much;
use crate::{shape, tensor};

relit_ir::include_rules!("tensor/casts");

/// Whether `tensor.cast` accepts these types.
pub fn can_cast(from: Type, to: Type) -> bool {
    from.is_tensor() && to.is_tensor() && from.element() == to.element() && have_compatible_shapes(&[from, to])
}

pub(super) fn can_bitcast(from: Type, to: Type) -> bool {
    from.element().bit_width() == to.element().bit_width() && have_compatible_shapes(&[from, to])
}

/// Whether the ranked type `precise` says all that the ranked type `other` says.
pub fn is_as_precise(precise: Type, other: Type) -> bool {
    precise.element() == other.element()
        && precise.encoding() == other.encoding()
        && precise.shape().zip(other.shape()).is_some_and(|(precise, other)| knows_as_much(precise, other))
}

/// What was cast to give `value`, if the cast only forgot sizes.
pub fn uncast(value: Value, ir: &Ir) -> Option<Value> {
    let source = ir.producer::<Cast>(value)?.source(ir);
    is_as_precise(source.ty(ir), value.ty(ir)).then_some(source)
}

/// Whether the type between two casts asserts no size that neither of their ends does. `None` if any two disagree.
fn is_implied(between: Type, [first, last]: [Type; 2]) -> Option<bool> {
    let ends = join(first.shape(), last.shape())?;
    Some(join(ends.as_deref(), between.shape())? == ends)
}

/// All that two shapes, which may be unranked, say together. `None` if they contradict each other.
fn join(a: Option<&[i64]>, b: Option<&[i64]>) -> Option<Option<Vec<i64>>> {
    match (a, b) {
        (Some(a), Some(b)) => compatible_shapes(a, b).then(|| Some(a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())),
        _ => Some(a.or(b).map(Vec::from)),
    }
}
