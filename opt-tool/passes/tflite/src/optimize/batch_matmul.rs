//! Chooses between `tfl.batch_matmul` and `tfl.fully_connected`: the layer for weights, and the product wherever it saves
//! a transpose.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_rewrite::rules::is_splat;
use relit_tflite_dialects::tfl::{
    self, Activation, BatchMatMul, FullyConnected, Kit, NoValue, Transpose, WeightsFormat,
};

use super::products::{rotated_operand, transposed_operand};
use crate::{is_stored, swaps_last_two};

pub static PASS: Pass = pass!("tfl-optimize-batch-matmul", "Choose between matrix products and layers", run);

patterns! {
    static PATTERNS = [product_with_weights, product_with_ones, layer_of_transpose, rotated_operand, transposed_operand];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// Transposes each matrix. Scales along an axis follow it.
fn swapped(value: Value, ir: &mut Ir) -> Value {
    let rank = value.ty(ir).rank().unwrap_or(2) as i64;
    let order: Vec<i64> = (0..rank - 2).chain([rank - 1, rank - 2]).collect();
    let moved = Kit::transpose(ir, value, &order);
    if let Some((ty, axis)) = Quantized::of(value.ty(ir)).and_then(|ty| Some((ty, ty.axis()?))) {
        ir.set_type(moved, moved.ty(ir).with_element(ty.with_axis(order[axis as usize]).ty()));
    }
    moved
}

fn product_with_weights(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    let (x, y) = (op.x(ir), op.y(ir));
    require(y.ty(ir).rank() == Some(2) && is_stored(y, ir) && x.ty(ir).rank().is_some())?;
    require(!op.result_type(ir).element().is_integer())?;
    let x = if op.adj_x(ir) { swapped(x, ir) } else { x };
    let weights = if op.adj_y(ir) { y } else { swapped(y, ir) };
    let layer = FullyConnected::new(x, weights, NoValue::unit().value(ir)).weights_format(WeightsFormat::Default);
    let is_asymmetric = op.asymmetric_quantize_inputs(ir).filter(|&is_set| is_set);
    layer.keep_num_dims(true).given(is_asymmetric, |layer, _| layer.asymmetric_quantize_inputs(true)).replace(op, ir)
}

/// A row of ones sums the rows of the other side.
fn product_with_ones(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    let (ones, y) = (op.x(ir), op.y(ir));
    let ((_, others), rank) = (ones.ty(ir).shape()?.split_last()?, y.ty(ir).rank()?);
    require(is_splat(ones, ir, 1.0) && others.iter().all(|&size| size == 1) && others.len() < rank)?;
    require(!op.adj_x(ir) && !op.adj_y(ir) && y.ty(ir).element() == op.result_type(ir).element())?;
    tfl::Sum::new(y, tfl::Const::indices(ir, &[rank as i64 - 2])).keep_dims(true).replace(op, ir)
}

/// A layer without weights or bias is a product, which needs no transposed operand.
fn layer_of_transpose(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let (x, y, ty) = (op.input(ir), op.filter(ir), op.results(ir).first()?.ty(ir));
    let source =
        |value| ir.producer::<Transpose>(value).filter(|it| swaps_last_two(it.perm(ir), ir)).map(|it| it.input(ir));
    require(op.bias(ir).ty(ir).is_none() && op.fused_activation_function(ir) == Activation::None && !is_stored(y, ir))?;
    require([x.ty(ir), y.ty(ir), ty].iter().all(|ty| ty.rank() == Some(2) && ty.element().is_float()))?;
    // A layer would take rows of another length too.
    let keeps_rows = x.ty(ir).dim(0).is_some_and(|rows| rows != DYNAMIC && ty.dim(0) == Some(rows));
    require(op.output(ir).len() == 1 && (keeps_rows || x.ty(ir).dim(1) == y.ty(ir).dim(1)))?;
    if let Some(y) = source(y) {
        return BatchMatMul::new(x, y).inherit(op, ir).adj_x(false).adj_y(false).replace(op, ir);
    }
    let product = BatchMatMul::new(y, source(x)?).inherit(op, ir).adj_x(false).adj_y(false);
    let product = product.result(relit_rewrite::kit::transposed_type(ty, &[1, 0])).value(ir);
    Kit::transposing(ir, product, &[1, 0]).replace(op, ir)
}
