//! Ops that fill, scatter, stack or rearrange.

use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::formula::{Site, Steps, Term, concat, values};
use relit_tensorflow_dialects::tf::*;

patterns! {
    /// Those that hold for any element type.
    pub static MOVES = [
        dynamic_stitch [DynamicStitch, ParallelDynamicStitch],
        fill,
        pack,
        roll,
        size,
    ];
}

patterns! {
    pub static PATTERNS = [
        empty,
        invert_permutation,
        matrix_band_part,
        ones_like = |op: Site<OnesLike>| filled_like(op, 1.0),
        pad,
        scatter,
        scatter_update,
        zeros_like = |op: Site<ZerosLike>| filled_like(op, 0.0),
    ];
}

/// Filling is broadcasting a scalar.
fn fill(op: Site<Fill>) -> Rewrite {
    let [sizes, value] = op.operands();
    op.replace_with(BroadcastTo::new(*value, *sizes))
}

/// An initialized `tf.Empty` is zeros.
fn empty(op: Site<Empty>) -> Rewrite {
    let [sizes] = op.operands();
    require(op.read(Empty::init))?;
    op.replace_with(BroadcastTo::new(*op.scalar(op.result_type().element(), 0.0), *sizes))
}

/// `number`, broadcast to the operand's shape.
fn filled_like(op: Site<impl View>, number: f64) -> Rewrite {
    let [x] = op.operands();
    op.replace(op.make(BroadcastTo::new(*x.scalar(number), *x.sizes(Type::i64())).result(x.ty())))
}

/// `tf.Pad` is `tf.PadV2` with zeros.
fn pad(op: Site<Pad>) -> Rewrite {
    let [x, paddings] = op.operands();
    op.replace_with(PadV2::new(*x, *paddings, *x.scalar(0.0)))
}

/// The product of the shape.
fn size(op: Site<Size>) -> Rewrite {
    let [x] = op.operands();
    let element = op.result_type().element();
    require(element.is_integer())?;
    let axis = op.scalar(element, 0.0);
    op.replace_with(Prod::new(*x.sizes(element), *axis).keep_dims(false))
}

/// Stacking is giving each operand the new dimension, and joining them along it.
fn pack(op: Site<Pack>) -> Rewrite {
    let (axis, parts) = (op.read(Pack::axis), op.all_operands());
    let expanded_type = |part: &Term| {
        let Some(mut dims) = part.shape().map(<[i64]>::to_vec) else { return Some(part.ty()) };
        dims.insert(shape::axis(axis, dims.len() + 1)?, 1);
        Some(part.like(&dims))
    };
    let types: Vec<Type> = parts.iter().map(expanded_type).collect::<Option<_>>()?;
    let axis = op.int(Type::i64(), axis);
    let parts: Vec<Term> =
        parts.iter().zip(types).map(|(&part, ty)| op.make(ExpandDims::new(*part, *axis).result(ty))).collect();
    op.replace(concat(&parts, axis, op.result_type()))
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
    op.replace_with(Pack::new(values(&rows)).axis(0))
}

/// Rolling by constants is, for each axis, moving a slice from the end to the front.
fn roll(op: Site<Roll>) -> Rewrite {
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
            op.make(Slice::new(*x, *op.i64s(&starts), *op.i64s(&sizes)).result(x.like(&sizes)))
        };
        let parts = [slice(dims[axis] - shift, shift), slice(0, dims[axis] - shift)];
        x = concat(&parts, op.int(Type::i32(), axis as i64), x.ty());
    }
    op.replace(x)
}

/// The inverse has each position at the index that the permutation has there.
fn invert_permutation(op: Site<InvertPermutation>) -> Rewrite {
    /// Beyond this, the constant of all positions would bloat the model.
    const LONGEST: i64 = 1 << 24;
    let [x] = op.operands();
    let &[count @ 0..=LONGEST] = x.shape()? else { return None };
    let positions = op.constant(Dense::from_i64s(x.ty(), 0..count));
    let indices = x.reshape_by(op.indices(&[count, 1]), &[count, 1]);
    op.replace(op.make(TensorScatterUpdate::new(*x, *indices, *positions).result(x.ty())))
}

