//! Measures float constants and turns them into integers. Each function makes one pass over the constant's own bytes.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Dense, FloatFormat, Ir, Type, Value, require, upstream_fault};

use crate::Range;
use crate::rules::float_constant;

/// How row-major elements are dealt to channels: `run` in a row to each of `count` in turn.
#[derive(Clone, Copy)]
struct Channels {
    count: usize,
    run: usize,
}

impl Channels {
    const ONE: Channels = Channels { count: 1, run: usize::MAX };

    fn along(values: Dense, axis: Option<usize>) -> Option<Channels> {
        let Some(axis) = axis else { return Some(Channels::ONE) };
        let (&count, inner) = values.ty().shape()?.get(axis..)?.split_first()?;
        let run = inner.iter().try_fold(1usize, |run, &size| run.checked_mul(size as usize))?;
        (count as usize <= MAX_ELEMENTS).then_some(Channels { count: count as usize, run: run.max(1) })
    }

    /// Those of the scales of `ty`. `None` unless it has one scale, or one for each index of its axis.
    fn of(values: Dense, ty: Quantized) -> Option<Channels> {
        let channels = Channels::along(values, ty.axis().map(|axis| axis as usize))?;
        (ty.is_uniform() && ty.blocks().is_none() && channels.count == ty.scales().len()).then_some(channels)
    }

    /// The channel of the element at this position.
    fn at(self, position: usize) -> usize {
        position / self.run % self.count
    }

    /// The bytes of each run with its channel, if they are those of all elements, as `f32`.
    fn single_runs(self, values: Dense) -> Option<impl Iterator<Item = (&'static [[u8; 4]], usize)>> {
        require(values.element_type().is_f32() && !values.is_splat())?;
        Some(values.bytes().as_chunks().0.chunks(self.run).zip((0..self.count).cycle()))
    }

    /// Calls `visit` with the channel and value of the first `length` elements of a float constant.
    #[inline]
    fn for_each(self, values: Dense, length: usize, mut visit: impl FnMut(usize, f64)) {
        if let Some(runs) = self.single_runs(values) {
            for (run, channel) in runs {
                run.iter().for_each(|&bytes| visit(channel, f32::from_le_bytes(bytes).into()));
            }
        } else {
            values.f64s().take(length).enumerate().for_each(|(at, value)| visit(self.at(at), value));
        }
    }
}

/// The range, with zero, of the floats at each index of `axis`, or of all of them. A NaN makes it infinite,
/// since no integer stands for one.
pub fn ranges(values: Dense, axis: Option<usize>) -> Option<Vec<Range>> {
    const EVERYTHING: Range = Range { min: f64::NEG_INFINITY, max: f64::INFINITY };
    let channels = Channels::along(values, axis).filter(|_| values.has_floats() && !values.is_empty())?;
    if values.is_splat() {
        let value = first(values);
        let range = if value.is_nan() { EVERYTHING } else { Range { min: value, max: value }.with_zero() };
        return Some(vec![range; channels.count]);
    }
    let mut ranges = vec![Range::default(); channels.count];
    if let Some(runs) = channels.single_runs(values).filter(|_| channels.run >= 32) {
        for (run, channel) in runs {
            // As integers, the bits of floats of one sign are in the order of their magnitudes, and NaN comes last.
            let bits = run.iter().map(|&bytes| u32::from_le_bytes(bytes));
            let (positive, negative) =
                bits.fold((0, 0), |(p, n), bits| ((bits as i32).max(p), (bits as i32 ^ i32::MIN).max(n)));
            let [max, depth] = [positive, negative].map(|bits| f64::from(f32::from_bits(bits as u32)));
            let range = if max.is_nan() || depth.is_nan() { EVERYTHING } else { Range { min: 0.0 - depth, max } };
            ranges[channel] = ranges[channel].union(range);
        }
        return Some(ranges);
    }
    channels.for_each(values, values.len(), |channel, value| {
        let range = &mut ranges[channel];
        if value < range.min {
            range.min = value;
        } else if value > range.max {
            range.max = value;
        } else if value.is_nan() {
            *range = EVERYTHING;
        }
    });
    Some(ranges)
}

/// Whether no float of a constant lies more than a step outside of what `ty` holds.
pub fn fit(values: Dense, ty: Quantized) -> bool {
    let Some(ranges) = Channels::of(values, ty).and_then(|_| ranges(values, ty.axis().map(|axis| axis as usize)))
    else {
        return false;
    };
    let (least, greatest) = (ty.storage().min as f64 - 1.0, ty.storage().max as f64 + 1.0);
    let holds = |(range, (scale, point)): (&Range, (f64, i64))| {
        least <= range.min / scale + point as f64 && range.max / scale + point as f64 <= greatest
    };
    ranges.iter().zip(ty.scales().zip(ty.zero_points())).all(holds)
}

