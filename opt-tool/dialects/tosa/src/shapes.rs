//! The shapes of results, as far as the operands tell them. Builders, verifiers and shape inference use these rules.

use relit_ir::interfaces::ResultRules;
use relit_ir::tensor::{permutation, shape};
use relit_numerics::Window;
use relit_rewrite::prelude::*;

use crate::*;

pub type Dims = Vec<i64>;

/// On an op: the shape that each of its results has.
pub struct ResultShape(pub fn(Op, &Ir) -> Option<Dims>);

/// The shape of the op's results. `None` if not even their rank is known.
pub fn infer(op: Op, ir: &Ir) -> Option<Dims> {
    op.interface::<ResultShape>(ir)?.0(op, ir).filter(|dims| dims.iter().all(|&size| size >= 0 || size == DYNAMIC))
}

/// What two shapes of one tensor say together. `None` if they disagree.
pub fn merge(a: &[i64], b: &[i64]) -> Option<Dims> {
    // `DYNAMIC` is the least size.
    relit_ir::compatible_shapes(a, b).then(|| a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())
}

/// A result has the elements of the first operand, unless the builder is given others.
pub(crate) const FOR_BUILDERS: ResultRules = ResultRules {
    unranked: |op, ir, given| {
        let element = given.or_else(|| Some(op.operands(ir).first()?.ty(ir).element()));
        let element = element.filter(|_| op.interface::<ResultShape>(ir).is_some());
        Ok(element.map_or(Vec::new(), |element| vec![Type::unranked_tensor(element); op.def(ir).results.len()]))
    },
    shapes: |op, ir| vec![infer(op, ir); op.results(ir).len()],
};

/// The dimensions of a value that must have this rank.
pub(crate) fn dims(value: Value, rank: usize, ir: &Ir) -> Dims {
    value.ty(ir).shape().filter(|shape| shape.len() == rank).map_or_else(|| vec![DYNAMIC; rank], <[i64]>::to_vec)
}

/// The sizes of a shape operand, where -1 and all that is not constant are dynamic.
fn sizes(value: Value, ir: &Ir) -> Option<Dims> {
    /// A type can claim any rank.
    const MAX_RANK: usize = 1 << 10;
    let rank = types::shape_rank(value.ty(ir)).filter(|&rank| rank <= MAX_RANK)?;
    let known = value.ints(ir).unwrap_or_else(|| vec![-1; rank]);
    Some(known.into_iter().take(rank).map(|size| if size == -1 { DYNAMIC } else { size }).collect())
}

/// `function` of a size that is known.
fn known(size: i64, function: impl FnOnce(i64) -> Option<i64>) -> i64 {
    if size == DYNAMIC { DYNAMIC } else { function(size).unwrap_or(DYNAMIC) }
}

fn sum(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().fold(0, |total, size| known(total, |total| total.checked_add(size).filter(|_| size != DYNAMIC)))
}

pub(crate) fn like_input(op: Op, ir: &Ir) -> Option<Dims> {
    Some(op.operands(ir).first()?.ty(ir).shape()?.to_vec())
}

fn broadcast_of(values: &[Value], ir: &Ir) -> Option<Dims> {
    values.iter().try_fold(Vec::new(), |all, value| shape::broadcast(&all, value.ty(ir).shape()?))
}

pub(crate) fn broadcast(op: Op, ir: &Ir) -> Option<Dims> {
    broadcast_of(op.operands(ir), ir)
}

pub(crate) fn product(op: Mul, ir: &Ir) -> Option<Dims> {
    broadcast_of(&[op.input1(ir), op.input2(ir)], ir)
}

fn windows(sizes: &[i64], strides: &[i64], pads: &[i64], dilations: &[i64]) -> Vec<Window> {
    let axes = sizes.iter().zip(strides).zip(pads.as_chunks().0).zip(dilations);
    axes.map(|(((&size, &stride), &[low, high]), &dilation)| Window {
        stride,
        low,
        high,
        dilation,
        ..Window::new(size)
    })
    .collect()
}

pub(crate) fn pool_windows(op: Pooling, ir: &Ir) -> Vec<Window> {
    windows(&op.kernel(ir), &op.stride(ir), &op.pad(ir), &[1, 1])
}

/// The windows of a convolution whose weights have this shape.
pub(crate) fn convolution_windows(op: Convolving, weights: &[i64], ir: &Ir) -> Vec<Window> {
    let sizes = weights.get(usize::from(!op.is::<DepthwiseConv2D>(ir))..).unwrap_or_default();
    windows(sizes, &op.stride(ir), &op.pad(ir), &op.dilation(ir))
}

/// `image` with the places of each window for its spatial sizes.
fn slid(mut image: Dims, windows: &[Window]) -> Dims {
    image[1..].iter_mut().zip(windows).for_each(|(size, window)| *size = known(*size, |size| window.outputs(size)));
    image
}

pub(crate) fn pool(op: Pooling, ir: &Ir) -> Option<Dims> {
    Some(slid(dims(op.input(ir), 4, ir), &pool_windows(op, ir)))
}

pub(crate) fn convolution(op: Convolving, ir: &Ir) -> Option<Dims> {
    let rank = op.stride(ir).len() + 2;
    let weights = dims(op.weight(ir), rank, ir);
    let mut result = slid(dims(op.input(ir), rank, ir), &convolution_windows(op, &weights, ir));
    result[rank - 1] = if op.is::<DepthwiseConv2D>(ir) { shape::product(&weights[2..]) } else { weights[0] };
    Some(result)
}

