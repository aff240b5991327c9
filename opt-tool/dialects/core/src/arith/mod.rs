//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod bits;
mod casts;
mod compare;
mod constant;
pub mod evaluate;
mod extended;
mod floats;
mod integers;
mod kernels;
mod poison;
mod select;
mod sums;

use std::ops::{Add, Div, Rem, Sub};

pub use bits::negation_of;
pub(crate) use constant::materialize;
pub use integers::is_safe_divisor;
pub(crate) use kernels::bitcast;
pub(crate) use poison::may_be_poison;
use relit_ir::{Float, Int, LocationKind};
use relit_rewrite::prelude::*;

relit_ir::include_ops!("arith");

/// `i1` in the shape of `ty`.
pub fn bools_like(ty: Type) -> Type {
    ty.with_element(Type::i1())
}

/// The two operands of a binary op.
#[inline]
fn pair(op: Op, ir: &Ir) -> (Value, Value) {
    (op.operand(ir, 0), op.operand(ir, 1))
}

/// The operands of the binary op that defines `value`, if it is a `V`.
#[inline]
fn operands_of<V: View>(value: Value, ir: &Ir) -> Option<(Value, Value)> {
    Some(pair(ir.producer::<V>(value)?.op(), ir))
}

/// The member of a pair that goes with `known`, if that is one of them.
#[inline]
fn partner((a, b): (Value, Value), known: Value) -> Option<Value> {
    if b == known { Some(a) } else { (a == known).then_some(b) }
}

/// New ops stand for `op` and for the ops that define `inner`, so they get the locations of all.
fn locate_at_all(ir: &mut Ir, op: Op, inner: &[Value]) {
    /// Without a limit, the locations along a chain would take memory by the square of its length.
    const MOST_PARTS: usize = 32;
    let is_short =
        |location: &Location| !matches!(location.kind(), LocationKind::Fused { parts, .. } if parts.len() > MOST_PARTS);
    let others = inner.iter().map(|value| value.location(ir)).filter(is_short);
    ir.set_cursor_location(Location::fused(std::iter::once(op.location(ir)).chain(others), None));
}
