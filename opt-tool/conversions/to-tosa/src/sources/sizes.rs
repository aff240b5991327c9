//! Shapes that a model computes at run time. With a batch of any size, even a plain reshape gets its shape so: from the
//! shape of another tensor, by ops that have been lowered when their user's turn comes.

use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl;

use crate::build::*;
use crate::lower;

#[derive(Clone, Copy)]
enum Size {
    Known(i64),
    /// That of this axis of a tensor.
    Of(Value, usize),
    Unknown,
}

/// The elements of a short list of sizes. `budget` is how many more ops may be looked at.
fn traced(list: Value, budget: &mut usize, ir: &Ir) -> Option<Vec<Size>> {
    const MAX_RANK: i64 = 32;
    let count = list.ty(ir).element_count().filter(|&count| count <= MAX_RANK)? as usize;
    *budget = budget.checked_sub(1)?;
    let mut elements = || {
        if let Some(known) = sizes_in(list, ir) {
            return Some(known.into_iter().map(Size::Known).collect());
        }
        let op = list.defining_op(ir)?;
        let first = *op.operands(ir).first()?;
        if op.is::<tf::Shape>(ir) || op.is::<tfl::Shape>(ir) {
            let size =
                |(axis, &size): (usize, &i64)| if size == DYNAMIC { Size::Of(first, axis) } else { Size::Known(size) };
            return Some(shape_of(first, ir)?.iter().enumerate().map(size).collect());
        }
        // The product of one size is that size. That of several fails the count below.
        if op.is::<tosa::Reshape>(ir) || op.is::<tosa::ReduceProduct>(ir) {
            return traced(first, budget, ir);
        }
        if let Some(gather) = op.cast::<tosa::Gather>(ir).filter(|_| matches!(shape_of(first, ir), Some([1, _, 1]))) {
            let all = traced(first, budget, ir)?;
            let pick = |at| match at {
                Size::Known(at) => all.get(usize::try_from(at).ok()?).copied(),
                _ => None,
            };
            return traced(gather.indices(ir), budget, ir)?.into_iter().map(pick).collect();
        }
        require(list.ty(ir).rank() == Some(1))?;
        if let Some(slice) = op.cast::<tosa::Slice>(ir) {
            let start = usize::try_from(slice.start(ir).single_int(ir)?).ok()?;
            return Some(traced(first, budget, ir)?.get(start..start + count)?.to_vec());
        }
        let parts = op.cast::<tosa::Concat>(ir)?.input1(ir).iter().map(|&part| traced(part, budget, ir));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    };
    Some(elements().filter(|all: &Vec<Size>| all.len() == count).unwrap_or_else(|| vec![Size::Unknown; count]))
}

/// What `list` and the type of the op's result say together of the result's shape.
fn of_result(op: Op, list: Value, ir: &Ir) -> Option<Vec<Size>> {
    let mut sizes = traced(list, &mut 256, ir)?;
    for (axis, size) in sizes.iter_mut().enumerate() {
        *size = op.result_type(ir).dim(axis).map_or(*size, Size::Known);
    }
    Some(sizes)
}

/// The shape that `list` asks of the op's result, with -1 for each size that is not known.
pub fn wanted_shape(op: Op, list: Value, ir: &Ir) -> Option<Vec<i64>> {
    let number = |size| if let Size::Known(size) = size { size } else { -1 };
    sizes_in(list, ir).or_else(|| Some(of_result(op, list, ir)?.into_iter().map(number).collect()))
}

/// The sizes of a slice. Where they are no constant, its type must tell them all.
pub fn slice_sizes(op: Op, list: Value, ir: &Ir) -> Option<Vec<i64>> {
    sizes_in(list, ir).or_else(|| Some(op.result_type(ir).static_shape()?.to_vec()))
}

/// Broadcasts `x` to the shape `list`. `to_static` does that where all its sizes are known.
pub fn spread(
    op: Op,
    x: Value,
    list: Value,
    to_static: fn(Value, &[i64], &mut Ir) -> Option<Value>,
    ir: &mut Ir,
) -> Option<Value> {
    let shape = wanted_shape(op, list, ir)?;
    if list.constant(ir).is_some() || !shape.contains(&-1) {
        return to_static(x, &shape, ir);
    }
    let known: Vec<i64> = shape.iter().map(|&size| size.max(1)).collect();
    require(!shape.contains(&0) && relit_ir::tensor::shape::element_count(&known).is_some())?;
    let sizes = of_result(op, list, ir)?;
    let widen = |x: Value, (at, size): (usize, Size)| match size {
        Size::Known(size) => (size > 0).then_some(x),
        Size::Unknown => None,
        Size::Of(other, axis) => {
            let mut sizes = vec![1; other.ty(ir).rank()?];
            sizes[axis] = DYNAMIC;
            let line = reshape(slice(other, &vec![0; sizes.len()], &sizes, ir), &[DYNAMIC], ir);
            let line = lower::along(line, at, with_rank(x, known.len(), ir), ir)?;
            Some(lower::broadcast_against(x, &known, line, ir))
        }
    };
    sizes.into_iter().enumerate().try_fold(x, widen)
}
