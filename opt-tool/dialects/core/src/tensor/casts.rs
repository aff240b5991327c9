//! `tensor.cast` and `tensor.bitcast`.

use relit_ir::{compatible_shapes, have_compatible_shapes};
use relit_rewrite::prelude::*;

use super::{Bitcast, Cast};
use crate::shaped::knows_as_much;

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
    Some(ir.producer::<Cast>(value)?.source(ir)).filter(|source| is_as_precise(source.ty(ir), value.ty(ir)))
}

/// Two bitcasts are one.
pub(super) fn bitcast_chain(op: Bitcast, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Bitcast>(op.source(ir))?;
    Bitcast::build().operand(inner.source(ir)).replace(op, ir)
}

/// Two casts are one, unless the type between them asserts a size that neither end does.
pub(super) fn cast_chain(op: Cast, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<Cast>(op.source(ir))?.source(ir);
    let [first, middle, last] = [source, op.source(ir), op.dest(ir)].map(|value| value.ty(ir).shape());
    let ends = join(first, last)?;
    if join(ends.as_deref(), middle)? != ends {
        return None;
    }
    Cast::build().operand(source).replace(op, ir)
}

/// All that two shapes, which may be unranked, say together. `None` if they contradict each other.
fn join(a: Option<&[i64]>, b: Option<&[i64]>) -> Option<Option<Vec<i64>>> {
    match (a, b) {
        (Some(a), Some(b)) => compatible_shapes(a, b).then(|| Some(a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())),
        _ => Some(a.or(b).map(Vec::from)),
    }
}
