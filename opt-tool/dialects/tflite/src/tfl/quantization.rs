//! The rules by which an op is quantized. Its definition lists those that it has: `op.interface::<Affine>(ir)`.
//!
//! Two more are plain traits: [`QuantizableResult`](super::QuantizableResult) and
//! [`RequiresQuantizedBias`](super::RequiresQuantizedBias). Operands are given by their position.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_rewrite::prelude::*;

/// The op only moves or picks values, so its quantized operands and results share their parameters.
pub struct SameScales {
    /// Whether the rule holds for this storage. Where it does not, the kernel rescales.
    pub is_required: fn(Storage) -> bool,
    /// Whether per-axis types must also agree on the axis.
    pub same_axis: bool,
    /// A result comes from several elements, so clipping or rounding those first would change it.
    pub blends: bool,
}

impl SameScales {
    pub const ALWAYS: SameScales = SameScales { is_required: |_| true, same_axis: true, blends: false };
    pub const BLENDING: SameScales = SameScales { blends: true, ..SameScales::ALWAYS };
    pub const ON_ANY_AXIS: SameScales = SameScales { same_axis: false, ..SameScales::ALWAYS };
    pub const UNLESS_UINT8: SameScales =
        SameScales { is_required: |storage| storage.is_signed || storage.width() != 8, ..SameScales::ALWAYS };

    /// Whether one op may have both types.
    pub fn allows(&self, a: Quantized, b: Quantized) -> bool {
        let differ_in_axis_only = || {
            a.is_per_axis()
                && b.is_per_axis()
                && (a.storage().ty, a.expressed()) == (b.storage().ty, b.expressed())
                && a.scales().eq(b.scales())
                && a.zero_points().eq(b.zero_points())
        };
        a == b
            || !self.same_axis && differ_in_axis_only()
            || (a.is_signed(), a.width()) == (b.is_signed(), b.width()) && !(self.is_required)(a.storage())
    }
}

pub(super) fn verify_same_scales(op: Op, ir: &Ir) -> Verdict {
    let mut types = op.operands(ir).iter().chain(op.results(ir)).filter_map(|value| Quantized::of(value.ty(ir)));
    let (Some(first), Some(rule)) = (types.next(), op.interface::<SameScales>(ir)) else { return Ok(()) };
    let Some(other) = types.find(|&other| !rule.allows(first, other)) else { return Ok(()) };
    let (first, other) = (first.ty(), other.ty());
    Err(op.error(ir, format_args!("quantization parameters violate the same scale constraint: {first} vs. {other}")))
}

/// The op's result lies in a known range, so its kernel fixes the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedOutputRange {
    /// From 0 to 1, with a zero point of 0 in 16 bits.
    Unit,
    /// From -1 to 1.
    Symmetric,
    /// From -16 to 0.
    LogProbability,
}

impl FixedOutputRange {
    /// The element type of the result. There are kernels for 8 and 16 bits only.
    pub fn quantized(self, is_signed: bool, width: u32, expressed: Type) -> Option<Quantized> {
        let half: i64 = matches!(width, 8 | 16).then(|| 1 << (width - 1))?;
        let (steps_per_unit, zero_point) = match (self, width) {
            (Self::Unit, 8) => (2 * half, -half),
            (Self::Symmetric | Self::Unit, _) => (half, 0),
            (Self::LogProbability, _) => (16, 127),
        };
        let zero_point = if is_signed { zero_point } else { zero_point + half };
        Some(Quantized::per_tensor(Storage::new(width, is_signed), expressed, 1.0 / steps_per_unit as f64, zero_point))
    }
}

/// The op adds `bias` to a sum of products, so the scale of the bias is the product of those of the `factors`.
pub struct Accumulator {
    pub bias: usize,
    pub factors: [usize; 2],
}

/// A bias, whose scale is `multiplier` times the product of the scales of the operands `factors`.
#[derive(Clone)]
pub struct Bias {
    pub operand: usize,
    pub factors: Vec<usize>,
    pub multiplier: f64,
}

/// The biases of an op that has several, or whose scales depend on its form.
pub struct Biases(pub fn(Op, &Ir) -> Vec<Bias>);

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

/// The op scales its input by `weights`, which are quantized to a narrow range and may have a scale for each channel.
pub struct Affine {
    pub weights: usize,
    /// The dimension along which scales may differ. `None` if there is one for the whole tensor.
    pub quantized_dimension: Option<usize>,
}

/// Static quantization treats this operand as weights. Lookup tables are [`Affine`] without being this.
pub struct AffineCoefficient {
    pub operand: usize,
    pub quantized_dimension: Option<usize>,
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
    /// Present, and the op's `asymmetric_quantize_inputs` says how it quantizes the activations.
    WithAsymmetricOption,
}

/// The runtime keeps these operands between runs, and the op updates them in place.
pub struct Stateful(pub &'static [usize]);
