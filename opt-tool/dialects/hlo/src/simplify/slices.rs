//! Joining, slicing and padding.

use relit_ir::tensor::{Padding, SliceRange};

use super::*;
use crate::stablehlo::{Concatenate, DynamicSlice, DynamicUpdateSlice, Gather, Pad, Reshape, Slice};

pub fn slice_of(operand: Value, starts: &[i64], limits: &[i64], strides: &[i64]) -> New<Slice> {
    Slice::new(operand).start_indices(starts).limit_indices(limits).strides(strides)
}

pub fn concatenate(op: Concatenate, constants: Constants, ir: &mut Ir) -> Fold {
    if let &[only] = op.inputs(ir) {
        return forwarded(op, ir, only);
    }
    let (ty, axis) = (constant_type(op, ir)?, op.dimension(ir) as usize);
    if dims(ty)[axis] == 0 {
        return Some(Dense::from_bytes(ty, Vec::new()).into());
    }
    let parts = constants.iter().map(|&constant| tensor_of(constant).filter(|part| !part.element().is_complex()));
    let parts = parts.collect::<Option<Vec<_>>>()?;
    computed(op, ir, || Tensor::concat(&parts, axis))
}

/// Inputs that add nothing are left out.
pub fn without_empty_inputs(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let axis = op.dimension(ir) as usize;
    let inputs: Vec<_> = op.inputs(ir).iter().copied().filter(|&input| dims_of(input, ir)[axis] != 0).collect();
    require(!inputs.is_empty() && inputs.len() < op.inputs(ir).len())?;
    Concatenate::new(inputs).inherit(op, ir).beside(op, ir).replace(op, ir)
}

/// The concatenation of one input is a cast of it.
pub fn only_input(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let &[only] = op.inputs(ir) else { return None };
    replace_with_cast(op, only, ir)
}

/// An input that is a concatenation along the same axis, and has no other use, is replaced with its own inputs.
pub fn nested_concatenation(op: Concatenate, ir: &mut Ir) -> Rewrite {
    let inner = |input: Value| {
        producer::<Concatenate>(input, ir)
            .filter(|inner| inner.dimension(ir) == op.dimension(ir) && input.has_one_use(ir) && **inner != *op)
    };
    require(op.inputs(ir).iter().any(|&input| inner(input).is_some_and(|it| it.inputs(ir).len() != 1)))?;
    let inputs =
        op.inputs(ir).iter().flat_map(|input| inner(*input).map_or(std::slice::from_ref(input), |it| it.inputs(ir)));
    let inputs: Vec<_> = inputs.copied().collect();
    require(inputs.len() <= relit_rewrite::WIDEST_MERGE)?;
    Concatenate::new(inputs).inherit(op, ir).beside(op, ir).replace(op, ir)
}

pub fn slice(op: Slice, constants: Constants, ir: &mut Ir) -> Fold {
    let shape = op.operand(ir).ty(ir).static_shape()?;
    if op.result_type(ir).shape() == Some(shape) {
        return forwarded(op, ir, op.operand(ir));
    }
    let operand = tensor_of(constants[0]).filter(|tensor| !tensor.element().is_complex())?;
    let bounds = op.start_indices(ir).into_iter().zip(op.limit_indices(ir)).zip(op.strides(ir));
    let ranges =
        bounds.map(|((start, limit), stride)| SliceRange::until(start, limit, stride)).collect::<Option<Vec<_>>>()?;
    computed(op, ir, || operand.slice(&ranges))
}

/// A slice of a concatenation needs only the inputs that it reaches into.
pub fn slice_of_concatenation(op: Slice, ir: &mut Ir) -> Rewrite {
    let whole = producer::<Concatenate>(op.operand(ir), ir).filter(|_| op.result_type(ir).has_static_shape())?;
    let (axis, mut starts, mut limits) = (whole.dimension(ir) as usize, op.start_indices(ir), op.limit_indices(ir));
    let (mut needed, mut skipped, mut end) = (Vec::new(), 0, 0i64);
    for &input in whole.inputs(ir) {
        let begin = end;
        end = end.checked_add(input.ty(ir).static_shape()?[axis])?;
        if end <= starts[axis] {
            skipped = end;
        } else if begin < limits[axis] {
            needed.push(input);
        }
    }
    require(!needed.is_empty() && needed.len() < whole.inputs(ir).len())?;
    starts[axis] -= skipped;
    limits[axis] -= skipped;
    let part = Concatenate::new(needed).inherit(whole, ir).at(whole.location(ir)).beside(op, ir).value(ir);
    slice_of(part, &starts, &limits, &op.strides(ir)).beside(op, ir).replace(op, ir)
}