pub(crate) fn transposed_convolution(op: TransposeConv2D, ir: &Ir) -> Option<Dims> {
    let (input, weights) = (dims(op.input(ir), 4, ir), dims(op.weight(ir), 4, ir));
    let (strides, pads) = (op.stride(ir), op.out_pad(ir));
    let extent = |axis: usize| {
        let last_start = known(input[axis + 1], |size| (size - 1).checked_mul(strides[axis]));
        sum([last_start, pads[2 * axis], pads[2 * axis + 1], weights[axis + 1]])
    };
    Some(vec![input[0], extent(0), extent(1), weights[0]])
}

pub(crate) fn matmul(op: MatMul, ir: &Ir) -> Option<Dims> {
    let (a, b) = (dims(op.a(ir), 3, ir), dims(op.b(ir), 3, ir));
    Some(vec![a[0].max(b[0]), a[1], b[2]])
}

/// Where the last pixel of a resized axis lies, in the units that the denominator of its scale counts.
pub(crate) fn resized_reach(size: i64, numerator: i64, offset: i64, border: i64) -> Option<i64> {
    size.checked_sub(1)?.checked_mul(numerator)?.checked_sub(offset)?.checked_add(border)
}

pub(crate) fn resize(op: Resize, ir: &Ir) -> Option<Dims> {
    let mut result = dims(op.input(ir), 4, ir);
    let (scale, offset, border) = (op.scale(ir).ints(ir), op.offset(ir).ints(ir), op.border(ir).ints(ir));
    for axis in 0..2 {
        result[axis + 1] = known(result[axis + 1], |size| {
            let &[numerator, denominator] = scale.as_ref()?.as_chunks().0.get(axis)?;
            let reach = resized_reach(size, numerator, *offset.as_ref()?.get(axis)?, *border.as_ref()?.get(axis)?)?;
            reach.checked_div(denominator)?.checked_add(1)
        });
    }
    Some(result)
}

pub(crate) fn real_fft(op: Rfft2D, ir: &Ir) -> Option<Dims> {
    let input = dims(op.input_real(ir), 3, ir);
    Some(vec![input[0], input[1], known(input[2], |width| Some(width / 2 + 1))])
}

pub(crate) fn reduction(op: Reducing, ir: &Ir) -> Option<Dims> {
    let mut result = like_input(op.op(), ir)?;
    *result.get_mut(usize::try_from(op.axis(ir)).ok()?)? = 1;
    Some(result)
}

pub(crate) fn argmax(op: ArgMax, ir: &Ir) -> Option<Dims> {
    let mut result = like_input(op.op(), ir)?;
    result.remove(usize::try_from(op.axis(ir)).ok().filter(|&axis| axis < result.len())?);
    Some(result)
}

pub(crate) fn concat(op: Concat, ir: &Ir) -> Option<Dims> {
    let (parts, axis) = (op.input1(ir), usize::try_from(op.axis(ir)).ok()?);
    let rank = parts.iter().find_map(|part| part.ty(ir).rank()).filter(|&rank| axis < rank)?;
    let mut result = parts.iter().try_fold(vec![DYNAMIC; rank], |mut all, &part| {
        all[axis] = DYNAMIC;
        merge(&all, &dims(part, rank, ir))
    })?;
    result[axis] = sum(parts.iter().map(|&part| dims(part, rank, ir)[axis]));
    Some(result)
}

pub(crate) fn pad(op: Pad, ir: &Ir) -> Option<Dims> {
    let pads = sizes(op.padding(ir), ir)?;
    let input = dims(op.input1(ir), pads.len() / 2, ir);
    Some(input.into_iter().zip(pads.as_chunks().0).map(|(size, &[low, high])| sum([size, low, high])).collect())
}

pub(crate) fn reshape(op: Reshape, ir: &Ir) -> Option<Dims> {
    Some(completed(sizes(op.shape(ir), ir)?, op.input1(ir).ty(ir).element_count()))
}

/// `sizes` with the one that is dynamic worked out from the number of elements.
pub fn completed(mut sizes: Dims, count: Option<i64>) -> Dims {
    if let Some(open) = sizes.iter().position(|&size| size == DYNAMIC) {
        sizes[open] = 1;
        sizes[open] = known(shape::product(&sizes), |others| count?.checked_div(others));
    }
    sizes
}

/// A size of -1 takes the rest of its dimension.
pub(crate) fn slice(op: Slice, ir: &Ir) -> Option<Dims> {
    let (mut result, starts) = (sizes(op.size(ir), ir)?, sizes(op.start(ir), ir)?);
    if op.size(ir).constant(ir).is_some() {
        let input = dims(op.input1(ir), result.len(), ir);
        for ((size, whole), start) in
            result.iter_mut().zip(input).zip(starts).filter(|((size, _), _)| **size == DYNAMIC)
        {
            *size = sum([whole, known(start, i64::checked_neg)]);
        }
    }
    Some(result)
}

pub(crate) fn tile(op: Tile, ir: &Ir) -> Option<Dims> {
    let multiples = sizes(op.multiples(ir), ir)?;
    let input = dims(op.input1(ir), multiples.len(), ir);
    Some(input.into_iter().zip(multiples).map(|(size, multiple)| shape::multiply(size, multiple)).collect())
}

pub(crate) fn transpose(op: Transpose, ir: &Ir) -> Option<Dims> {
    let order = op.perms(ir);
    permutation::is_valid(&order).then(|| permutation::pick(&dims(op.input1(ir), order.len(), ir), &order))
}

pub(crate) fn gather(op: Gather, ir: &Ir) -> Option<Dims> {
    let (values, indices) = (dims(op.values(ir), 3, ir), dims(op.indices(ir), 2, ir));
    Some(vec![values[0].max(indices[0]), indices[1], values[2]])
}
