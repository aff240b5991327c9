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
use relit_ir::{Float, Int};
use relit_rewrite::prelude::*;

relit_ir::include_ops!("arith");

/// `i1` in the shape of `ty`.
pub fn bools_like(ty: Type) -> Type {
    ty.with_element(Type::i1())
}

impl IntBinary {
    #[inline]
    fn pair(self, ir: &Ir) -> (Value, Value) {
        (self.lhs(ir), self.rhs(ir))
    }
}

/// The operands of the binary op that defines `value`, if it is a `V`.
#[inline]
fn operands_of<V: View>(value: Value, ir: &Ir) -> Option<(Value, Value)> {
    Some(IntBinary::wrap(ir.producer::<V>(value)?.op()).pair(ir))
}

/// The member of a pair that goes with `known`, if that is one of them.
#[inline]
fn partner((a, b): (Value, Value), known: Value) -> Option<Value> {
    if b == known { Some(a) } else { (a == known).then_some(b) }
}
