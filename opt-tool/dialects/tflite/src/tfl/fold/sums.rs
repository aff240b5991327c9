//! The one folder with arithmetic of its own: as in TensorFlow, it sums more exactly than the op's kernel does.

use relit_ir::tensor::{MAX_STEPS, Tensor};
use relit_rewrite::prelude::*;

use super::{Constants, has_no_activation, is_worth_folding, tensor, to_constant};
use crate::tfl::FullyConnected;

/// Folds the product of a matrix and one vector.
pub fn fully_connected(op: FullyConnected, constants: Constants, ir: &mut Ir) -> Fold {
    let is_plain = op.output(ir).len() == 1
        && has_no_activation(*op, ir)
        && op.weights_format(ir) == crate::tfl::WeightsFormat::Default;
    let weights = tensor(constants[1]).filter(|it| is_plain && it.len() <= MAX_STEPS && is_worth_folding(*op, ir))?;
    let (&[units, depth @ 1..=i64::MAX], shape) = (weights.shape(), op.result_type(ir).static_shape()?) else {
        return None;
    };
    let vector = |constant, size| {
        tensor(constant).filter(|it| it.shape().last() == Some(&size) && it.len() as i64 == size)?.to_f32s()
    };
    let (input, weights) = (vector(constants[0], depth)?, weights.to_f32s()?);
    let bias = if op.bias(ir).ty(ir).is_none() { vec![0.0; units as usize] } else { vector(constants[2], units)? };
    let rows = weights.chunks(depth as usize).zip(bias);
    let sums = rows.map(|(row, bias)| compensated_sum(bias, row.iter().zip(&input).map(|(weight, x)| weight * x)));
    to_constant(*op, ir, Tensor::from_f32s(shape, sums)?)
}

/// Neumaier's summation, which keeps what each addition rounds away.
fn compensated_sum(start: f32, terms: impl Iterator<Item = f32>) -> f32 {
    let (sum, lost) = terms.fold((start, 0.0), |(sum, lost), term| {
        let (larger, smaller) = if sum.abs() >= term.abs() { (sum, term) } else { (term, sum) };
        (sum + term, lost + (larger - (sum + term) + smaller))
    });
    if sum.is_finite() { sum + lost } else { sum }
}
