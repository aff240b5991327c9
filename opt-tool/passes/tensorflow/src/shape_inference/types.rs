//! Combining what two types say about one value.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type::{self, subtypes, with_subtypes};

/// `ty` with what it leaves open taken from `other`. Its element type stays, and so does all that `other` contradicts.
pub(super) fn meet(ty: Type, other: Type) -> Type {
    if ty == other || !ty.is_tensor() || !other.is_tensor() {
        return ty;
    }
    let shaped = other.shape().map_or(ty, |shape| meet_shape(ty, shape));
    let (held, other_held) = (subtypes(ty), subtypes(other));
    if ty.element().def() != other.element().def() || other_held.is_empty() {
        shaped
    } else if held.is_empty() {
        with_subtypes(shaped, &other_held)
    } else if held.len() == other_held.len() {
        with_subtypes(shaped, &held.into_iter().zip(other_held).map(|(a, b)| meet_held(a, b)).collect::<Vec<_>>())
    } else {
        shaped
    }
}

/// A list that is said to hold bare variants has not been told its element type yet.
fn meet_held(held: Type, other: Type) -> Type {
    meet(if held.element() == tf_type::variant(&[]) { held.with_element(other.element()) } else { held }, other)
}

pub(super) fn meet_shape(ty: Type, shape: &[i64]) -> Type {
    match ty.shape() {
        None if ty.is_tensor() => ty.with_shape(shape),
        Some(own) if ty.is_tensor() && own.len() == shape.len() && own != shape => {
            let sizes = own.iter().zip(shape).map(|(&own, &other)| if own == DYNAMIC { other } else { own });
            ty.with_shape(&sizes.collect::<Vec<_>>())
        }
        _ => ty,
    }
}

/// `ty` with only the sizes that `other` has too.
pub(super) fn join(ty: Type, other: Type) -> Type {
    match ty.shape().zip(other.shape()).filter(|(a, b)| a.len() == b.len()) {
        Some((a, b)) => {
            ty.with_shape(&Vec::from_iter(a.iter().zip(b).map(|(&a, &b)| if a == b { a } else { DYNAMIC })))
        }
        None => Type::unranked_tensor(ty.element()),
    }
}

/// Whether anything about the type is still open.
pub(super) fn is_open(ty: Type) -> bool {
    let holds_open = || {
        let held = subtypes(ty);
        held.is_empty() || held.into_iter().any(is_open)
    };
    ty.is_tensor() && (!ty.has_static_shape() || (tf_type::is_resource(ty) || tf_type::is_variant(ty)) && holds_open())
}

pub(super) fn has_open_results(op: Op, ir: &Ir) -> bool {
    op.results(ir).iter().any(|result| is_open(result.ty(ir)))
}
