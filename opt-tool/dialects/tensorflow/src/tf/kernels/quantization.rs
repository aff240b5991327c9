//! Simulated quantization, and the ops that are given their scales as operands.

use relit_numerics::formulas;

use super::*;
use crate::tf::RoundMode;

/// A grid of `2^bits` levels, less one if it is narrow, that has zero on it and spans about a given range.
#[derive(Clone, Copy)]
pub struct FakeQuant {
    pub bits: i64,
    pub is_narrow: bool,
}

impl FakeQuant {
    /// The ends of the grid, its step, and the steps in one unit. Computed in `f32`, as TensorFlow does.
    pub fn nudged(self, min: f32, max: f32) -> [f32; 4] {
        let (lowest, highest) = (f32::from(u8::from(self.is_narrow)), (self.bits as f32).exp2() - 1.0);
        let (scale, steps_per_unit) = ((max - min) / (highest - lowest), (highest - lowest) / (max - min));
        let zero = (lowest - min / scale).max(lowest).min(highest).round();
        [(lowest - zero) * scale, (highest - zero) * scale, scale, steps_per_unit]
    }

    /// `min` and `max` are scalars, or have a value for each channel.
    pub fn apply(self, x: &Tensor, min: &Tensor, max: &Tensor) -> Output {
        let rounded = formula([x, min, max], |[x, min, max]| {
            if min == 0.0 && max == 0.0 {
                return 0.0;
            }
            let [low, high, scale, steps_per_unit] = self.nudged(min as f32, max as f32);
            let (held, zero) = (
                if x.is_nan() { f32::NAN } else { (x as f32).min(high).max(low) },
                (-low * steps_per_unit + 0.5).floor(),
            );
            (((held - low) * steps_per_unit - zero + 0.5).floor() * scale).into()
        });
        rounded?.reshape(x.shape())
    }

    /// A range that is not an attribute may turn out empty or not finite, which TensorFlow does not provide for.
    pub fn apply_learned(self, x: &Tensor, min: &Tensor, max: &Tensor) -> UnspecifiedIf<Output> {
        let is_usual =
            |[min, max]: [f64; 2]| f64::from(min == 0.0 && max == 0.0 || min < max && (max - min).is_finite());
        let is_unusual = formula([min, max], is_usual).is_some_and(|usual| !usual.all(|it| !it.is_zero()));
        UnspecifiedIf(is_unusual, self.apply(x, min, max))
    }

    /// With a range for each index along `axis`.
    pub fn apply_along(self, x: &Tensor, mins: Vec<f64>, maxes: Vec<f64>, axis: i64) -> Output {
        let [mins, maxes] = [mins, maxes].map(|ends| Tensor::from_values(&[ends.len() as i64], Element::F32, &ends));
        self.apply(x, &along(&mins?, axis, x)?, &along(&maxes?, axis, x)?)
    }

    /// The gradients for the input, `min` and `max`.
    pub fn gradients(self, gradient: &Tensor, x: &Tensor, min: &Tensor, max: &Tensor) -> Outputs<3> {
        let [within, below, above] = formulas([gradient, x, min, max], |[gradient, x, min, max]| {
            let [low, high, ..] = self.nudged(min as f32, max as f32).map(f64::from);
            let is_off = min == 0.0 && max == 0.0;
            [is_off || (low..=high).contains(&x), !is_off && x < low, !is_off && x > high]
                .map(|it| gradient * f64::from(it))
        })?;
        let total =
            |all: &Tensor| all.reduce(BinaryOp::Add, &Vec::from_iter(0..x.rank().checked_sub(min.rank())?), false);
        Some([within, total(&below)?, total(&above)?])
    }
}

/// An attribute of `f32` as a tensor.
pub fn float(value: f64) -> Result<Tensor<'static>> {
    Tensor::scalar(&Element::F32.of_f64(value)).valid()
}

/// A scalar as it is, or a value for each index along `axis` of `x` in a shape that broadcasts against it.
fn along<'a>(values: &'a Tensor, axis: i64, x: &Tensor) -> Option<Tensor<'a>> {
    if values.len() == 1 {
        return values.borrowed().reshape(&[]);
    }
    let axis = shape::axis(axis, x.rank())?;
    values.borrowed().reshape(&[&x.shape()[axis..=axis], &vec![1; x.rank() - axis - 1]].concat())
}

/// Rounds to the widest grid of integer multiples that holds a range.
pub struct RoundTrip {
    pub bits: i64,
    pub is_signed: bool,
    pub is_narrow: bool,
    /// Otherwise the range is that of the values.
    pub is_range_given: bool,
    pub rounding: RoundMode,
    pub axis: i64,
}

