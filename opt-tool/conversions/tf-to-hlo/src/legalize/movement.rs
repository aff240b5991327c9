//! Ops that make, reshape, repeat and pad tensors.

use relit_core_dialects::arith;
use relit_hlo::broadcast::last_axes;
use relit_ir::tensor::shape::{axis as normal_axis, product};
use relit_tensorflow_dialects::tf::{
    CheckNumerics, EnsureShape, Identity, IdentityN, PreventGradient, Snapshot, StopGradient,
};

use super::kit::*;

patterns! {
    pub static FOR_ANY_RANK = [
        constant = |op: Site<tf::Const>| constant(op.untyped()),
        core_constant = |op: Site<arith::Constant>| constant(op.untyped()),
        identity [CheckNumerics, EnsureShape, Identity, IdentityN, PreventGradient, Snapshot, StopGradient],
        shape,
    ];
}

patterns! {
    pub static PATTERNS = [
        broadcast_to, concatenate, expand_dims, pad, range, reshape, reverse, roll, squeeze, tile,
        transpose,
    ];
}

fn constant(op: Site) -> Rewrite {
    let value = op.read(Op::constant)?.as_dense().filter(|value| value.element_type() != Type::index())?;
    finish(op, &[op.constant(value)])
}

fn identity(op: Site) -> Rewrite {
    finish(op, &op.all_operands())
}

fn shape(op: Site<tf::Shape>) -> Rewrite {
    let [x] = op.operands();
    let sizes = x.shape_of();
    finish(op, &[op.make(arith::IndexCast::new(*sizes).result(sizes.ty().with_element(op.result_type().element())))])
}

/// Where a size is -1, it is what the others leave of the elements.
fn reshape(op: Site<tf::Reshape>) -> Rewrite {
    let ([x, sizes], ty) = (op.operands(), op.result_type());
    if let Some(shape) = ty.static_shape() {
        require(x.static_dims().is_none_or(|own| product(own) == product(shape)))?;
        return finish(op, &[x.reshape(shape)]);
    }
    require(sizes.static_dims()? == [ty.rank()? as i64])?;
    let total = (0..x.rank()).map(|axis| x.size(axis).converted(sizes.element())).reduce(|total, size| total * size);
    let total = total.map_or_else(|| sizes.scalar(1.0), |total| total.reshape(&[]));
    // The -1 makes the product of the sizes negative. A 0 among them leaves nothing to work out.
    let others = (-sizes.reduce(BinaryOp::Mul, &[0])).max(sizes.scalar(1.0));
    let sizes = sizes.equals(-1.0).select((total / others).spread(sizes.dims(), &[]), sizes);
    op.replace_with(hlo::DynamicReshape::new(*x, *sizes))
}

fn expand_dims(op: Site<tf::ExpandDims>) -> Rewrite {
    let [x, axis] = op.operands();
    finish(op, &[x.with_new_axis(normal_axis(axis.int()?, x.rank() + 1)?)])
}

/// Without a list, all axes of size 1 go, so all sizes must be known.
fn squeeze(op: Site<tf::Squeeze>) -> Rewrite {
    let [x] = op.operands();
    let listed = op.read(tf::Squeeze::squeeze_dims).iter().map(|&axis| x.axis(axis)).collect::<Option<Vec<_>>>()?;
    require(!listed.is_empty() || x.static_dims().is_some())?;
    require(listed.iter().all(|&axis| [1, DYNAMIC].contains(&x.dims()[axis])))?;
    let is_kept = |&axis: &usize| if listed.is_empty() { x.dims()[axis] != 1 } else { !listed.contains(&axis) };
    finish(op, &[x.with_axes(&Vec::from_iter((0..x.rank()).filter(is_kept).map(Some)))])
}

fn transpose(op: Site<tf::Transpose>) -> Rewrite {
    let [x, order] = op.operands();
    let order = order.ints()?.iter().map(|&axis| Some(x.axis(axis)? as i64)).collect::<Option<Vec<_>>>()?;
    require(order.len() == x.rank() && relit_ir::tensor::permutation::is_valid(&order))?;
    finish(op, &[x.transpose(&order)])
}