/// The integers of type `ty` for a float constant. `single_precision` rounds as the first TFLite quantizer did.
pub fn quantize(constant: Value, ty: Quantized, single_precision: bool, ir: &Ir) -> Option<Dense> {
    let values = float_constant(constant, ir)?;
    let legacy = if single_precision { in_single_precision(values, ty) } else { None };
    legacy.or_else(|| nearest_integers(values, ty))
}

/// The integers of type `ty` that are nearest to these floats.
pub fn nearest_integers(values: Dense, ty: Quantized) -> Option<Dense> {
    let (channels, exactly) = (Channels::of(values, ty)?, exactly(values, ty));
    let agrees = |channel| nearest(exactly(channel, first(values))) == nearest(exactly(0, first(values)));
    let stays_splat = values.is_splat() && !values.is_empty() && (1..channels.count).all(agrees);
    encode(values, ty, channels, if stays_splat { 1 } else { values.len() }, exactly)
}

/// `None` where that quantizer had no such type, or would be off by more than its rounding: it knew no zero points.
fn in_single_precision(values: Dense, ty: Quantized) -> Option<Dense> {
    let (channels, inverses, exactly) = (Channels::of(values, ty)?, inverse_scales(values, ty)?, exactly(values, ty));
    let limit = ((1i64 << (ty.width() - 1)) - 1) as f64;
    let symmetric = |channel: usize, value: f64| f64::from(value as f32 * inverses[channel]).clamp(-limit, limit);
    let length = if values.is_splat() && !values.is_empty() && channels.count == 1 { 1 } else { values.len() };
    let (stored, mut is_near) = (encode(values, ty, channels, length, symmetric)?, true);
    channels.for_each(values, length, |channel, value| {
        let right = exactly(channel, value);
        is_near &= (symmetric(channel, value) - right).abs() <= 0.5 + right.abs() * 1e-6;
    });
    is_near.then_some(stored)
}

fn first(values: Dense) -> f64 {
    values.float(0).to_f64()
}

/// The number to store for a value of a channel, before it is rounded.
fn exactly(values: Dense, ty: Quantized) -> impl Fn(usize, f64) -> f64 {
    let parameters: Vec<(f64, f64)> = ty.scales().zip(ty.zero_points().map(|point| point as f64)).collect();
    let (least, greatest) = (ty.storage().min as f64, ty.storage().max as f64);
    // Ties depend on whether the zero point is added before rounding, which TensorFlow does only for bytes.
    let rounds_first = ty.width() != 8 || !values.element_type().is_f32();
    move |channel, value| {
        let (scale, zero_point) = parameters[channel];
        let steps = value / scale;
        (if rounds_first { steps.round() } else { steps } + zero_point).clamp(least, greatest)
    }
}

/// What the first TFLite quantizer multiplied each channel by. `None` where it divided by the scales, as we do.
fn inverse_scales(values: Dense, ty: Quantized) -> Option<Vec<f32>> {
    let storage = ty.storage();
    Some(match (ty.width(), ty.is_per_tensor()) {
        (8, _) if (storage.min, storage.max) != (-127, 127) => return None,
        (8, true) => {
            // It measured the values anew, which is the same unless the scale was chosen some other way.
            let bound = ranges(values, None)?[0].bound() as f32;
            vec![if bound == 0.0 { 0.0 } else { 127.0 / bound }]
        }
        (8, false) => ty.scales().map(|scale| (1.0 / scale) as f32).collect(),
        (16, true) | (32, _) => ty.scales().map(|scale| 1.0 / scale as f32).collect(),
        _ => return None,
    })
}

/// Exactly `round`, without its library call: the greatest float below a half, then truncation.
#[inline]
fn nearest(number: f64) -> i64 {
    (number + 0.5f64.next_down().copysign(number)) as i64
}

