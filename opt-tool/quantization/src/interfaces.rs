//! The rules by which an op is quantized. Its definition lists those that it has: `op.interface::<Affine>(ir)`.
//! Operands are given by their position.

use relit_core_dialects::quant::{Quantized, Storage};
use relit_rewrite::prelude::*;

/// The op's results may be quantized.
pub struct Quantizable;

/// On a dialect: whether its runtime could run an op with these operand and result types.
pub struct HasKernel(pub fn(Op, &[Type], &[Type], &Ir) -> bool);

/// The op passes its operand on, and holds the least and greatest numbers that calibration saw there.
pub struct Calibrated {
    /// One pair for the whole tensor.
    pub layer: fn(Op, &Ir) -> Attr,
    /// A pair for each slice along an axis, and that axis.
    pub slices: fn(Op, &Ir) -> Option<(Attr, i64)>,
}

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

/// The op's result lies in a known range, so its kernel fixes the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixedOutputRange {
    /// From 0 to 1, with a zero point of 0 in 16 bits.
    Unit,
    /// The same, for the logistic function.
    Logistic,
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
            (Self::Unit | Self::Logistic, 8) => (2 * half, -half),
            (Self::Symmetric | Self::Unit | Self::Logistic, _) => (half, 0),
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

/// The runtime keeps these operands between runs, and the op updates them in place.
pub struct Stateful(pub &'static [usize]);
