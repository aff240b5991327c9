//! Matrix products. TOSA's take exactly one batch axis, and do not broadcast it.

use relit_ir::tensor::shape;

use super::{broadcast, broadcast_against, stored_zero};
use crate::build::*;

/// Multiplies the matrices in the last two axes, each transposed if its flag says so. The sums are of the type `element`.
pub fn matmul(operands: [Value; 2], transposed: [bool; 2], element: Type, ir: &mut Ir) -> Option<Value> {
    let is_supported =
        |x: &Value| element_of(*x, ir).is_float() || matches!(stored_type(x.ty(ir)).bit_width(), Some(8 | 16 | 32));
    require(operands.iter().all(is_supported))?;
    let (a, b) = (oriented(operands[0], transposed[0], ir)?, oriented(operands[1], transposed[1], ir)?);
    let ((a_batch, &[rows, a_depth]), (b_batch, &[b_depth, columns])) =
        (shape_of(a, ir)?.split_last_chunk()?, shape_of(b, ir)?.split_last_chunk()?);
    let (batch, depth) = (shape::broadcast(a_batch, b_batch)?, a_depth.max(b_depth));
    let (a, b) = (over_batch(a, b, &batch, ir)?, over_batch(b, a, &batch, ir)?);
    let count = shape::product(&batch);
    let flat = |x: Value, matrix: [i64; 2], ir: &mut Ir| {
        if batch.len() == 1 { x } else { reshape(x, &[count, matrix[0], matrix[1]], ir) }
    };
    let (a, b) = (flat(a, [rows, depth], ir), flat(b, [depth, columns], ir));
    let (a_zero, b_zero) = (stored_zero(element_of(a, ir))?, stored_zero(element_of(b, ir))?);
    let product =
        tosa::MatMul::new(a, b, zero_point(a, a_zero, ir), zero_point(b, b_zero, ir)).element(element).value(ir);
    Some(reshape(product, &[&batch[..], &[rows, columns]].concat(), ir))
}

fn oriented(x: Value, is_transposed: bool, ir: &mut Ir) -> Option<Value> {
    let rank = x.ty(ir).rank().filter(|&rank| rank >= 2)?;
    let mut order: Vec<i64> = (0..rank as i64).collect();
    if is_transposed {
        order.swap(rank - 2, rank - 1);
    }
    Some(transpose(x, &order, ir))
}

/// `x` with a matrix for each index of `batch`, which is what its own and that of `other` broadcast to.
fn over_batch(x: Value, other: Value, batch: &[i64], ir: &mut Ir) -> Option<Value> {
    let (own, matrix) = shape_of(x, ir)?.split_last_chunk::<2>()?;
    let (others, _) = shape_of(other, ir)?.split_last_chunk::<2>()?;
    if own == batch && !own.contains(&DYNAMIC) || own.len() >= others.len() && others.iter().all(|&size| size == 1) {
        return Some(x);
    }
    let shape = [batch, matrix].concat();
    if !shape.contains(&DYNAMIC) {
        return broadcast(x, &shape, ir);
    }
    let corners = slice(other, &vec![0; others.len() + 2], &[others, &[1, 1]].concat(), ir);
    Some(broadcast_against(x, &[], corners, ir))
}
