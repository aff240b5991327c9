//! Ops that ask about a shape that the types already give.

use super::*;
use crate::tf::{Pack, Shape, SliceMasks, StridedSlice};

/// `Some` if the op's result has integers with room for these sizes.
fn has_room(op: Op, ir: &Ir, sizes: &[i64]) -> Option<()> {
    let (width, _) = op.result_type(ir).element().as_integer()?;
    require(sizes.iter().all(|&size| size.checked_ilog2().is_none_or(|top| top + 1 < width)))
}

fn to_dims(op: Op, ir: &Ir, of: Type) -> Fold {
    let sizes = of.static_shape()?;
    has_room(op, ir, sizes).map(|()| Dense::int_vector(op.result_type(ir).element(), sizes).into())
}

pub fn shape(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    to_dims(op, ir, op.operand(ir, 0).ty(ir))
}

pub fn held_shape(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    to_dims(op, ir, *tf_type::subtypes(op.operand(ir, 0).ty(ir)).first()?)
}

pub fn rank(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    splat(op.result_type(ir), op.operand(ir, 0).ty(ir).rank()? as i64).map(Into::into)
}

pub fn size(op: Op, _: Constants, ir: &mut Ir) -> Fold {
    let count = op.operand(ir, 0).ty(ir).element_count()?;
    has_room(op, ir, &[count])?;
    splat(op.result_type(ir), count).map(Into::into)
}

/// The dimensions that a slice of a `tf.Shape` reads, and the shape that it gives them.
fn sliced_dims(slice: StridedSlice, ir: &Ir) -> Option<(Vec<usize>, Vec<i64>, &'static [i64])> {
    let dims = ir.producer::<Shape>(slice.input(ir))?.input(ir).ty(ir).shape()?;
    let bound = |value: Value| value.ints(ir).filter(|bounds| bounds.len() == 1);
    let masks = Some(SliceMasks::of(*slice, ir)).filter(|masks| masks.new_axis == 0)?;
    let plan = masks.plan(
        &[dims.len() as i64],
        &bound(slice.begin(ir))?,
        &bound(slice.end(ir))?,
        &bound(slice.strides(ir))?,
    )?;
    let range = plan.ranges[0];
    Some(((0..range.count).map(|step| (range.start + step * range.step) as usize).collect(), plan.shape, dims))
}

/// A slice of a shape is constant if the dimensions in it are static.
pub fn sliced_shape(op: StridedSlice, _: Constants, ir: &mut Ir) -> Fold {
    let ((axes, shape, dims), ty) = (sliced_dims(op, ir)?, op.result_type(ir));
    let sizes: Vec<i64> = axes.into_iter().map(|axis| dims[axis]).collect();
    let exact = Type::tensor(&shape, ty.element());
    has_room(*op, ir, &sizes)?;
    let folds = !sizes.contains(&DYNAMIC) && have_compatible_shapes(&[exact, ty]);
    folds.then(|| Dense::from_i64s(exact, sizes).into())
}

/// The dynamic batch size of a tensor, packed with constants that are its other dimensions, is its shape.
pub fn repacked_shape(op: Pack, _: Constants, ir: &mut Ir) -> Fold {
    let [batch, others @ ..] = op.values(ir) else { return None };
    let slice = ir.producer::<StridedSlice>(*batch).filter(|_| op.axis(ir) == 0 && !others.is_empty())?;
    let (axes, shape, [DYNAMIC, sizes @ ..]) = sliced_dims(slice, ir)? else { return None };
    let agree = others.iter().map(|&other| other.single_int(ir)).eq(sizes.iter().map(|&size| Some(size)));
    to_value(*op, ir, slice.input(ir)).filter(|_| agree && axes == [0] && shape.is_empty())
}
