//! Ops that fill, scatter, stack or rearrange.

use relit_ir::OpDef;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::*;

use crate::formula::{Rule, Site, Term};

/// The rules that hold for any element type.
pub const MOVES: &[(&OpDef, Rule)] = &[
    (DynamicStitch::DEF, dynamic_stitch),
    (Fill::DEF, fill),
    (Pack::DEF, pack),
    (ParallelDynamicStitch::DEF, dynamic_stitch),
    (Roll::DEF, roll),
    (Size::DEF, size),
];

pub const RULES: &[(&OpDef, Rule)] = &[
    (Empty::DEF, empty),
    (InvertPermutation::DEF, invert_permutation),
    (MatrixBandPart::DEF, matrix_band_part),
    (OnesLike::DEF, |op| filled_like(op, 1.0)),
    (Pad::DEF, pad),
    (ScatterNd::DEF, scatter),
    (TensorScatterUpdate::DEF, scatter_update),
    (ZerosLike::DEF, |op| filled_like(op, 0.0)),
];

/// Filling is broadcasting a scalar.
fn fill(op: Site) -> Rewrite {
    let [sizes, value] = op.operands();
    op.replace(op.typed::<BroadcastTo>(&[value, sizes], op.result_type()))
}

/// An initialized `tf.Empty` is zeros.
fn empty(op: Site) -> Rewrite {
    let ([sizes], ty) = (op.operands(), op.result_type());
    require(op.is_set("init"))?;
    op.replace(op.typed::<BroadcastTo>(&[op.scalar(ty.element(), 0.0), sizes], ty))
}

/// `number`, broadcast to the operand's shape.
fn filled_like(op: Site, number: f64) -> Rewrite {
    let [x] = op.operands();
    op.replace(op.typed::<BroadcastTo>(&[x.scalar(number), x.sizes(Type::i64())], x.ty()))
}

/// `tf.Pad` is `tf.PadV2` with zeros.
fn pad(op: Site) -> Rewrite {
    let [x, paddings] = op.operands();
    op.replace(op.typed::<PadV2>(&[x, paddings, x.scalar(0.0)], op.result_type()))
}

/// The product of the shape.
fn size(op: Site) -> Rewrite {
    let [x] = op.operands();
    let element = Some(op.result_type().element()).filter(|element| element.is_integer())?;
    let axis = op.scalar(element, 0.0);
    op.replace(x.sizes(element).reduce::<Prod>(axis, false, Some(&[])))
}

/// Stacking is giving each operand the new dimension, and joining them along it.
fn pack(op: Site) -> Rewrite {
    let (axis, parts) = (op.read::<i64>("axis")?, op.all_operands());
    let expanded_type = |part: &Term| {
        let Some(mut dims) = part.shape().map(<[i64]>::to_vec) else { return Some(part.ty()) };
        dims.insert(shape::axis(axis, dims.len() + 1)?, 1);
        Some(part.like(&dims))
    };
    let types: Vec<Type> = parts.iter().map(expanded_type).collect::<Option<_>>()?;
    let axis = op.constant(Attr::i64(axis));
    let parts: Vec<Term> =
        parts.iter().zip(types).map(|(&part, ty)| op.typed::<ExpandDims>(&[part, axis], ty)).collect();
    op.replace(op.concat(&parts, axis, op.result_type()))
}

/// With constant indices that name every row, stitching is stacking the rows. The last of equal indices wins.
fn dynamic_stitch(op: Site) -> Rewrite {
    let operands = op.all_operands();
    let (indices, data) = operands.split_at(operands.len() / 2);
    let indices: Vec<Vec<i64>> = indices.iter().map(|indices| indices.ints()).collect::<Option<_>>()?;
    let (&count, row) = op.result_type().static_shape()?.split_first()?;
    let named: Set<i64> = indices.iter().flatten().copied().collect();
    let is_whole = named.len() as i64 == count && named.iter().all(|index| (0..count).contains(index));
    require(is_whole && count > 0 && !row.contains(&0))?;
    let mut rows = vec![None; named.len()];
    for (indices, data) in indices.iter().zip(data).filter(|(indices, _)| !indices.is_empty()) {
        let stacked = data.reshape_by(op.i64s(&[&[-1], row].concat()), &[&[indices.len() as i64], row].concat());
        for (&index, item) in indices.iter().zip(stacked.unpack(0, indices.len(), row)) {
            rows[index as usize] = Some(item);
        }
    }
    let rows: Vec<Term> = rows.into_iter().flatten().collect();
    op.replace(op.make(Pack::build().attr("axis", Attr::i64(0)).result(op.result_type()), &rows))
}

