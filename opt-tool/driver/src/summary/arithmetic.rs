//! How many additions and multiplications one run of an op takes.

use relit_hlo::stablehlo;
use relit_ir::{Ir, Op, Value};
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{ArithmeticCount, BatchMatMul};

/// `None` if its shapes do not say. Ops that only move or compare elements count for nothing.
pub fn count(op: Op, ir: &Ir) -> Option<i64> {
    if let Some(ArithmeticCount(count)) = op.interface(ir) {
        return count(op, ir);
    }
    let per_element = match terms(op, ir) {
        Some(terms) => terms?.checked_mul(2)?,
        None if is_elementwise(op, ir) => 1,
        None => return Some(0),
    };
    op.result_type(ir).element_count()?.checked_mul(per_element)
}

fn is_elementwise(op: Op, ir: &Ir) -> bool {
    let names =
        ["add", "subtract", "multiply", "divide", "addf", "subf", "mulf", "divf", "addi", "subi", "muli", "BiasAdd"];
    op.is::<tf::CwiseBinary>(ir) || names.contains(&op.def(ir).mnemonic()) && op.results(ir).len() == 1
}

/// For a sum of products, the number of them in each element of the result.
fn terms(op: Op, ir: &Ir) -> Option<Option<i64>> {
    let sizes = |value: Value| value.ty(ir).static_shape();
    let from_end = |value: Value, back: usize| sizes(value)?.iter().rev().nth(back).copied();
    let first = |filter: Value, count: usize| Some(sizes(filter)?.get(..count)?.iter().product());
    // Of the two sides of a product, one may have 1 for a size that is not known.
    Some(if let Some(op) = op.cast::<tf::Conv2D>(ir) {
        first(op.filter(ir), 3)
    } else if let Some(op) = op.cast::<tf::Conv3D>(ir) {
        first(op.filter(ir), 4)
    } else if let Some(op) = op.cast::<tf::DepthwiseConv2dNative>(ir) {
        first(op.filter(ir), 2)
    } else if let Some(op) = op.cast::<tf::MatMul>(ir) {
        from_end(op.a(ir), op.transpose_a(ir).into()).max(from_end(op.b(ir), (!op.transpose_b(ir)).into()))
    } else if let Some(op) = op.cast::<tf::BatchProduct>(ir) {
        from_end(op.x(ir), op.adj_x(ir).into()).max(from_end(op.y(ir), (!op.adj_y(ir)).into()))
    } else if let Some(op) = op.cast::<BatchMatMul>(ir) {
        from_end(op.x(ir), op.adj_x(ir).into()).max(from_end(op.y(ir), (!op.adj_y(ir)).into()))
    } else if let Some(op) = op.cast::<stablehlo::DotGeneral>(ir) {
        let axes = op.dot_dimension_numbers(ir).lhs_contracting_dimensions;
        sizes(op.lhs(ir)).map(|sizes| axes.iter().map(|&axis| sizes[axis as usize]).product())
    } else {
        let op = op.cast::<stablehlo::Convolution>(ir)?;
        let outputs = op.dimension_numbers(ir).kernel_output_feature_dimension as usize;
        sizes(op.rhs(ir)).and_then(|sizes| sizes.iter().product::<i64>().checked_div(sizes[outputs]))
    })
}
