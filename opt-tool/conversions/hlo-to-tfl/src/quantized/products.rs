//! `dot_general`.

use relit_hlo::stablehlo::{DotGeneral, Transpose};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

use super::layer::{Layer, Weights};
use super::{activation, uniform};

/// Whether it multiplies the rows of a matrix with another matrix.
fn has_rows_as_input(op: DotGeneral, ir: &Ir) -> bool {
    let axes = op.dot_dimension_numbers(ir);
    op.operands(ir).iter().all(|operand| operand.ty(ir).rank() == Some(2))
        && axes.lhs_batching_dimensions.is_empty()
        && axes.lhs_contracting_dimensions == [1]
}

/// The constant that a matrix is, or is the transposition of, and whether it is the latter.
fn constant_matrix(matrix: Value, ir: &Ir) -> Option<(Weights, bool)> {
    let transposition = ir.producer::<Transpose>(matrix).filter(|op| op.permutation(ir) == [1, 0]);
    Some((Weights::of(transposition.map_or(matrix, |op| op.operand(ir)), ir)?, transposition.is_some()))
}

/// The layer of a product of rows and a constant matrix with a scale for each column.
pub fn dense_layer(op: DotGeneral, ir: &Ir) -> Option<Layer> {
    let (input, filter) = (op.lhs(ir), op.rhs(ir));
    activation(input, ir).and(constant_matrix(filter, ir))?;
    require(has_rows_as_input(op, ir) && op.dot_dimension_numbers(ir).rhs_contracting_dimensions == [0])?;
    uniform(filter, ir).filter(|element| element.axis() == Some(1))?;
    Layer::starting_at(*op, ir)
}

/// A [dense layer](dense_layer) is a `tfl.fully_connected`.
pub fn fully_connected(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    let (layer, input) = (dense_layer(op, ir)?, op.lhs(ir));
    let (weights, is_transposed) = constant_matrix(op.rhs(ir), ir)?;
    let weights = if is_transposed { weights } else { weights.transposed(&[1, 0])? };
    let bias = layer.bias(weights, ir)?;
    let new = tfl::FullyConnected::new(input, weights.insert(ir), bias.value(ir));
    let new = new.weights_format(tfl::WeightsFormat::Default).keep_num_dims(false);
    let result = new.result(layer.result_type(ir)).value(ir);
    layer.replace(result, ir)
}

/// Other products of stacks of matrices, with one scale each, are a `tfl.batch_matmul`.
pub fn batch_matmul(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    const MAX_RANK: i64 = 5;
    let (lhs, rhs, axes) = (op.lhs(ir), op.rhs(ir), op.dot_dimension_numbers(ir));
    activation(lhs, ir).and(activation(rhs, ir)).filter(|_| !has_rows_as_input(op, ir))?;
    let (lhs_rank, rhs_rank) = (lhs.ty(ir).rank()? as i64, rhs.ty(ir).rank()? as i64);
    let batches: Vec<i64> = (0..rhs_rank - 2).collect();
    let are_stacks = (2..=MAX_RANK).contains(&lhs_rank)
        && (lhs_rank == rhs_rank || rhs_rank == 2)
        && axes.lhs_batching_dimensions == batches
        && axes.rhs_batching_dimensions == batches;
    let (&[left], &[right]) = (&axes.lhs_contracting_dimensions[..], &axes.rhs_contracting_dimensions[..]) else {
        return None;
    };
    let layer = Layer::starting_at(*op, ir).filter(|layer| are_stacks && left >= lhs_rank - 2 && !layer.has_bias())?;
    let layer = layer.with_requantization(ir);
    let rhs = Weights::of(rhs, ir).map_or(rhs, |weights| weights.insert(ir));
    let new = tfl::BatchMatMul::new(lhs, rhs).adj_x(left == lhs_rank - 2).adj_y(right == rhs_rank - 1);
    let result = new.result(layer.result_type(ir)).value(ir);
    layer.replace(result, ir)
}

/// A product of floats and quantized weights gets the weights dequantized.
pub fn hybrid(op: DotGeneral, ir: &mut Ir) -> Rewrite {
    let (input, weights) = (op.lhs(ir), op.rhs(ir));
    require(uniform(weights, ir).is_some() && input.ty(ir).element().is_f32())?;
    let floats = tfl::Dequantize::new(weights).result(weights.ty(ir).with_element(Type::f32())).value(ir);
    op.set_rhs(ir, floats);
    Some(())
}
