//! When two types could describe the same tensor at run time.

use relit_ir::{DYNAMIC, Shape, Type, compatible_shapes};

use super::{drop_ref, is_resource, is_variant, resource, subtypes};

/// The type that says all that `a` and `b` say. `None` if they contradict each other. Variants never do.
pub fn refine(a: Type, b: Type) -> Option<Type> {
    if a == b {
        return Some(a);
    }
    match (a.is_tensor(), b.is_tensor()) {
        (true, true) => refine_tensors(a, b),
        (false, false) if is_variant(a) && is_variant(b) => Some(a),
        (false, false) if is_resource(a) && is_resource(b) => refine_resources(a, b),
        _ => None,
    }
}

fn refine_tensors(a: Type, b: Type) -> Option<Type> {
    let element = refine(a.element(), b.element())?;
    let (Some(a), Some(b)) = (a.shape(), b.shape()) else {
        return Some(Type::tensor_of(a.shape().or(b.shape()), element));
    };
    let shape: Shape = a.iter().zip(b).map(|(&a, &b)| if a == DYNAMIC { b } else { a }).collect();
    compatible_shapes(a, b).then(|| Type::tensor(&shape, element))
}

fn refine_resources(a: Type, b: Type) -> Option<Type> {
    let (in_a, in_b) = (subtypes(a), subtypes(b));
    if in_a.is_empty() || in_b.is_empty() {
        return Some(if in_a.is_empty() { b } else { a });
    }
    let refined: Vec<Type> = in_a.iter().zip(&in_b).map(|(&a, &b)| refine(a, b)).collect::<Option<_>>()?;
    (in_a.len() == in_b.len()).then(|| resource(&refined))
}

/// Whether one tensor could have all of these types.
pub fn are_cast_compatible(types: &[Type]) -> bool {
    types.split_first().is_none_or(|(&first, rest)| rest.iter().copied().try_fold(first, refine).is_some())
}

/// Whether the lists are equally long, and cast compatible at each position.
pub fn are_pairwise_cast_compatible(a: &[Type], b: &[Type]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| refine(a, b).is_some())
}

/// Whether the types, without references, have matching elements and shapes that broadcast.
pub fn are_broadcast_compatible(a: Type, b: Type) -> bool {
    let (a, b) = (drop_ref(a), drop_ref(b));
    if a == b || !a.is_tensor() || !b.is_tensor() {
        return a == b;
    }
    let is_handle = |ty| is_resource(ty) || is_variant(ty);
    let elements_match = a.element() == b.element()
        || is_handle(a)
            && is_handle(b)
            && subtypes(a).into_iter().zip(subtypes(b)).all(|(a, b)| are_broadcast_compatible(a, b));
    let (a, b) = (a.shape().unwrap_or_default(), b.shape().unwrap_or_default());
    let broadcasts = |(&a, &b): (&i64, &i64)| a == b || [a, b].iter().any(|size| matches!(*size, 1 | DYNAMIC));
    elements_match && a.iter().rev().zip(b.iter().rev()).all(broadcasts)
}