pub fn slice_of_splat(op: DynamicSlice, constants: Constants, ir: &mut Ir) -> Fold {
    reshaped(op, ir, splat_of(constants[0])?)
}

/// The slice of these sizes that starts as near to `starts` as fits.
fn clamped_slice(operand: Value, starts: &[i64], sizes: &[i64], ir: &Ir) -> Option<New<Slice>> {
    let shape = operand.ty(ir).static_shape()?;
    let starts: Vec<_> = (0..shape.len()).map(|axis| starts[axis].min(shape[axis] - sizes[axis]).max(0)).collect();
    let limits: Vec<_> = starts.iter().zip(sizes).map(|(start, size)| start + size).collect();
    Some(slice_of(operand, &starts, &limits, &vec![1; shape.len()]))
}

/// A dynamic slice that starts at constants is a plain one.
pub fn constant_starts(op: DynamicSlice, ir: &mut Ir) -> Rewrite {
    let starts = op.start_indices(ir).iter().map(|&start| start.ints(ir)).collect::<Option<Vec<_>>>()?;
    clamped_slice(op.operand(ir), &starts.concat(), &op.slice_sizes(ir), ir)?.beside(op, ir).replace(op, ir)
}

/// An empty update changes nothing, and one of the whole operand leaves nothing of it.
pub fn trivial_update(op: DynamicUpdateSlice, constants: Constants, ir: &mut Ir) -> Fold {
    let update = op.update(ir).ty(ir);
    if dims(update).contains(&0) {
        return forwarded(op, ir, op.operand(ir));
    }
    require(update == op.operand(ir).ty(ir) && update.has_static_shape())?;
    require(constants[2..].iter().all(|&start| splat_of(start).is_some_and(|start| start.i64(0) == 0)))?;
    forwarded(op, ir, op.update(ir))
}

/// Folds padding by nothing, and a constant that is padded but not cut.
pub fn pad(op: Pad, constants: Constants, ir: &mut Ir) -> Fold {
    let [low, high, interior] = [op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir)];
    let all = || low.iter().chain(&high).chain(&interior);
    if all().all(|&padding| padding == 0) {
        return forwarded(op, ir, op.operand(ir));
    }
    require(all().all(|&padding| padding >= 0))?;
    let (operand, value) = (tensor_of(constants[0])?, tensor_of(constants[1])?.get_linear(0)?);
    require(!operand.element().is_complex())?;
    let paddings: Vec<_> =
        (0..low.len()).map(|at| Padding { low: low[at], high: high[at], interior: interior[at] }).collect();
    computed(op, ir, || operand.pad(&paddings, &value))
}

/// A gather of a single constant index vector is a slice.
pub fn gather_as_slice(op: Gather, ir: &mut Ir) -> Rewrite {
    let (axes, sizes, index) = (op.dimension_numbers(ir), op.slice_sizes(ir), op.start_indices(ir).ints(ir)?);
    require(axes.index_vector_dim == 0 && dims_of(op.start_indices(ir), ir).len() <= 1)?;
    require(index.len() == axes.start_index_map.len())?;
    let mut starts = vec![0; sizes.len()];
    axes.start_index_map.iter().zip(index).for_each(|(&axis, start)| starts[axis as usize] = start);
    require(axes.collapsed_slice_dims.iter().all(|&axis| sizes[axis as usize] == 1))?;
    let mut slice = clamped_slice(op.operand(ir), &starts, &sizes, ir)?.beside(op, ir).value(ir);
    if !axes.collapsed_slice_dims.is_empty() {
        let kept = crate::types::other_axes(sizes.len(), &[&axes.collapsed_slice_dims]);
        let ty = slice.ty(ir).with_shape(&pick(&sizes, &kept));
        slice = Reshape::new(slice).result(ty).beside(op, ir).value(ir);
    }
    replace_with_cast(op, slice, ir)
}
