//! The kernels that keep a state.

use relit_rewrite::prelude::*;

use super::Form::{F32, I8, I16, I32};
use super::{Call, Fit, is_symmetric, needs, scale, uniform};
use crate::tfl::quantization::{DynamicRange, LSTM_INTERMEDIATES, lstm};

impl Call<'_> {
    /// Floats beside weights that are all bytes.
    pub(super) fn hybrid_recurrence(&self) -> Fit {
        let weights = self.op.interface::<DynamicRange>(self.ir).map_or(&[][..], |rule| rule.operands);
        let others: Vec<usize> = (0..self.operands.len()).filter(|at| !weights.contains(at)).collect();
        self.operands_in(&others, &[F32])?;
        self.operands_in(weights, &[I8])?;
        self.result_in(&[F32])?;
        self.has_single_scales()?;
        self.has_no_zero_points()
    }

    pub(super) fn integer_svdf(&self) -> Fit {
        self.operands_in(&[0, 1], &[I8])?;
        self.operands_in(&[2, 4], &[I16])?;
        self.operands_in(&[3], &[I32])?;
        self.result_in(&[I8])?;
        self.has_single_scales()?;
        self.has_bias_of(3, [2, 4])
    }

    pub(super) fn integer_lstm(&self) -> Fit {
        self.operands_in(&[0, lstm::OUTPUT_STATE], &[I8])?;
        self.operands_in(lstm::WEIGHTS, &[I8])?;
        self.operands_in(&[9, 10, 11, lstm::CELL_STATE, 20, 21, 22, 23], &[I16])?;
        self.operands_in(&[12, 13, 14, 15, 17], &[I32])?;
        self.result_in(&[I8])?;
        self.has_single_scales()?;
        self.has_symmetric_words()?;
        needs(lstm::WEIGHTS.iter().all(|&at| is_symmetric(self.operands[at])), "weights with zero points of 0")?;
        needs(self.op.read(self.ir, "fused_activation_function") == Some("TANH"), "the activation TANH")?;
        let bits = scale(self.operands[lstm::CELL_STATE]).map_or(f64::NAN, |scale| scale.log2() + 15.0);
        let has_table = (bits - bits.round()).abs() < 1e-3 && lstm::CELL_BITS.contains(&bits.round());
        needs(has_table, "a cell state whose scale is a power of two from 2^-15 to 2^-9")?;

        let parameters = |ty: Type| uniform(ty)?.scale_and_zero_point().map(|(scale, point)| (scale as f32, point));
        let output = parameters(self.results[0]);
        needs(parameters(self.operands[lstm::OUTPUT_STATE]) == output, "an output state of the type of its result")?;
        let [gates @ .., hidden] = LSTM_INTERMEDIATES.map(|name| self.op.read(self.ir, name).and_then(parameters));
        let is_given = |at: usize| !self.operands[at].is_none();
        needs(
            if is_given(lstm::PROJECTION_WEIGHTS) { hidden.is_some() } else { hidden == output },
            format_args!("a quantized {}, which without a projection is that of its result", LSTM_INTERMEDIATES[4]),
        )?;
        if !is_given(lstm::FORGET_GATE_NORMALIZATION) {
            return (0..4).try_for_each(|gate| self.has_bias_of(12 + gate, [0, 1 + gate]));
        }
        needs(gates.iter().all(Option::is_some), "quantized intermediates for all four gates")
    }
}