/// Rounds and stores what `scaled` makes of the first `length` elements, given their channels.
#[inline]
fn encode(
    values: Dense,
    ty: Quantized,
    channels: Channels,
    length: usize,
    scaled: impl Fn(usize, f64) -> f64,
) -> Option<Dense> {
    if values.is_splat() && length > MAX_ELEMENTS {
        return None;
    }
    let storage = ty.storage();
    let (size, mask) = (Dense::element_size(storage.ty)?, (1i64 << storage.width()) - 1);
    let stored = |channel, value| nearest(scaled(channel, value)) & mask;
    let mut bytes = Vec::with_capacity(length * size);
    if let Some(runs) = channels.single_runs(values).filter(|_| size == 1) {
        for (run, channel) in runs {
            bytes.extend(run.iter().map(|&value| stored(channel, f32::from_le_bytes(value).into()) as u8));
        }
    } else if size == 1 {
        channels.for_each(values, length, |channel, value| bytes.push(stored(channel, value) as u8));
    } else {
        channels.for_each(values, length, |channel, value| bytes.extend(&stored(channel, value).to_le_bytes()[..size]));
    }
    Some(Dense::from_bytes(values.ty().with_element(storage.ty), bytes))
}

/// The constant of type `floats` that integers of type `ty` stand for.
pub fn dequantize(stored: Dense, ty: Quantized, floats: Type) -> Option<Dense> {
    let channels = Channels::of(stored, ty).filter(|_| stored.has_ints() && stored.ty().shape() == floats.shape())?;
    let parameters: Vec<(f64, i64)> = ty.scales().zip(ty.zero_points()).collect();
    let mask = if ty.is_signed() { -1 } else { (1 << ty.width()) - 1 };
    let numbers = stored.i64s().enumerate().map(|(at, value)| {
        let (scale, zero_point) = parameters[channels.at(at)];
        ((value & mask) as f64 - zero_point as f64) * scale
    });
    Some(Dense::from_f64s(floats, numbers))
}

/// The nearest `f16` to each float. `None` if one is too large for that, or if all are too small to keep their digits.
pub fn to_half_precision(values: Dense, ir: &Ir) -> Option<Dense> {
    const LARGEST: f64 = 65504.0;
    const LEAST_NORMAL: f64 = 1.0 / 16384.0;
    let stored = values.f64s().take(if values.is_splat() { 1 } else { usize::MAX });
    let singles = values.element_type().is_f32().then(|| values.bytes().as_chunks::<4>().0);
    let bound = match singles.and_then(|singles| Range::of_finite(singles.as_flattened())) {
        Some(range) => range.bound(),
        None => stored.clone().filter(|value| value.is_finite()).fold(0.0, |bound, value| value.abs().max(bound)),
    };
    let fits = bound == 0.0 || (LEAST_NORMAL..=LARGEST).contains(&bound);
    require(fits || upstream_fault!(ir, "f16-saturation", "a constant too large for f16 becomes 65504"))?;
    let ty = values.ty().with_element(Type::float(FloatFormat::F16));
    if let Some(singles) = singles.filter(|_| fits) {
        let halves: Vec<[u8; 2]> = singles.iter().map(|&it| half_bits(f32::from_le_bytes(it)).to_le_bytes()).collect();
        return Some(Dense::from_bytes(ty, halves.into_flattened()));
    }
    Some(Dense::from_f64s(ty, stored.map(|it| if it.is_finite() { it.clamp(-LARGEST, LARGEST) } else { it })))
}

/// The nearest `f16`, or at a tie the even one, to a float that does not overflow it.
#[inline]
fn half_bits(number: f32) -> u16 {
    let (sign, magnitude) = (number.to_bits() >> 16 & 0x8000, number.abs());
    // Next to a half, the last digit of an `f32` is worth that of a subnormal `f16`.
    let subnormal = (magnitude + 0.5).to_bits() - 0.5f32.to_bits();
    let rebiased = magnitude.to_bits().wrapping_sub((127 - 15) << 23);
    let normal = rebiased.wrapping_add(0xfff + (rebiased >> 13 & 1)) >> 13;
    let finite = if magnitude < 1.0 / 16384.0 { subnormal } else { normal.min(0x7c00) };
    (sign | if number.is_nan() { 0x7e00 } else { finite }) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_as_any_float_does() {
        // Every tie, and both its neighbours.
        let ties = (0..=65504f32.to_bits()).step_by(1 << 12).flat_map(|bits| [bits.saturating_sub(1), bits, bits + 1]);
        let numbers: Vec<f32> = ties.map(f32::from_bits).chain([f32::INFINITY]).flat_map(|it| [it, -it]).collect();
        let ty = Type::tensor(&[numbers.len() as i64], Type::float(FloatFormat::F16));
        let wanted = Dense::from_f64s(ty, numbers.iter().map(|&it| f64::from(it)));
        assert!(numbers.iter().flat_map(|&it| half_bits(it).to_le_bytes()).eq(wanted.bytes().iter().copied()));
    }
}
