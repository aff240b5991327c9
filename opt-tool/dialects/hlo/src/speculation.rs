//! When a stablehlo op may run where it otherwise would not: only if no shape can turn out wrong at run time.

use relit_ir::{DYNAMIC, Ir, Op, Value, View};

use crate::rules::prelude::{dims, dims_of, pick};
use crate::rules::products::product_shape;
use crate::stablehlo::*;

fn is_static(value: Value, ir: &Ir) -> bool {
    value.ty(ir).has_static_shape()
}

/// Whether every size that `result` states follows from the one in `inferred`.
fn is_promised(inferred: &[i64], result: &[i64]) -> bool {
    inferred.iter().zip(result).all(|(&inferred, &stated)| inferred != DYNAMIC || stated == DYNAMIC)
}

fn has_dynamic_result(op: impl View, ir: &Ir) -> bool {
    dims(op.op().result_type(ir)).iter().all(|&size| size == DYNAMIC)
}

pub fn static_operands(op: Op, ir: &Ir) -> bool {
    op.operands(ir).iter().all(|&operand| is_static(operand, ir))
}

/// No size is left to run time, in an operand's type or in its elements.
pub fn static_throughout(op: Op, ir: &Ir) -> bool {
    let is_fixed = |&value: &Value| !value.ty(ir).is_tensor() || is_static(value, ir);
    op.operands(ir).iter().chain(op.results(ir)).all(is_fixed)
}

/// One operand fits itself, and the verifier has compared static ones.
pub fn fitting_operands(op: Op, ir: &Ir) -> bool {
    op.operands(ir).len() == 1 || static_operands(op, ir)
}

pub fn keeps_static_dims(op: Op, ir: &Ir) -> bool {
    keeps_all_but(op, ir, &[])
}

/// Each result keeps the static sizes of its operand, and states none along the `changed` axes.
fn keeps_all_but(op: impl View, ir: &Ir, changed: &[i64]) -> bool {
    let op = op.op();
    op.operands(ir).iter().zip(op.results(ir)).all(|(&operand, &result)| {
        let result = dims_of(result, ir);
        is_promised(dims_of(operand, ir), result) && pick(result, changed).iter().all(|&size| size == DYNAMIC)
    })
}

/// All operands are static, and the last `COUNT`, which give the result's shape, are constants.
pub fn constant_shapes<const COUNT: usize>(op: Op, ir: &Ir) -> bool {
    static_operands(op, ir) && op.operands(ir).iter().rev().take(COUNT).all(|shape| shape.constant(ir).is_some())
}

pub fn dynamic_iota(op: Op, ir: &Ir) -> bool {
    constant_shapes::<1>(op, ir) || has_dynamic_result(op, ir)
}

pub fn dynamic_broadcast(op: DynamicBroadcastInDim, ir: &Ir) -> bool {
    let fits_any_shape = dims_of(op.operand(ir), ir).iter().all(|&size| size == 1);
    constant_shapes::<1>(*op, ir) || fits_any_shape && has_dynamic_result(op, ir)
}

pub fn transpose(op: Transpose, ir: &Ir) -> bool {
    is_promised(&pick(dims_of(op.operand(ir), ir), &op.permutation(ir)), dims(op.result_type(ir)))
}

pub fn concatenate(op: Concatenate, ir: &Ir) -> bool {
    let axis = op.dimension(ir) as usize;
    let is_open = dims(op.result_type(ir))[axis] == DYNAMIC;
    let fits = |(at, &size): (usize, &i64)| size != DYNAMIC || at == axis && is_open;
    op.inputs(ir).iter().all(|&input| dims_of(input, ir).iter().enumerate().all(fits))
}

pub fn set_dimension_size(op: SetDimensionSize, ir: &Ir) -> bool {
    let changed = if op.size(ir).constant(ir).is_some() { &[][..] } else { &[op.dimension(ir)] };
    keeps_all_but(op, ir, changed)
}

/// A promise about the indices may be broken.
pub fn gather(op: Gather, ir: &Ir) -> bool {
    !op.indices_are_sorted(ir) && static_operands(*op, ir)
}

pub fn scatter(op: Scatter, ir: &Ir) -> bool {
    !op.indices_are_sorted(ir) && !op.unique_indices(ir) && static_operands(*op, ir)
}

pub fn dot_general(op: DotGeneral, ir: &Ir) -> bool {
    let (lhs, rhs, axes) = (dims_of(op.lhs(ir), ir), dims_of(op.rhs(ir), ir), op.dot_dimension_numbers(ir));
    let paired = [
        pick(lhs, &axes.lhs_batching_dimensions),
        pick(lhs, &axes.lhs_contracting_dimensions),
        pick(rhs, &axes.rhs_batching_dimensions),
        pick(rhs, &axes.rhs_contracting_dimensions),
    ];
    !paired.concat().contains(&DYNAMIC) && is_promised(&product_shape(lhs, rhs, &axes), dims(op.result_type(ir)))
}

pub fn convolution(op: Convolution, ir: &Ir) -> bool {
    let [input, kernel, output] = op.dimension_numbers(ir).layouts();
    let (input, kernel) = (pick(dims_of(op.lhs(ir), ir), &input), pick(dims_of(op.rhs(ir), ir), &kernel));
    let (splits_batch, splits_features) = (op.batch_group_count(ir) > 1, op.feature_group_count(ir) > 1);
    // `DYNAMIC` is the least of sizes, so a spatial size is known if the minimum is.
    let spatial = input[2..].iter().zip(&kernel[2..]).map(|(&size, &window)| size.min(window));
    let inferred: Vec<_> = [input[0], kernel[1]].into_iter().chain(spatial).collect();
    input[1] != DYNAMIC
        && kernel[0] != DYNAMIC
        && (input[0] != DYNAMIC || !splits_batch)
        && (kernel[1] != DYNAMIC || !splits_batch && !splits_features)
        && is_promised(&inferred, &pick(dims(op.result_type(ir)), &output))
}

pub fn triangular_solve(op: TriangularSolve, ir: &Ir) -> bool {
    !op.unit_diagonal(ir) && static_operands(*op, ir)
}

pub fn fft(op: Fft, ir: &Ir) -> bool {
    let is_real = matches!(op.fft_type(ir), FftType::Rfft | FftType::Irfft);
    let mut inner = dims_of(op.operand(ir), ir).iter().rev().take(op.fft_length(ir).len());
    keeps_static_dims(*op, ir) && !(is_real && inner.any(|&size| size == DYNAMIC))
}

pub fn all_gather(op: AllGather, ir: &Ir) -> bool {
    keeps_all_but(op, ir, &[op.all_gather_dim(ir)])
}

pub fn all_to_all(op: AllToAll, ir: &Ir) -> bool {
    keeps_all_but(op, ir, &[op.split_dimension(ir), op.concat_dimension(ir)])
}

pub fn reduce_scatter(op: ReduceScatter, ir: &Ir) -> bool {
    keeps_all_but(op, ir, &[op.scatter_dimension(ir)])
}
