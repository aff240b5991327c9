//! What the definitions say of quantization: the rules of the library, and those that only TFLite has.
//!
//! One more is a plain trait: [`RequiresQuantizedBias`](super::RequiresQuantizedBias). Operands are given by their position.

use relit_core_dialects::quant::Quantized;
use relit_quantization::Casts;
pub use relit_quantization::interfaces::*;
use relit_rewrite::prelude::*;

use super::{Dequantize, Quantize};
use crate::quantfork::Stats;

pub const CASTS: Casts =
    Casts { quantize: Quantize::DEF, dequantize: Dequantize::DEF, type_attr: Some("qtype"), stats: Stats::DEF };

pub(super) fn verify_same_scales(op: Op, ir: &Ir) -> Verdict {
    let mut types = op.operands(ir).iter().chain(op.results(ir)).filter_map(|value| Quantized::of(value.ty(ir)));
    let (Some(first), Some(rule)) = (types.next(), op.interface::<SameScales>(ir)) else { return Ok(()) };
    let Some(other) = types.find(|&other| !rule.allows(first, other)) else { return Ok(()) };
    let (first, other) = (first.ty(), other.ty());
    Err(op.error(ir, format_args!("quantization parameters violate the same scale constraint: {first} vs. {other}")))
}

/// The places of an LSTM's operands, and the limits of its integer kernel.
pub mod lstm {
    pub const WEIGHTS: &[usize] = &[1, 2, 3, 4, 5, 6, 7, 8, PROJECTION_WEIGHTS];
    pub const INPUT_GATE_WEIGHTS: usize = 1;
    pub const PROJECTION_WEIGHTS: usize = 16;
    pub const OUTPUT_STATE: usize = 18;
    pub const CELL_STATE: usize = 19;
    pub const FORGET_GATE_NORMALIZATION: usize = 21;
    /// How many bits the cell state may have before its binary point.
    pub const CELL_BITS: std::ops::RangeInclusive<f64> = 0.0..=6.0;
}

/// The attributes that hold the types of an LSTM's inner values: its four gates, then its hidden state.
pub const LSTM_INTERMEDIATES: [&str; 5] = [
    "input_to_input_intermediate",
    "input_to_forget_intermediate",
    "input_to_cell_intermediate",
    "input_to_output_intermediate",
    "effective_hidden_scale_intermediate",
];

/// A gate's bias is added after its normalization, which has 10 bits of fraction, or else to the weighted input.
pub(super) fn lstm_biases(op: Op, ir: &Ir) -> Vec<Bias> {
    let is_given = |operand| !op.operand(ir, operand).ty(ir).is_none();
    let gates = (0..4).map(|gate| match is_given(lstm::FORGET_GATE_NORMALIZATION) {
        true => Bias { operand: 12 + gate, factors: vec![20 + gate], multiplier: 1.0 / 1024.0 },
        false => Bias { operand: 12 + gate, factors: vec![0, 1 + gate], multiplier: 1.0 },
    });
    let hidden = op.read(ir, LSTM_INTERMEDIATES[4]).and_then(Quantized::of).and_then(Quantized::scale_and_zero_point);
    let projection = hidden.map(|(multiplier, _)| Bias { operand: 17, factors: vec![16], multiplier });
    gates.chain(projection).filter(|bias| is_given(bias.operand)).collect()
}

/// The integer kernel of a recurrent op takes these operands in these forms.
pub struct KernelOperands(pub &'static [(&'static [usize], Precision)]);

/// How an operand of a recurrent op is stored. All forms are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// As wide as the model's activations.
    Activation,
    /// This many bits.
    Bits(u32),
    /// 16 bits of which only this many are used, which leaves room to sum products.
    Headroom(u32),
    /// 16 bits, with a scale that is a power of two.
    PowerOfTwo,
}

/// These constant operands may be quantized while the op's activations stay floats.
pub struct DynamicRange {
    pub operands: &'static [usize],
    pub kernel: DynamicRangeKernel,
}

/// Whether the runtime has a kernel that takes quantized weights beside float activations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DynamicRangeKernel {
    /// The weights must be dequantized first.
    Missing,
    Present,
}
