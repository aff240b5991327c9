//! NumPy's broadcasting, spelled out in `stablehlo` ops at the cursor.

use relit_core_dialects::shape;
use relit_rewrite::prelude::*;

use crate::stablehlo::{BroadcastInDim, Constant, DynamicBroadcastInDim, GetDimensionSize, SetDimensionSize};
use crate::types::{self, Extent, extents};

/// Whether each size of a ranked type is static or has a bound.
pub fn is_bounded(ty: Type) -> bool {
    ty.is_ranked_tensor() && extents(ty).iter().all(|extent| extent.limit().is_some())
}

/// The last `count` of `rank` axes.
pub fn last_axes(count: usize, rank: usize) -> Vec<i64> {
    (rank as i64 - count as i64..rank as i64).collect()
}

/// The extents that values of these static or bounded types broadcast to. Two sizes with one bound count as equal.
pub fn common_extents(types: &[Type]) -> Result<Vec<Extent>, String> {
    if !types.iter().all(|&ty| is_bounded(ty)) {
        return Err("expected ranked tensor type for broadcast inputs, with static or bounded sizes".into());
    }
    let rank = types.iter().filter_map(|ty| ty.rank()).max().ok_or("requires at least one operand to broadcast")?;
    let mut common = vec![Extent::of(1); rank];
    for &ty in types {
        for (known, own) in common.iter_mut().rev().zip(extents(ty).into_iter().rev()) {
            *known = match (*known, own) {
                (a, b) if a == b || b == Extent::of(1) => a,
                (a, b) if a == Extent::of(1) => b,
                (a, b) if (a.size == DYNAMIC) != (b.size == DYNAMIC) => {
                    return Err("cannot mix bounded and static dimensions in broadcast".into());
                }
                (a, b) => {
                    let [a, b] = [a, b].map(|extent| extent.size.max(extent.bound));
                    return Err(format!("incompatible shapes for broadcasting {a} and {b}"));
                }
            };
        }
    }
    Ok(common)
}

/// `value` with the extents `to`. Where it has to gain a bounded size, it takes that from one of `others`.
pub fn to_extents(ir: &mut Ir, value: Value, to: &[Extent], others: &[Value]) -> Value {
    let (ty, own) = (value.ty(ir), extents(value.ty(ir)));
    if own == to {
        return value;
    }
    let extent_at = |value: Value, axis: usize, ir: &Ir| {
        let own = extents(value.ty(ir));
        let at = (axis + own.len()).checked_sub(to.len())?;
        (own[at] == to[axis]).then_some(at as i64)
    };
    let gained: Vec<_> =
        (0..to.len()).filter(|&axis| to[axis].size == DYNAMIC && extent_at(value, axis, ir).is_none()).collect();
    let mut current = to.to_vec();
    gained.iter().for_each(|&axis| current[axis] = Extent::of(to[axis].bound));
    let broadcast = BroadcastInDim::new(value).broadcast_dimensions(&last_axes(own.len(), to.len()));
    let mut value = broadcast.result(types::tensor(&current, ty.element(), ty)).value(ir);
    for axis in gained {
        let source = others.iter().find_map(|&other| Some((other, extent_at(other, axis, ir)?)));
        let (other, at) = source.expect("each common extent is that of an operand");
        let size = GetDimensionSize::new(other).dimension(at).value(ir);
        current[axis] = to[axis];
        let ty = types::tensor(&current, ty.element(), other.ty(ir));
        value = SetDimensionSize::new(value, size).dimension(axis as i64).result(ty).value(ir);
    }
    value
}

/// The sizes of a ranked tensor, as a tensor of `index`.
pub fn shape_of(ir: &mut Ir, value: Value) -> Value {
    let rank = value.ty(ir).rank().map_or(DYNAMIC, |rank| rank as i64);
    shape::ShapeOf::new(value).result(Type::tensor(&[rank], Type::index())).value(ir)
}

/// A tensor without dimensions, repeated to the shape of the ranked tensor `like`.
pub fn scalar_like(ir: &mut Ir, scalar: Value, like: Value) -> Value {
    let ty = like.ty(ir);
    if is_bounded(ty) {
        return to_extents(ir, scalar, &extents(ty), &[like]);
    }
    let ty = ty.with_element(scalar.ty(ir).element());
    DynamicBroadcastInDim::new(scalar, shape_of(ir, like)).broadcast_dimensions(&[]).result(ty).value(ir)
}

/// The constant `scalar`, in the shape of the ranked tensor `like`.
pub fn constant_like(ir: &mut Ir, scalar: Dense, like: Value) -> Value {
    match like.ty(ir).static_shape() {
        Some(shape) => Constant::of(scalar.with_type(scalar.ty().with_shape(shape))).value(ir),
        None => {
            let scalar = Constant::of(scalar).value(ir);
            scalar_like(ir, scalar, like)
        }
    }
}