/// Rolling by constants is, for each axis, moving a slice from the end to the front.
fn roll(op: Site) -> Rewrite {
    let [mut x, shifts, axes] = op.operands();
    let (dims, shifts, axes) = (x.ty().static_shape()?, shifts.ints()?, axes.ints()?);
    require(shifts.len() == axes.len())?;
    let mut totals = vec![0; dims.len()];
    for (shift, axis) in shifts.into_iter().zip(axes) {
        let axis = shape::axis(axis, dims.len())?;
        totals[axis] = shift.checked_add(totals[axis])?.checked_rem_euclid(dims[axis])?;
    }
    for (axis, shift) in totals.into_iter().enumerate().filter(|&(_, shift)| shift != 0) {
        let slice = |start: i64, count: i64| {
            let (mut starts, mut sizes) = (vec![0; dims.len()], dims.to_vec());
            (starts[axis], sizes[axis]) = (start, count);
            op.typed::<Slice>(&[x, op.i64s(&starts), op.i64s(&sizes)], x.like(&sizes))
        };
        let parts = [slice(dims[axis] - shift, shift), slice(0, dims[axis] - shift)];
        x = op.concat(&parts, op.constant(Attr::i32(axis as i64)), x.ty());
    }
    op.replace(x)
}

/// The inverse has each position at the index that the permutation has there.
fn invert_permutation(op: Site) -> Rewrite {
    /// Beyond this, the constant of all positions would bloat the model.
    const LONGEST: i64 = 1 << 24;
    let [x] = op.operands();
    let &[count @ 0..=LONGEST] = x.shape()? else { return None };
    let positions = op.constant(Dense::from_i64s(x.ty(), 0..count));
    let indices = x.reshape_by(op.i32s(&[count, 1]), &[count, 1]);
    op.replace(op.typed::<TensorScatterUpdate>(&[x, indices, positions], x.ty()))
}

fn scatter_add<'a>(op: Site<'a>, base: Term<'a>, indices: Term<'a>, updates: Term<'a>) -> Term<'a> {
    let policy = op.read::<&str>("bad_indices_policy").unwrap_or_default();
    op.make(TensorScatterAdd::build().attr("bad_indices_policy", policy).result(base.ty()), &[base, indices, updates])
}

/// `tf.TensorScatterAdd` takes no narrow indices.
fn are_wide(indices: Term) -> bool {
    indices.element().is_int(32) || indices.element().is_int(64)
}

/// Scattering is adding to zeros.
fn scatter(op: Site) -> Rewrite {
    let [indices, updates, sizes] = op.operands();
    require(are_wide(indices) && are_wide(sizes))?;
    let zeros = op.typed::<Fill>(&[sizes, updates.scalar(0.0)], op.result_type());
    op.replace(scatter_add(op, zeros, indices, updates))
}

/// Clears the places by a mask, and adds the updates. Bools compute in `i32`.
fn scatter_update(op: Site) -> Rewrite {
    let [input, indices, updates] = op.operands();
    require(are_wide(indices))?;
    require(op.inspect(|_, ir| {
        upstream_fault!(
            ir,
            "scatter-by-mask",
            "tf.TensorScatterUpdate becomes a mask, which is wrong for repeated indices, NaN and infinity"
        )
    }))?;
    let element = if input.element().is_int(1) { Type::i32() } else { input.element() };
    let (x, updates) = (input.converted(element), updates.converted(element));
    let (one, ones, zeros) = (x.scalar(1.0), updates.unary::<OnesLike>(), x.unary::<ZerosLike>());
    let kept = (one - scatter_add(op, zeros, indices, ones)) * x;
    op.replace((kept + scatter_add(op, zeros, indices, updates)).converted(input.element()))
}

/// The size of the dimension that is `back` from the end of `x`, as a scalar of `element`.
fn size_from_end<'a>(op: Site<'a>, x: Term<'a>, back: i64, element: Type) -> Term<'a> {
    let axis = x.ty().rank().map_or(0, |rank| rank as i64) - back;
    let masks =
        ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask"].map(|mask| NamedAttr::new(mask, Attr::i64(0)));
    let slice = StridedSlice::build().attrs(masks).attr("shrink_axis_mask", Attr::i64(1));
    let operands = [x.sizes(element), op.i32s(&[axis]), op.i32s(&[axis + 1]), op.i32s(&[1])];
    op.make(slice.result(Type::tensor(&[], element)), &operands)
}

/// Keeps the elements for which `-upper <= row - column <= lower`. A negative bound keeps its whole triangle.
fn matrix_band_part(op: Site) -> Rewrite {
    let [x, lower, upper] = op.operands();
    let &[.., rows, columns] = x.shape().unwrap_or(&[DYNAMIC; 2]) else { return None };
    require(lower.element() == upper.element())?;
    let [height, width] = [2, 1].map(|back| size_from_end(op, x, back, lower.element()));
    let (zero, one) = (lower.scalar(0.0), lower.scalar(1.0));
    let lower = lower.binary::<Less>(zero).select(height, lower);
    let upper = upper.binary::<Less>(zero).select(width, upper);
    let row = op.typed::<Range>(&[zero, height, one], zero.like(&[rows]));
    let column = op.typed::<Range>(&[zero, width, one], zero.like(&[columns]));
    let offset = op.typed::<ExpandDims>(&[row, op.constant(Attr::i32(-1))], zero.like(&[rows, 1])) - column;
    let in_band = offset.binary::<LessEqual>(lower) & offset.binary::<GreaterEqual>(-upper);
    op.replace(in_band.select(x, x.unary::<ZerosLike>()))
}