impl RoundTrip {
    pub fn apply(&self, x: &Tensor, min: &Tensor, max: &Tensor) -> Output {
        let others: Vec<_> = (0..x.rank()).filter(|&axis| axis as i64 != self.axis).collect();
        let [min, max] = [(min, BinaryOp::Min), (max, BinaryOp::Max)].map(|(given, op)| {
            if self.is_range_given { along(given, self.axis, x) } else { x.reduce(op, &others, true) }
        });
        let levels = (self.bits as f32).exp2();
        let (lowest, highest) = match self.is_signed {
            true => (f32::from(u8::from(self.is_narrow)) - levels / 2.0, levels / 2.0 - 1.0),
            false => (0.0, levels - 1.0),
        };
        formula([x, &min?, &max?], |values| {
            let [x, min, max] = values.map(|value| value as f32);
            let [by_min, by_max] = [(lowest, min), (highest, max)]
                .map(|(level, end)| if level * end > 0.0 { level / end } else { f32::MAX });
            let (scale, step) = if by_min < by_max { (by_min, min / lowest) } else { (by_max, max / highest) };
            let (min, max) = if by_min < by_max { (min, highest * step) } else { (lowest * step, max) };
            let scaled = if self.is_range_given && !x.is_nan() { x.min(max).max(min) } else { x } * scale;
            f64::from(
                if self.rounding == RoundMode::HalfUp { (scaled + 0.5).floor() } else { scaled.round_ties_even() }
                    * step,
            )
        })
    }
}

/// The scales, zero points and range of a tensor of stored integers.
pub struct Uniform<'a> {
    pub scales: &'a Tensor<'a>,
    pub zero_points: &'a Tensor<'a>,
    pub axis: i64,
    pub range: [i64; 2],
}

impl Uniform<'_> {
    fn apply(&self, x: &Tensor, function: impl Fn([f64; 3]) -> f64) -> Output {
        formula([x, &along(self.scales, self.axis, x)?, &along(self.zero_points, self.axis, x)?], function)
    }

    /// The real numbers, as `f64`.
    pub fn real(&self, stored: &Tensor) -> Output {
        self.apply(&stored.cast(Element::F64)?, |[stored, scale, zero]| (stored - zero) * scale)
    }

    pub fn dequantize(&self, stored: &Tensor) -> Output {
        self.real(stored)?.cast(Element::F32)
    }

    pub fn quantize(&self, real: &Tensor, element: Element) -> Output {
        let [low, high] = self.range.map(|end| end as f64);
        self.apply(&real.cast(Element::F64)?, |[real, scale, zero]| {
            ((real / scale + 0.5).floor() + zero).min(high).max(low)
        })?
        .cast(element)
    }

    /// Stores the numbers that another tensor stands for.
    pub fn requantize(&self, stored: &Tensor, from: Uniform, element: Element) -> Output {
        self.quantize(&from.real(stored)?, element)
    }

    /// Stores `combine` of the numbers that two tensors stand for.
    pub fn combine(
        &self,
        operands: [(&Tensor, Uniform); 2],
        element: Element,
        combine: impl Fn(&Tensor, &Tensor) -> Output,
    ) -> Output {
        let [a, b] = operands.map(|(stored, scales)| scales.real(stored));
        self.quantize(&combine(&a?, &b?)?, element)
    }

    /// The product of floats and of weights that are stored like this.
    pub fn hybrid_product(
        &self,
        x: &Tensor,
        weights: &Tensor,
        multiply: impl Fn(&Tensor, &Tensor) -> Output,
    ) -> Output {
        multiply(x, &self.dequantize(weights)?)
    }

    pub fn clip(&self, x: &Tensor, low: &Tensor, high: &Tensor) -> Output {
        clip(x, &along(low, self.axis, x)?, &along(high, self.axis, x)?)
    }
}

/// What a `tf.CustomAggregator` gives: its input, the least and the greatest of its elements, and their counts in
/// `bins` equal parts of the range between those.
pub fn aggregate(x: &Tensor, bins: i64) -> Outputs<4> {
    let numbers = x.to_f32s()?;
    let (least, greatest) = (numbers.iter().copied().reduce(f32::min)?, numbers.iter().copied().reduce(f32::max)?);
    let mut counts = vec![0; usize::from(u16::try_from(bins).ok()?)];
    if let Some(last) = counts.len().checked_sub(1) {
        let bin = |number: f32| (((number - least) / (greatest - least) * bins as f32) as usize).min(last);
        numbers.into_iter().for_each(|number| counts[bin(number)] += 1);
    }
    let [least, greatest] = [least, greatest].map(|bound| Tensor::from_f32s(&[], [bound]));
    Some([x.borrowed().into_owned(), least?, greatest?, Tensor::from_i64s(&[bins], Element::I64, counts)?])
}
