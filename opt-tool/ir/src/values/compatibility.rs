//! Whether shapes with unknown parts could be the same at run time.

use crate::{DYNAMIC, Type};

pub fn compatible_dims(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub fn compatible_shapes(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| compatible_dims(a, b))
}

/// Whether the types are all unshaped, or all shaped in a way that one run-time shape could fit.
pub fn have_compatible_shapes(types: &[Type]) -> bool {
    let Some(&first) = types.first() else { return true };
    if types.iter().all(|&ty| ty == first) {
        return true;
    }
    let is_scalable = |ty: Type| ty.scalable_dims().contains(&true);
    if types.iter().any(|&ty| ty.is_shaped() != first.is_shaped() || is_scalable(ty) != is_scalable(first)) {
        return false;
    }
    let mut shapes = types.iter().filter_map(|ty| ty.shape());
    let Some(mut known) = shapes.next().map(crate::Shape::from) else { return true };
    shapes.all(|shape| {
        let fits = compatible_shapes(&known, shape);
        // `DYNAMIC` is the smallest size, so the maximum keeps what either side knows.
        known.iter_mut().zip(shape).for_each(|(known, &size)| *known = size.max(*known));
        fits
    })
}

/// Whether broadcasting a tensor of type `ty` against one of type `other` leaves its shape as it is, whatever its
/// unknown sizes turn out to be.
pub fn absorbs_broadcast(ty: Type, other: Type) -> bool {
    let (sizes, Some(others)) = (ty.shape().unwrap_or_default(), other.shape()) else { return false };
    let absorbs = |(&size, &other): (&i64, &i64)| other == 1 || size != DYNAMIC && size != 1;
    others.len() <= sizes.len() && sizes.iter().rev().zip(others.iter().rev()).all(absorbs)
}
