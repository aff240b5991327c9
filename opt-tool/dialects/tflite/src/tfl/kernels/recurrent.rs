//! Recurrent layers.

use relit_eval::{FromOperand, Group, Machine};
use relit_ir::{Map, Value};
use relit_numerics::matmul;

use super::*;
use crate::tfl::IS_VARIABLE;

/// An operand that its op updates. If it is a variable, the update lasts until the op runs again.
#[derive(Clone)]
pub struct State {
    variable: Option<Value>,
    value: Tensor<'static>,
}

impl FromOperand<'_> for State {
    fn from_operand(group: Group) -> Result<State> {
        let is_variable =
            |value: &Value| value.defining_op(group.ir).is_some_and(|op| op.has_attr(group.ir, IS_VARIABLE));
        Ok(State { variable: group.values.first().copied().filter(is_variable), value: Tensor::from_operand(group)? })
    }
}

#[derive(Default)]
struct Kept(Map<Value, Tensor<'static>>);

/// Calls `step` with the current states, and keeps what it makes of them.
fn with_states<const N: usize>(
    machine: &mut Machine,
    states: [State; N],
    step: impl FnOnce(&mut [Tensor<'static>; N]) -> Output,
) -> Output {
    let (kept, variables) = (&mut machine.state::<Kept>().0, states.each_ref().map(|state| state.variable));
    let mut values =
        states.map(|state| state.variable.and_then(|variable| kept.remove(&variable)).unwrap_or(state.value));
    let result = step(&mut values);
    kept.extend(variables.into_iter().zip(values).filter_map(|(variable, value)| Some((variable?, value))));
    result
}

/// How a sequence is laid out, and walked. A sequence of rank 2 is one step.
#[derive(Clone, Copy)]
pub struct Time {
    pub is_major: bool,
    pub is_reversed: bool,
}

impl Time {
    /// Stacks what `step` makes of each slice of `inputs`.
    fn run(self, inputs: &[&Tensor], mut step: impl FnMut(&[Tensor]) -> Output) -> Output {
        if inputs[0].rank() == 2 {
            return step(&Vec::from_iter(inputs.iter().map(|x| x.borrowed())));
        }
        let axis = usize::from(!self.is_major);
        let (count, mut outputs) = (*inputs[0].shape().get(axis)?, Vec::new());
        for at in (0..count).map(|at| if self.is_reversed { count - 1 - at } else { at }) {
            let at = Tensor::scalar(&Element::I64.of_i64(at))?;
            outputs.push(step(&inputs.iter().map(|x| x.gather(&at, axis, 0)).collect::<Option<Vec<_>>>()?)?);
        }
        if self.is_reversed {
            outputs.reverse();
        }
        pack(outputs, axis as i64)
    }
}

/// `x` through weights that have a row for each unit. A vector stands for a diagonal matrix.
fn weighted(x: &Tensor, weights: &Tensor) -> Output {
    if weights.rank() == 1 { x.binary(BinaryOp::Mul, weights) } else { matmul(x, weights, [false, true]) }
}

fn plus(x: Tensor<'static>, term: Option<&Tensor>) -> Output {
    term.map_or_else(|| Some(x.clone()), |term| x.binary(BinaryOp::Add, term))
}

/// A limit of zero is none.
fn clipped(x: Tensor<'static>, limit: f64) -> Output {
    if limit > 0.0 { clamp(x, -limit, limit) } else { Some(x) }
}

/// Something for the input, forget, cell and output gates, in that order.
type Gates<'a> = [Option<&'a Tensor<'a>>; 4];

/// The weights of a long short-term memory. Without an input gate, that is the complement of the forget gate.
pub struct Cell<'a> {
    pub input: Gates<'a>,
    pub recurrent: Gates<'a>,
    pub peepholes: Gates<'a>,
    pub biases: Gates<'a>,
    pub norms: Gates<'a>,
    pub auxiliary: Gates<'a>,
    /// Weights and bias.
    pub projection: [Option<&'a Tensor<'a>>; 2],
    /// For the cell's state and for the projection.
    pub clips: [f64; 2],
    pub activation: Activation,
    /// The output and the cell's state.
    pub states: [State; 2],
}

impl Cell<'_> {
    /// The gate number `at`, before its activation.
    fn gate(&self, at: usize, inputs: &[Tensor], output: &Tensor, cell: &Tensor) -> Output {
        let sources = [
            (inputs.first(), self.input),
            (inputs.get(1), self.auxiliary),
            (Some(output), self.recurrent),
            (Some(cell), self.peepholes),
        ];
        let terms = sources.into_iter().filter_map(|(x, weights)| Some(weighted(x?, weights[at]?)));
        let mut sum = add_all(terms.collect::<Option<_>>()?)?;
        if let Some(scale) = self.norms[at] {
            let centered = sum.binary(BinaryOp::Sub, &mean(&sum, vec![-1], true)?)?;
            let variance = mean(&centered.unary(UnaryOp::Square)?, vec![-1], true)?;
            sum = formula([&centered, &variance, scale], |[x, variance, scale]| x / (variance + 1e-8).sqrt() * scale)?;
        }
        plus(sum, self.biases[at])
    }

    fn step(&self, inputs: &[Tensor], [output, cell]: &mut [Tensor<'static>; 2]) -> Output {
        let opening = |at, cell: &Tensor| self.gate(at, inputs, output, cell)?.unary(UnaryOp::Logistic);
        let forget = opening(1, cell)?;
        let admit = if self.input[0].is_some() { opening(0, cell) } else { forget.map_f64(&|it| 1.0 - it) }?;
        let candidate = self.activation.apply(self.gate(2, inputs, output, cell))?;
        *cell = clipped(
            formula([cell, &forget, &candidate, &admit], |[cell, keep, new, admit]| cell * keep + new * admit)?,
            self.clips[0],
        )?;
        let hidden = opening(3, cell)?.binary(BinaryOp::Mul, &self.activation.apply(Some(cell.clone()))?)?;
        *output = match self.projection {
            [Some(weights), bias] => clipped(plus(weighted(&hidden, weights)?, bias)?, self.clips[1])?,
            [None, _] => hidden,
        };
        Some(output.clone())
    }

    /// `inputs` has the sequence, and may have an auxiliary one.
    pub fn run(&self, machine: &mut Machine, inputs: &[&Tensor], time: Time) -> Output {
        with_states(machine, self.states.clone(), |states| time.run(inputs, |inputs| self.step(inputs, states)))
    }
}

/// An auxiliary sequence without weights of its own is the input of the backward cell.
pub fn both_ways(
    machine: &mut Machine,
    [forward, backward]: [Cell; 2],
    input: &Tensor,
    auxiliary: Option<&Tensor>,
    is_major: bool,
    merges: bool,
) -> Outputs<2> {
    let inputs: Vec<_> = std::iter::once(input).chain(auxiliary).collect();
    let skipped = usize::from(auxiliary.is_some() && backward.auxiliary[1].is_none());
    let ahead = forward.run(machine, &inputs, Time { is_major, is_reversed: false })?;
    let behind = backward.run(machine, &inputs[skipped..], Time { is_major, is_reversed: true })?;
    Some(if merges { [concat(vec![ahead, behind.borrowed()], -1)?, behind] } else { [ahead, behind] })
}

/// One step, with all gates in one matrix. Gives the output, the state, the joined inputs and the gates.
pub fn basic_lstm([x, output, state]: [&Tensor; 3], weights: &Tensor, bias: &Tensor) -> Outputs<4> {
    let joined = concat(vec![x.borrowed(), output.borrowed()], -1)?;
    let gates = plus(weighted(&joined, weights)?, Some(bias))?;
    let [admit, candidate, forget, emit] = &split(&gates, -1, 4)?[..] else { return None };
    let sigmoid = |x: f64| (1.0 + (-x).exp()).recip();
    let state = formula([state, forget, candidate, admit], |[state, keep, new, admit]| {
        state * sigmoid(keep) + new.tanh() * sigmoid(admit)
    })?;
    Some([formula([emit, &state], |[emit, state]| sigmoid(emit) * state.tanh())?, state, joined, gates])
}

pub fn rnn(
    machine: &mut Machine,
    x: &Tensor,
    [input, recurrent, bias]: [&Tensor; 3],
    state: State,
    activation: Activation,
    is_major: bool,
) -> Output {
    with_states(machine, [state], |[hidden]| {
        Time { is_major, is_reversed: false }.run(&[x], |x| {
            let sum = weighted(&x[0], input)?.binary(BinaryOp::Add, &weighted(hidden, recurrent)?)?;
            *hidden = activation.apply(plus(sum, Some(bias)))?;
            Some(hidden.clone())
        })
    })
}

/// Each filter remembers its last features, and weighs them over time. `rank` filters make one unit.
pub struct Svdf<'a> {
    pub feature_weights: &'a Tensor<'a>,
    pub time_weights: &'a Tensor<'a>,
    pub bias: Option<&'a Tensor<'a>>,
    pub rank: i64,
    pub activation: Activation,
}

impl Svdf<'_> {
    pub fn run(&self, machine: &mut Machine, x: &Tensor, state: State) -> Output {
        let (&[batch, _], &[filters, memory]) = (x.shape(), self.time_weights.shape()) else { return None };
        with_states(machine, [state], |[state]| {
            let kept = slice(&state.borrowed().reshape(&[batch, filters, memory])?, vec![0, 0, 1], vec![-1; 3])?;
            let remembered = concat(vec![kept, expand_dims(weighted(x, self.feature_weights)?, -1)?], -1)?;
            let terms = remembered.binary(BinaryOp::Mul, self.time_weights)?.reshape(&[
                batch,
                filters / self.rank,
                self.rank.checked_mul(memory)?,
            ])?;
            *state = remembered.reshape(state.shape())?;
            self.activation.apply(plus(reduce(&terms, BinaryOp::Add, vec![-1], false)?, self.bias))
        })
    }
}
