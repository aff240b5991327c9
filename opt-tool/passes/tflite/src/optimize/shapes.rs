//! Brings ops that only move elements to fewer and simpler ones.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::{permutation, shape};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{
    self, Activation, BroadcastTo, Concatenation, Kit, Reshape, Squeeze, Transpose, Unpack,
};

relit_ir::include_rules!("optimize/shapes");

patterns! {
    pub static FIRST = [squeeze_before_transpose, broadcast_without_unit_dims];
}

patterns! {
    pub static LAST = [transpose_as_reshape, split_between_transposes, rejoined_slices];
}

/// A scale for each index of an axis would have to follow that axis.
pub(super) fn has_one_scale(value: Value, ir: &Ir) -> bool {
    Quantized::of(value.ty(ir)).is_none_or(Quantized::is_per_tensor)
}

/// The operand of a reshape to `ty`. It can leave one size open, if the others say what that is.
fn reshape_sizes(ty: Type) -> Option<Dense> {
    let sizes = ty.shape()?;
    let unknown = sizes.iter().filter(|&&size| size == DYNAMIC).count();
    require(unknown == 0 || unknown == 1 && !sizes.contains(&0))?;
    Dense::i32_vector(&shape::spelled(sizes))
}

pub(super) fn order(list: Value, ir: &Ir) -> Option<Vec<i64>> {
    let order = list.ints(ir)?;
    let order: Vec<i64> =
        order.iter().map(|&axis| Some(shape::axis(axis, order.len())? as i64)).collect::<Option<_>>()?;
    permutation::is_valid(&order).then_some(order)
}

fn with_ones_at(sizes: &[i64], axes: &[i64]) -> Vec<i64> {
    let is_named = |axis: usize| axes.iter().any(|&named| shape::axis(named, sizes.len()) == Some(axis));
    sizes.iter().enumerate().map(|(axis, &size)| if is_named(axis) { 1 } else { size }).collect()
}

/// `None` unless each range has elements, and counts from the start within its dimension.
fn slice_sizes(begin: &[i64], end: &[i64], whole: &[i64]) -> Option<Vec<i64>> {
    require(begin.len() == whole.len() && end.len() == whole.len())?;
    let size = |axis: usize| {
        (0 <= begin[axis] && begin[axis] < end[axis] && end[axis] <= whole[axis]).then(|| end[axis] - begin[axis])
    };
    (0..whole.len()).map(size).collect()
}

/// The input of a transpose of known sizes, with those sizes and the order.
fn static_transpose(op: Transpose, ir: &Ir) -> Option<(Value, &'static [i64], Vec<i64>)> {
    let (x, order) = (op.input(ir), order(op.perm(ir), ir)?);
    let sizes = x.ty(ir).static_shape().filter(|sizes| sizes.len() == order.len() && has_one_scale(x, ir))?;
    Some((x, sizes, order))
}

/// Moving only axes of size 1 moves no element.
fn transpose_as_reshape(op: Transpose, ir: &mut Ir) -> Rewrite {
    let (x, sizes, order) = static_transpose(op, ir)?;
    require(permutation::is_reshape(&order, sizes))?;
    Kit::reshaping(ir, x, &permutation::pick(sizes, &order)).replace(op, ir)
}

/// A transpose has less to do without the axes that are removed anyway.
fn squeeze_before_transpose(op: Squeeze, ir: &mut Ir) -> Rewrite {
    let (x, sizes, order) = static_transpose(ir.producer(op.input(ir))?, ir)?;
    let mut left = op.result_type(ir).static_shape()?.iter().peekable();
    let kept: Vec<i64> = order.into_iter().filter(|&axis| left.next_if_eq(&&sizes[axis as usize]).is_some()).collect();
    require(left.peek().is_none())?;
    let mut in_order = kept.clone();
    in_order.sort_unstable();
    let order: Vec<i64> = kept.iter().map(|axis| in_order.partition_point(|other| other < axis) as i64).collect();
    let squeezed = Kit::reshape(ir, x, &permutation::pick(sizes, &in_order));
    Kit::transposing(ir, squeezed, &order).replace(op, ir)
}

/// For each of `sizes`, the axes of `parts` that it is split into. Those of size 1 go with the part before them.
fn split_axes(sizes: &[i64], parts: &[i64]) -> Option<Vec<Vec<i64>>> {
    let (mut groups, mut next) = (Vec::new(), 0);
    for &size in sizes {
        let (first, mut covered) = (next, 1);
        while next < parts.len() && (covered < size || parts[next] == 1) {
            covered *= parts[next];
            next += 1;
        }
        require(covered == size)?;
        groups.push((first as i64..next as i64).collect());
    }
    (next == parts.len()).then_some(groups)
}

/// A reshape that only splits axes can come first, and then the two transposes around it are one.
fn split_between_transposes(op: Transpose, ir: &mut Ir) -> Rewrite {
    let (reshaped, parts, second) = static_transpose(op, ir)?;
    let moved = ir.producer::<Reshape>(reshaped).filter(|_| reshaped.has_one_use(ir))?.input(ir);
    let (x, sizes, first) = static_transpose(ir.producer(moved).filter(|_| moved.has_one_use(ir))?, ir)?;
    let groups = split_axes(&permutation::pick(sizes, &first), parts)?;
    let sources: Vec<i64> =
        permutation::inverse(&first).iter().flat_map(|&axis| groups[axis as usize].clone()).collect();
    let order = permutation::compose(&permutation::inverse(&sources), &second);
    let split = Kit::reshape(ir, x, &permutation::pick(parts, &sources));
    if permutation::is_identity(&order) && split.ty(ir) == op.result_type(ir) {
        return ir.replace(op, [split]);
    }
    Kit::transposing(ir, split, &order).replace(op, ir)
}

/// Between two reshapes, a broadcast of many dimensions does without those that stay of size 1.
fn broadcast_without_unit_dims(op: Reshape, ir: &mut Ir) -> Rewrite {
    let broadcast = ir.producer::<BroadcastTo>(op.input(ir)).filter(|_| op.input(ir).has_one_use(ir))?;
    let x = ir.producer::<Reshape>(broadcast.input(ir))?.input(ir);
    let (from, to) = (broadcast.input(ir).ty(ir).static_shape()?, op.input(ir).ty(ir).static_shape()?);
    require(to.len() > 4 && from.len() == to.len() && to.contains(&1) && has_one_scale(x, ir))?;
    let (from, to): (Vec<i64>, Vec<i64>) = from.iter().zip(to).filter(|(_, size)| **size != 1).unzip();
    let small = Kit::reshape(ir, x, &from);
    let shape = Constant::i64s(ir, &to);
    let spread = BroadcastTo::new(small, shape).result(x.ty(ir).with_shape(&to)).value(ir);
    op.set_input(ir, spread);
    Some(())
}

/// Joining all the slices along an axis, on the axis after it, merges the two.
fn rejoined_slices(op: Concatenation, ir: &mut Ir) -> Rewrite {
    let unpack = ir.producer::<Unpack>(*op.values(ir).first()?)?;
    let (x, sizes) = (unpack.input(ir), op.result_type(ir).static_shape()?);
    require(unpack.outputs(ir) == op.values(ir) && op.fused_activation_function(ir) == Activation::None)?;
    require(shape::axis(unpack.axis(ir), sizes.len() + 1)? == shape::axis(op.axis(ir), sizes.len())?)?;
    require(x.ty(ir).element() == op.result_type(ir).element() && has_one_scale(x, ir))?;
    tfl::KitWith::<tfl::Const>::reshaping(ir, x, sizes).replace(op, ir)
}
