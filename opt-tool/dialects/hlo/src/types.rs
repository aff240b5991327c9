//! What the HLO dialects ask of types: when two are compatible, and the bounds of dynamic dimensions.

use relit_core_dialects::quant::Quantized;
use relit_ir::def::ParamDef;
use relit_ir::{Attr, DYNAMIC, Ir, Type, Value, compatible_dims};

use crate::attributes::bounds;

/// One dimension of a tensor. Only a dynamic size has a bound, and `DYNAMIC` stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: i64,
    pub bound: i64,
}

impl Extent {
    pub const UNKNOWN: Extent = Extent::of(DYNAMIC);

    pub const fn of(size: i64) -> Extent {
        Extent { size, bound: DYNAMIC }
    }

    /// The size, or else the bound.
    pub fn limit(self) -> Option<i64> {
        [self.size, self.bound].into_iter().find(|&limit| limit != DYNAMIC)
    }

    /// This extent with `limit` for its size, or for its bound if it has one instead.
    pub fn with_limit(self, limit: i64) -> Extent {
        match self {
            Extent::UNKNOWN => self,
            Extent { size: DYNAMIC, .. } => Extent { size: DYNAMIC, bound: limit },
            _ => Extent::of(limit),
        }
    }

    fn is_compatible(self, other: Extent) -> bool {
        let is_within = |a: Extent, b: Extent| b.bound == DYNAMIC || a.size <= b.bound;
        compatible_dims(self.size, other.size) && is_within(self, other) && is_within(other, self)
    }
}

/// The shape of a ranked type, which most ops' constraints ensure. Any other type counts as a scalar.
pub fn dims(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

pub fn dims_of(value: Value, ir: &Ir) -> &'static [i64] {
    dims(value.ty(ir))
}

/// The dimensions of a ranked type, and none of any other.
pub fn extents(ty: Type) -> Vec<Extent> {
    let bounds = ty.encoding().and_then(bounds::read).unwrap_or_default();
    let extent = |(axis, &size)| Extent { size, bound: bounds.get::<usize>(axis).copied().unwrap_or(DYNAMIC) };
    ty.shape().unwrap_or_default().iter().enumerate().map(extent).collect()
}

/// A tensor type, whose bounds are written as those of `like` are.
pub fn tensor(extents: &[Extent], element: Type, like: Type) -> Type {
    let own = like.encoding().filter(|&encoding| bounds::read(encoding).is_some()).and_then(Attr::def);
    bounded_tensor(extents, element, own.unwrap_or(&crate::stablehlo::BOUNDS_ATTR))
}

pub(crate) fn bounded_tensor(extents: &[Extent], element: Type, def: &'static ParamDef) -> Type {
    let ty = Type::tensor(&extents.iter().map(|extent| extent.size).collect::<Vec<_>>(), element);
    if extents.iter().all(|extent| extent.bound == DYNAMIC) {
        return ty;
    }
    ty.with_encoding(Some(Attr::dialect(def, [Attr::int_array(Type::i64(), extents.iter().map(|it| it.bound))])))
}

/// Whether two element types are equal, but for scales, zero points and the axis that has them.
pub fn compatible_elements(a: Type, b: Type) -> bool {
    let (a, b) = (a.element(), b.element());
    let outline =
        |it: Quantized| (it.storage().ty, it.storage().min, it.storage().max, it.expressed(), it.is_per_axis());
    a == b || Quantized::new(a).zip(Quantized::new(b)).is_some_and(|(a, b)| outline(a) == outline(b))
}

/// Whether values of these types could have one shape at run time, within the bounds of both.
pub fn compatible_extents(a: Type, b: Type) -> bool {
    if a.rank().is_none() || b.rank().is_none() {
        return a.is_shaped() == b.is_shaped();
    }
    a.rank() == b.rank() && extents(a).into_iter().zip(extents(b)).all(|(a, b)| a.is_compatible(b))
}

/// Whether the types differ only in what is known of their shapes, in their encodings, or in their scales.
pub fn compatible(a: Type, b: Type) -> bool {
    a == b
        || match a.as_tuple().zip(b.as_tuple()) {
            Some((a, b)) => all_compatible(a, b),
            None => compatible_extents(a, b) && compatible_elements(a, b),
        }
}

pub fn all_compatible(a: &[Type], b: &[Type]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| compatible(a, b))
}

/// All that either extent knows.
pub(crate) fn meet(axis: usize, a: Extent, b: Extent) -> Result<Extent, String> {
    // `DYNAMIC` is the least of sizes.
    let size = a.size.max(b.size);
    let bound = if a.bound == DYNAMIC || b.bound == DYNAMIC { a.bound.max(b.bound) } else { a.bound.min(b.bound) };
    if !compatible_dims(a.size, b.size) {
        return Err(format!("Mismatched dimension sizes {} and {} in dimension {axis}", a.size, b.size));
    }
    if bound != DYNAMIC && size > bound {
        return Err(format!("Mismatched dimension size {size} and bound {bound} in dimension {axis}"));
    }
    Ok(if size == DYNAMIC { Extent { size, bound } } else { Extent::of(size) })
}

/// What holds for both extents.
pub(crate) fn join(axis: usize, a: Extent, b: Extent) -> Result<Extent, String> {
    if a.size != DYNAMIC && b.size != DYNAMIC {
        return meet(axis, a, b);
    }
    Ok(Extent { size: DYNAMIC, bound: a.limit().zip(b.limit()).map_or(DYNAMIC, |(a, b)| a.max(b)) })
}

