//! Measures float constants and turns them into integers. Each function makes one pass over the constant's own bytes.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Dense, FloatFormat, Type};

use crate::Range;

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

    /// Calls `visit` with the channel and value of the first `length` elements of a float constant.
    #[inline]
    fn for_each(self, values: Dense, length: usize, mut visit: impl FnMut(usize, f64)) {
        if values.element_type().is_f32() && !values.is_splat() {
            for (run, channel) in values.bytes().as_chunks::<4>().0.chunks(self.run).zip((0..self.count).cycle()) {
                run.iter().for_each(|&bytes| visit(channel, f32::from_le_bytes(bytes).into()));
            }
        } else {
            values.f64s().take(length).enumerate().for_each(|(at, value)| visit(at / self.run % self.count, value));
        }
    }
}

/// The range, with zero, of the floats at each index of `axis`, or of all of them. NaNs do not count.
pub fn ranges(values: Dense, axis: Option<usize>) -> Option<Vec<Range>> {
    let channels = Channels::along(values, axis).filter(|_| values.has_floats() && !values.is_empty())?;
    if values.is_splat() {
        let value = values.float(0).to_f64();
        return Some(vec![Range { min: value, max: value }.with_zero(); channels.count]);
    }
    let mut ranges = vec![Range::default(); channels.count];
    channels.for_each(values, values.len(), |channel, value| {
        let range = &mut ranges[channel];
        if value < range.min {
            range.min = value;
        } else if value > range.max {
            range.max = value;
        }
    });
    Some(ranges)
}

/// The integers of type `ty` that stand for these floats. Ties round away from zero.
/// `None` unless `ty` has one scale, or one for each index of its axis.
pub fn quantize(values: Dense, ty: Quantized) -> Option<Dense> {
    let parameters: Vec<(f64, f64)> = ty.scales().zip(ty.zero_points().map(|point| point as f64)).collect();
    // Ties depend on whether the zero point is added before rounding, which TensorFlow does only for bytes.
    if ty.width() == 8 && values.element_type().is_f32() {
        encode(values, ty, |channel, value| value / parameters[channel].0 + parameters[channel].1)
    } else {
        encode(values, ty, |channel, value| (value / parameters[channel].0).round() + parameters[channel].1)
    }
}

/// As [`quantize`], but as the first TFLite quantizer did it: symmetric types multiply by the inverse scale in `f32`.
/// `None` also for the types that it lacked.
pub fn quantize_in_single_precision(values: Dense, ty: Quantized) -> Option<Dense> {
    let storage = ty.storage();
    let mut inverses: Vec<f32> = ty.scales().map(|scale| 1.0 / scale as f32).collect();
    match (ty.width(), ty.scale_and_zero_point()) {
        _ if !values.element_type().is_f32() => return None,
        (8, _) if (storage.min, storage.max) != (-127, 127) => return quantize(values, ty),
        (8 | 16 | 32, _) if ty.zero_points().any(|point| point != 0) => return quantize(values, ty),
        (8, Some((scale, _))) => {
            // It measured the values anew, which is the same unless the scale was chosen some other way.
            let bound = ranges(values, None)?[0].bound() as f32;
            if bound == 0.0 || (f64::from(bound / 127.0) - scale).abs() > 1e-3 {
                return quantize(values, ty);
            }
            inverses[0] = 127.0 / bound;
        }
        (8, None) => inverses = ty.scales().map(|scale| (1.0 / scale) as f32).collect(),
        (16, Some(_)) | (32, _) => {}
        _ => return None,
    }
    let limit = storage.max as f64;
    encode(values, ty, |channel, value| f64::from(value as f32 * inverses[channel]).clamp(-limit, limit))
}

/// Clamps, rounds and stores what `scaled` makes of each element, given its channel.
#[inline]
fn encode(values: Dense, ty: Quantized, scaled: impl Fn(usize, f64) -> f64) -> Option<Dense> {
    let channels = Channels::along(values, ty.axis().map(|axis| axis as usize))?;
    if !values.has_floats() || ty.blocks().is_some() || channels.count != ty.scales().len() {
        return None;
    }
    let storage = ty.storage();
    let (least, greatest, mask) = (storage.min as f64, storage.max as f64, (1i64 << storage.width()) - 1);
    let stored = |channel, value| {
        let clamped = scaled(channel, value).clamp(least, greatest);
        // Exactly `round`, without its library call: the greatest float below a half, then truncation.
        (clamped + 0.5f64.next_down().copysign(clamped)) as i64 & mask
    };
    let splat = (values.is_splat() && !values.is_empty()).then(|| values.float(0).to_f64());
    let stays_splat = splat.is_some_and(|value| (1..channels.count).all(|at| stored(at, value) == stored(0, value)));
    let length = if stays_splat { 1 } else { values.len() };
    if splat.is_some() && length > MAX_ELEMENTS {
        return None;
    }
    let size = Dense::element_size(storage.ty)?;
    let mut bytes = Vec::with_capacity(length * size);
    if size == 1 {
        channels.for_each(values, length, |channel, value| bytes.push(stored(channel, value) as u8));
    } else {
        channels.for_each(values, length, |channel, value| bytes.extend(&stored(channel, value).to_le_bytes()[..size]));
    }
    Some(Dense::from_bytes(values.ty().with_element(storage.ty), bytes))
}

/// The nearest `f16` to each float. What is too large becomes the largest, not infinite.
pub fn to_half_precision(values: Dense) -> Dense {
    const LARGEST: f64 = 65504.0;
    let stored = values.f64s().take(if values.is_splat() { 1 } else { usize::MAX });
    let ty = values.ty().with_element(Type::float(FloatFormat::F16));
    Dense::from_f64s(ty, stored.map(|value| value.clamp(-LARGEST, LARGEST)))
}