fn scatter_add<'a>(base: Term<'a>, indices: Term, updates: Term, policy: &str) -> Term<'a> {
    base.unary(|base| TensorScatterAdd::new(base, *indices, *updates).bad_indices_policy(policy))
}

/// `tf.TensorScatterAdd` takes no narrow indices.
fn are_wide(indices: Term) -> bool {
    indices.element().is_int(32) || indices.element().is_int(64)
}

/// Scattering is adding to zeros.
fn scatter(op: Site<ScatterNd>) -> Rewrite {
    let [indices, updates, sizes] = op.operands();
    require(are_wide(indices) && are_wide(sizes))?;
    let zeros = op.make(Fill::new(*sizes, *updates.scalar(0.0)).result(op.result_type()));
    op.replace(scatter_add(zeros, indices, updates, op.read(ScatterNd::bad_indices_policy)))
}

pub fn scatters_by_mask(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "scatter-by-mask",
        "tf.TensorScatterUpdate becomes a mask, which is wrong for repeated indices, NaN and infinity"
    )
}

/// Clears the places by a mask, and adds the updates. Bools compute in `i32`.
fn scatter_update(op: Site<TensorScatterUpdate>) -> Rewrite {
    let [input, indices, updates] = op.operands();
    require(are_wide(indices))?;
    require(op.read(|_, ir| scatters_by_mask(ir)))?;
    let element = if input.element().is_int(1) { Type::i32() } else { input.element() };
    let (x, updates) = (input.converted(element), updates.converted(element));
    let (one, ones, zeros) = (x.scalar(1.0), updates.unary(OnesLike::new), x.unary(ZerosLike::new));
    let scattered = |values| scatter_add(zeros, indices, values, op.read(TensorScatterUpdate::bad_indices_policy));
    let kept = (one - scattered(ones)) * x;
    op.replace((kept + scattered(updates)).converted(input.element()))
}

/// The size of the dimension that is `back` from the end of `x`, as a scalar of `element`.
fn size_from_end(x: Term, back: i64, element: Type) -> Term {
    let (op, axis) = (x.site(), x.ty().rank().map_or(0, |rank| rank as i64) - back);
    let slice = StridedSlice::new(*x.sizes(element), *op.indices(&[axis]), *op.indices(&[axis + 1]), *op.indices(&[1]));
    let slice = slice.begin_mask(0).end_mask(0).ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(1);
    op.make(slice.result(Type::tensor(&[], element)))
}

/// Keeps the elements for which `-upper <= row - column <= lower`. A negative bound keeps its whole triangle.
fn matrix_band_part(op: Site<MatrixBandPart>) -> Rewrite {
    let [x, lower, upper] = op.operands();
    let &[.., rows, columns] = x.shape().unwrap_or(&[DYNAMIC; 2]) else { return None };
    require(lower.element() == upper.element())?;
    let [height, width] = [2, 1].map(|back| size_from_end(x, back, lower.element()));
    let (zero, one) = (lower.scalar(0.0), lower.scalar(1.0));
    let lower = lower.binary(Less::new, zero).select(height, lower);
    let upper = upper.binary(Less::new, zero).select(width, upper);
    let row = op.make(Range::new(*zero, *height, *one).result(zero.like(&[rows])));
    let column = op.make(Range::new(*zero, *width, *one).result(zero.like(&[columns])));
    let offset = op.make(ExpandDims::new(*row, *op.int(Type::i32(), -1)).result(zero.like(&[rows, 1]))) - column;
    let in_band = offset.binary(LessEqual::new, lower) & offset.binary(GreaterEqual::new, -upper);
    op.replace(in_band.select(x, x.unary(ZerosLike::new)))
}