/// Combines types dimension by dimension, with [`meet`] or [`join`]. The element type is that of the first.
pub(crate) fn combine(
    types: &[Type],
    rule: fn(usize, Extent, Extent) -> Result<Extent, String>,
) -> Result<Type, String> {
    let &first = types.first().ok_or("Expected non-empty operands for type inference")?;
    if types.iter().all(|&ty| ty == first) {
        return Ok(first);
    }
    if let Some(members) = first.as_tuple() {
        let column = |at: usize| {
            let column = types.iter().map(|ty| ty.as_tuple().filter(|it| it.len() == members.len()).map(|it| it[at]));
            combine(&column.collect::<Option<Vec<_>>>().ok_or("Expected all tuples to have the same size")?, rule)
        };
        return Ok(Type::tuple((0..members.len()).map(column).collect::<Result<Vec<_>, _>>()?));
    }
    let mut ranked = types.iter().copied().filter(|ty| ty.is_ranked_tensor());
    let Some(mut like) = ranked.next() else { return Ok(first) };
    let (mut known, element) = (extents(like), like.element());
    for ty in ranked {
        if ty.rank() != like.rank() {
            return Err(format!("Mismatched ranks of types {} vs {}", known.len(), extents(ty).len()));
        }
        for (axis, other) in extents(ty).into_iter().enumerate() {
            known[axis] = rule(axis, known[axis], other)?;
        }
        like = if like.encoding().is_some() { like } else { ty };
    }
    Ok(tensor(&known, element, like))
}

/// The type with the parts of its complex elements for elements.
pub fn real_part(ty: Type) -> Type {
    ty.element().as_complex().map_or(ty, |part| ty.with_element(part))
}

/// The bits of an element: both parts of a complex one, and the storage of a quantized one.
pub fn element_width(ty: Type) -> u32 {
    match (ty.element().as_complex(), Quantized::of(ty)) {
        (Some(part), _) => 2 * element_width(part),
        (_, Some(quantized)) => quantized.width(),
        _ => ty.element().bit_width().unwrap_or(0),
    }
}

/// The axes below `rank` that none of the lists has.
pub fn other_axes(rank: usize, lists: &[&[i64]]) -> Vec<i64> {
    let mut is_listed = vec![false; rank];
    for &axis in lists.iter().copied().flatten() {
        usize::try_from(axis).ok().and_then(|axis| is_listed.get_mut(axis)).into_iter().for_each(|it| *it = true);
    }
    (0..).zip(is_listed).filter_map(|(axis, is_listed)| (!is_listed).then_some(axis)).collect()
}

pub fn is_permutation(axes: &[i64]) -> bool {
    other_axes(axes.len(), &[axes]).is_empty()
}

pub(crate) fn has_integer_width(ty: Type) -> bool {
    matches!(ty.bit_width(), Some(2 | 4 | 8 | 16 | 32 | 64))
}

fn quantized_element(ty: Type) -> Option<Quantized> {
    let quantized = Quantized::new(ty)?;
    let storage = quantized.storage();
    let is_stored = |point| (storage.min..=storage.max).contains(&point);
    (!storage.ty.is_signed() && has_integer_width(storage.ty) && quantized.zero_points().all(is_stored))
        .then_some(quantized)
}

/// Whether a tensor that is quantized per axis has that axis, and a scale for each index along it.
pub(crate) fn fits_its_scales(ty: Type) -> bool {
    let Some((axis, count)) = Quantized::of(ty).and_then(|it| Some((it.axis()?, it.scales().len()))) else {
        return true;
    };
    ty.shape().and_then(|shape| shape.get(axis as usize)).is_some_and(|&size| compatible_dims(size, count as i64))
}

pub(crate) fn is_per_tensor(ty: Type) -> bool {
    quantized_element(ty).is_some_and(Quantized::is_per_tensor)
}

pub(crate) fn is_per_axis(ty: Type) -> bool {
    quantized_element(ty).is_some_and(Quantized::is_per_axis)
}

fn has_leaves(ty: Type, accepts: fn(Type) -> bool) -> bool {
    ty.as_tuple().map_or_else(|| accepts(ty), |members| members.iter().all(|&member| has_leaves(member, accepts)))
}

pub(crate) fn is_tuple_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    ty.as_tuple().is_some() && has_leaves(ty, accepts)
}

/// The members of an `!mhlo.async_bundle`.
pub fn bundle_members(ty: Type) -> Option<Vec<Type>> {
    ty.params(&crate::mhlo::ASYNC_BUNDLE_TYPE)?.iter().map(|member| member.as_type()).collect()
}

pub(crate) fn is_bundle_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    bundle_members(ty).is_some_and(|members| members.into_iter().all(|member| has_leaves(member, accepts)))
}

/// Whether the shape is static, or has just one dynamic dimension and a bound for that.
pub(crate) fn has_one_bound_at_most(ty: Type) -> bool {
    let is_bounded = |dynamic: Vec<Extent>| matches!(dynamic[..], [only] if only.bound != DYNAMIC);
    ty.has_static_shape() || is_bounded(extents(ty).into_iter().filter(|extent| extent.size == DYNAMIC).collect())
}