fn reverse(op: Site<tf::ReverseV2>) -> Rewrite {
    let [x, axes] = op.operands();
    let x = super::fallback::with_bounds(x);
    let axes = axes.ints()?.iter().map(|&axis| Some(x.axis(axis)? as i64)).collect::<Option<Vec<_>>>()?;
    require(axes.iter().collect::<Set<_>>().len() == axes.len())?;
    finish(op, &[x.reverse(&axes)])
}

fn concatenate(op: Site<tf::ConcatV2>) -> Rewrite {
    let operands = op.all_operands();
    let (axis, parts) = operands.split_last()?;
    finish(op, &[concat(parts, parts.first()?.axis(axis.int()?)?)])
}

fn broadcast_to(op: Site<tf::BroadcastTo>) -> Rewrite {
    let ([x, sizes], shape) = (op.operands(), op.result_type().shape()?);
    require(sizes.static_dims()? == [shape.len() as i64] && x.rank() <= shape.len())?;
    finish(op, &[x.spread_by(sizes, shape, &last_axes(x.rank(), shape.len()))])
}

/// Each axis gets one before it for its copies, and the two are merged.
fn tile(op: Site<tf::Tile>) -> Rewrite {
    let [x, counts] = op.operands();
    let counts = counts.ints().filter(|counts| counts.len() == x.rank() && counts.iter().all(|&count| count >= 0))?;
    let pairs: Vec<_> = counts.iter().zip(x.dims()).map(|(&count, &size)| [count, size]).collect();
    let shape: Vec<_> = pairs.iter().map(|pair| product(pair)).collect();
    let places = Vec::from_iter((0..x.rank() as i64).map(|axis| 2 * axis + 1));
    if x.static_dims().is_some() {
        return finish(op, &[x.spread(pairs.as_flattened(), &places).reshape(&shape)]);
    }
    let sizes: Vec<_> = (0..x.rank()).map(|axis| [op.indices(&counts[axis..=axis]), x.size(axis)]).collect();
    let copies = x.spread_by(concat(sizes.as_flattened(), 0), pairs.as_flattened(), &places);
    let merged = concat(&Vec::from_iter(sizes.iter().map(|&[count, size]| count * size)), 0);
    finish(op, &[op.make(hlo::DynamicReshape::new(*copies, *merged).result(x.like(&shape)))])
}

fn range(op: Site<tf::Range>) -> Rewrite {
    let ([start, _, step], shape) = (op.operands(), op.result_type().static_shape()?);
    require(start.rank() == 0 && step.rank() == 0)?;
    finish(op, &[iota(op, shape, start.element(), 0) * step + start])
}

/// The padding before and after each axis, if that is a constant.
pub fn margins(x: Term, paddings: Term) -> Option<(Vec<i64>, Vec<i64>)> {
    let sides = paddings.ints().filter(|sides| sides.len() == 2 * x.rank() && sides.iter().all(|&side| side >= 0))?;
    Some(sides.as_chunks().0.iter().map(|&[low, high]| (low, high)).unzip())
}

fn pad(op: Site<tf::PadV2>) -> Rewrite {
    let [x, paddings, value] = op.operands();
    let rank = x.rank() as i64;
    require(value.rank() == 0 && paddings.static_dims()? == [rank, 2])?;
    if let Some((low, high)) = margins(x, paddings) {
        return finish(op, &[x.pad(value, &low, &high)]);
    }
    let between = op.constant(number(paddings.element(), 0.0).with_type(paddings.like(&[rank])));
    let sides = paddings.transpose(&[1, 0]).reshape(&[2 * rank]);
    let (low, high) = (sides.slice_along(0, 0, rank), sides.slice_along(0, rank, 2 * rank));
    op.replace_with(hlo::DynamicPad::new(*x, *value, *low, *high, *between))
}

/// A roll by an amount that is known only at run time is a slice of two copies.
fn roll(op: Site<tf::Roll>) -> Rewrite {
    let [x, shift, axis] = op.operands();
    let (axis, shape) = (x.axis(axis.int()?)?, x.static_dims()?);
    require(shift.rank() == 0 && shift.ints().is_none() && shape[axis] > 0)?;
    let size = op.int(shift.element(), shape[axis]);
    let shift = (shift.rem(size) + size).rem(size);
    let twice = concat(&[x, x], axis);
    let mut starts = vec![size.scalar(0.0); shape.len()];
    starts[axis] = size - shift;
    finish(op, &[op.make(hlo::DynamicSlice::new(*twice, values(&starts)).slice_sizes(shape))])
}
