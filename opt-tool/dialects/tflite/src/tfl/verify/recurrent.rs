//! LSTMs. Their variants agree on the positions of the first cell's operands.

use relit_rewrite::prelude::*;

use super::Inferred;
use crate::tfl::types::are_alike;
use crate::tfl::{Lstm, UnidirectionalSequenceLstm};

/// The weights for the input, the weights for the state, and the bias.
const INPUT_GATE: [usize; 3] = [1, 5, 12];
const PEEPHOLE: [usize; 3] = [9, 10, 11];
/// How many operands after the forward cell's those of the backward cell are.
const CELL_OPERANDS: usize = 17;

fn is_given(op: Op, ir: &Ir, operand: usize) -> bool {
    !op.operand(ir, operand).ty(ir).is_none()
}

pub fn has_whole_input_gate(op: Op, ir: &Ir) -> bool {
    INPUT_GATE.iter().all(|&operand| is_given(op, ir, operand) == is_given(op, ir, INPUT_GATE[0]))
}

/// A cell without an input gate needs no peephole for it.
pub fn has_whole_peephole(op: Op, ir: &Ir) -> bool {
    let [input, forget, output] = PEEPHOLE.map(|operand| op.operand(ir, operand).ty(ir));
    are_alike(forget, output, 16) && (!is_given(op, ir, INPUT_GATE[0]) || are_alike(input, forget, 16))
}

pub fn has_whole_peepholes(op: Op, ir: &Ir) -> bool {
    let element = |operand: usize| op.operand(ir, operand).ty(ir).element();
    PEEPHOLE.iter().flat_map(|&at| [at, at + CELL_OPERANDS]).all(|at| element(at) == element(PEEPHOLE[0]))
}

/// Each of `projections` is followed by its bias.
pub fn has_projection_for_bias(op: Op, ir: &Ir, projections: &[usize]) -> bool {
    projections.iter().all(|&weights| is_given(op, ir, weights) || !is_given(op, ir, weights + 1))
}

pub fn lstm(op: Lstm, ir: &Ir) -> Verdict {
    let Some(input) = op.input(ir).ty(ir).static_shape() else { return Ok(()) };
    ensure!(op, ir, input.len() >= 2, "the first input operand should have more than 2 dimensions.");
    let counts = [op.input_activation_state(ir), op.input_cell_state(ir)].map(|it| it.ty(ir).element_count());
    let weights =
        [op.input_to_output_weights(ir), op.recurrent_to_output_weights(ir)].map(|it| it.ty(ir).static_shape());
    let ([Some(activations), Some(states)], [Some(direct), Some(recurrent)]) = (counts, weights) else { return Ok(()) };
    let (batch, depth) = (input[usize::from(input.len() > 2)], input[input.len() - 1]);
    let fits = matches!((direct, recurrent), (&[cells, inputs], &[rows, outputs])
        if (inputs, rows) == (depth, cells)
            && batch.checked_mul(outputs) == Some(activations)
            && batch.checked_mul(cells) == Some(states));
    ensure!(op, ir, fits, "inputs don't match with the dimensions.");
    let coefficients = op.forget_layer_norm_coefficients(ir).ty(ir);
    ensure!(
        op,
        ir,
        coefficients.is_none() || coefficients.shape() == Some(&direct[..1]),
        "coefficient inputs have more than 2 dimensions or don't match the dimension with input operand \
         `input_to_output_weights`."
    );
    Ok(())
}

pub fn lstm_sequence(op: UnidirectionalSequenceLstm, ir: &Ir) -> Inferred {
    let input = op.input(ir).ty(ir);
    Ok(vec![match (input.shape(), op.input_activation_state(ir).ty(ir).shape()) {
        (Some(&[first, second, _]), Some(&[_, outputs])) => input.with_shape(&[first, second, outputs]),
        (Some([_, _, _]) | None, Some([_, _]) | None) => Type::unranked_tensor(input.element()),
        _ => return Err("the input must have 3 dimensions, and the activation state 2".to_owned()),
    }])
}
