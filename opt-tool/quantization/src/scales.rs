//! From ranges of real numbers to scales and zero points. The order and precision of each operation is part of the
//! result: models must come out the same to the last bit.

use relit_core_dialects::quant::{Granularity, Quantized, Storage};
use relit_ir::{Dense, Type};

use crate::weights;

/// The real numbers from `min` to `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    /// A narrower range would give a scale so small that sums overflow.
    pub const LEAST_WIDTH: f64 = 1e-6;

    pub fn around_zero(bound: f64) -> Range {
        Range { min: -bound, max: bound }
    }

    /// The numbers that a type with one scale can hold.
    pub fn of(ty: Quantized) -> Option<Range> {
        let ((scale, zero_point), storage) = (ty.scale_and_zero_point()?, ty.storage());
        let [min, max] = [storage.min, storage.max].map(|stored| (stored as f64 - zero_point as f64) * scale);
        Some(Range { min, max })
    }

    /// The finite numbers among some `f32`, given as their bytes. `None` if there are none.
    pub fn of_finite(bytes: &[u8]) -> Option<Range> {
        // Several running extremes, so that the loop is vectorized.
        const LANES: usize = 16;
        let (mut least, mut greatest) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        for chunk in bytes.as_chunks().0.chunks(LANES) {
            for ((&bytes, least), greatest) in chunk.iter().zip(&mut least).zip(&mut greatest) {
                let number = f32::from_le_bytes(bytes);
                *least = if number < *least && number > f32::NEG_INFINITY { number } else { *least };
                *greatest = if number > *greatest && number < f32::INFINITY { number } else { *greatest };
            }
        }
        let (min, max) = (least.into_iter().reduce(f32::min)?, greatest.into_iter().reduce(f32::max)?);
        (min <= max).then_some(Range { min: min.into(), max: max.into() })
    }

    pub fn width(self) -> f64 {
        self.max - self.min
    }

    /// The greatest magnitude in it.
    pub fn bound(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }

    pub fn union(self, other: Range) -> Range {
        Range { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether `other` reaches past it by no more than half a step of a byte.
    pub fn covers(self, other: Range) -> bool {
        let slack = self.width() / 500.0;
        self.min - slack <= other.min && other.max <= self.max + slack
    }

    pub fn with_zero(self) -> Range {
        self.union(Range::default())
    }

    pub fn symmetric(self) -> Range {
        Range::around_zero(self.bound())
    }

    /// At least [`Range::LEAST_WIDTH`] wide.
    pub fn widened(self) -> Range {
        if self.width() > Range::LEAST_WIDTH { self } else { self.union(Range::around_zero(Range::LEAST_WIDTH / 2.0)) }
    }
}

/// A way to spread a range over integers.
#[derive(Clone, Copy, Debug)]
pub struct Scheme {
    pub storage: Storage,
    /// Computes scales in `f32`, as the first TFLite quantizer did.
    pub single_precision: bool,
}

impl Scheme {
    /// All integers of this width.
    pub fn new(width: u32, is_signed: bool) -> Scheme {
        Scheme { storage: Storage::new(width, is_signed), single_precision: false }
    }

    /// Leaves out the least integer, so that a symmetric range has its zero in the middle.
    pub fn narrowed(self) -> Scheme {
        Scheme { storage: self.storage.narrowed(), ..self }
    }

    pub fn with_single_precision(self, single_precision: bool) -> Scheme {
        Scheme { single_precision, ..self }
    }

    /// The scale, and the integer nearest to where 0.0 falls.
    pub fn scale_and_zero_point(self, range: Range) -> (f64, i64) {
        let (least, greatest) = (self.storage.min as f64, self.storage.max as f64);
        if range.width().abs() < f64::EPSILON {
            return (1.0, self.storage.min);
        }
        let nudged = |point: f64| point.clamp(least, greatest).round() as i64;
        let scale = range.width() / (greatest - least);
        // Either end of the range gives the zero point. The one with smaller terms has the smaller error.
        let (low, high) = (range.min / scale, range.max / scale);
        let from_min = least.abs() + low.abs() < greatest.abs() + high.abs();
        let zero_point = nudged(if from_min { least - low } else { greatest - high });
        if !self.single_precision {
            return (scale, zero_point);
        }
        let scale = f64::from((range.max as f32 - range.min as f32) / (greatest - least) as f32);
        (scale, if least == -greatest { zero_point } else { nudged(f64::from((least - range.min / scale) as f32)) })
    }

    /// The type for one range. `None` if no valid type covers it, as when it is infinite.
    pub fn per_tensor(self, expressed: Type, range: Range) -> Option<Quantized> {
        self.covering(expressed, &[range], None)
    }

    /// The type for one range at each index of `axis`, or for a single range.
    pub fn covering(self, expressed: Type, ranges: &[Range], axis: Option<usize>) -> Option<Quantized> {
        let (scales, points): (Vec<_>, Vec<_>) = ranges.iter().map(|&range| self.scale_and_zero_point(range)).unzip();
        let granularity = axis.map_or(Granularity::PerTensor, |axis| Granularity::PerAxis(axis as i64));
        let is_defined = !scales.is_empty() && scales.iter().all(|scale| scale.is_finite());
        is_defined.then(|| Quantized::uniform(self.storage, expressed, &scales, &points, granularity))?.checked().ok()
    }

    /// The type that covers zero and these floats, with a scale for each index of `axis` if there is one.
    pub fn for_weights(self, values: Dense, axis: Option<usize>, symmetric: bool) -> Option<Quantized> {
        let shaped = |range: Range| if symmetric { range.symmetric() } else { range }.widened();
        let ranges: Vec<Range> = weights::ranges(values, axis)?.into_iter().map(shaped).collect();
        self.covering(values.element_type(), &ranges, axis)
    }
}

/// The 32-bit type of what is added to products of `factors`. If they have a scale for each channel, so has the
/// bias, along `axis`. `None` if their channels disagree.
pub fn bias_type(factors: &[Quantized], axis: usize, single_precision: bool) -> Option<Quantized> {
    let expressed = factors.first()?.expressed()?;
    let channels = factors.iter().map(|factor| factor.scales().len()).max()?;
    let channel_axis = factors.iter().find_map(|factor| factor.axis());
    let mut scales = vec![1.0; channels];
    for factor in factors {
        let fits = factor.is_per_tensor()
            || factor.is_per_axis() && factor.axis() == channel_axis && [1, channels].contains(&factor.scales().len());
        if !fits || factor.expressed() != Some(expressed) {
            return None;
        }
        scales.iter_mut().zip(factor.scales().cycle()).for_each(|(product, scale)| *product *= scale);
    }
    if single_precision {
        scales.iter_mut().for_each(|scale| *scale = f64::from(*scale as f32));
    }
    let granularity = if channels == 1 { Granularity::PerTensor } else { Granularity::PerAxis(axis as i64) };
    Quantized::uniform(Storage::new(32, true), expressed, &scales, &vec![0; channels], granularity).checked().ok()
}

/// A uniform type with other scales.
pub fn with_scales(ty: Quantized, scales: &[f64]) -> Option<Quantized> {
    let points: Vec<i64> = ty.zero_points().collect();
    Quantized::uniform(ty.storage(), ty.expressed()?, scales, &points, ty.granularity()?).checked().ok()
}

/// The uniform type that holds the same real numbers in signed or unsigned integers.
pub fn with_signedness(ty: Quantized, is_signed: bool) -> Option<Quantized> {
    let old = ty.storage();
    let shift = Storage::limits(ty.width(), is_signed).0 - Storage::limits(ty.width(), old.is_signed).0;
    let storage = Storage { ty: Type::int(ty.width()), is_signed, min: old.min + shift, max: old.max + shift };
    let points: Vec<i64> = ty.zero_points().map(|point| point.saturating_add(shift)).collect();
    Some(Quantized::uniform(storage, ty.expressed()?, &ty.scales().collect::<Vec<_>>(), &points, ty.granularity()?))
}

/// Whether `to` holds each number that `from` does exactly.
pub fn loses_nothing(from: Quantized, to: Quantized) -> bool {
    let (Some(narrow), Some(wide)) = (Range::of(from), Range::of(to)) else { return false };
    let is_finer = from.scales().zip(to.scales()).all(|(coarse, fine)| (coarse / fine).fract() == 0.0);
    is_finer && wide.union(narrow) == wide
}
