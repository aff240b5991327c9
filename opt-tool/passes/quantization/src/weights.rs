//! Measures float constants and turns them into integers. Each function makes one pass over the constant's own bytes.

use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::MAX_ELEMENTS;
use relit_ir::{Dense, Diagnostic, FloatFormat, Ir, Type, Value};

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

    /// Calls `visit` with the channel and value of the first `length` elements of a float constant.
    #[inline]
    fn for_each(self, values: Dense, length: usize, mut visit: impl FnMut(usize, f64)) {
        if values.element_type().is_f32() && !values.is_splat() {
            for (run, channel) in values.bytes().as_chunks::<4>().0.chunks(self.run).zip((0..self.count).cycle()) {
                run.iter().for_each(|&bytes| visit(channel, f32::from_le_bytes(bytes).into()));
            }
        } else {
            values.f64s().take(length).enumerate().for_each(|(at, value)| visit(self.at(at), value));
        }
    }
}

/// The range, with zero, of the floats at each index of `axis`, or of all of them. NaNs do not count.
pub fn ranges(values: Dense, axis: Option<usize>) -> Option<Vec<Range>> {
    let channels = Channels::along(values, axis).filter(|_| values.has_floats() && !values.is_empty())?;
    if values.is_splat() {
        let value = first(values);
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

/// The integers of type `ty` that TensorFlow stores for a float constant, with a warning if they do not stand for it.
/// `single_precision` computes them as the first TFLite quantizer did, which lacked some types.
pub fn quantize(constant: Value, ty: Quantized, single_precision: bool, ir: &Ir) -> Option<Dense> {
    let values = float_constant(constant, ir)?;
    let channels = Channels::of(values, ty)?;
    let warn = |cause: &str| {
        let message = format_args!("this constant is stored as integers that stand for other numbers: {cause}");
        ir.report(Diagnostic::advice(constant.location(ir), message));
    };
    let exactly = exactly(values, ty);
    let inverses = if single_precision { inverse_scales(values, ty)? } else { Vec::new() };
    let is_splat = values.is_splat() && !values.is_empty();
    if inverses.is_empty() {
        let differs = |channel| nearest(exactly(channel, first(values))) != nearest(exactly(0, first(values)));
        if is_splat && (1..channels.count).any(differs) {
            warn("its elements are all equal, so the scale of its first channel is used for all");
        }
        return encode(values, ty, channels, if is_splat { 1 } else { values.len() }, exactly);
    }
    let limit = ((1i64 << (ty.width() - 1)) - 1) as f64;
    let wraps = ty.width() == 8 && ty.is_per_axis();
    let symmetric = |channel: usize, value: f64| {
        let steps = f64::from(value as f32 * inverses[channel]);
        if wraps { f64::from(nearest(steps) as i8) } else { steps }.clamp(-limit, limit)
    };
    let length = if is_splat && channels.count == 1 { 1 } else { values.len() };
    let stored = encode(values, ty, channels, length, symmetric)?;
    let mut is_off = false;
    channels.for_each(values, length, |channel, value| {
        let right = exactly(channel, value);
        is_off |= (symmetric(channel, value) - right).abs() > 1.0 + right.abs() * 1e-6;
    });
    if is_off {
        warn("legacy-quantize ignores zero points, and expects the scale of bytes to just cover their values");
    }
    Some(stored)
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

/// What the first TFLite quantizer multiplied each channel by. Empty where it divided by the scales, as we do.
fn inverse_scales(values: Dense, ty: Quantized) -> Option<Vec<f32>> {
    let storage = ty.storage();
    Some(match (ty.width(), ty.scale_and_zero_point()) {
        (8, _) if (storage.min, storage.max) != (-127, 127) => Vec::new(),
        (8, Some((scale, _))) => {
            // It measured the values anew, which is the same unless the scale was chosen some other way.
            let bound = ranges(values, None)?[0].bound() as f32;
            let (measured, inverse) = if bound == 0.0 { (1.0, 0.0) } else { (bound / 127.0, 127.0 / bound) };
            Vec::from_iter(((f64::from(measured) - scale).abs() <= 1e-3).then_some(inverse))
        }
        (8, None) => ty.scales().map(|scale| (1.0 / scale) as f32).collect(),
        (16, Some(_)) | (32, _) => ty.scales().map(|scale| 1.0 / scale as f32).collect(),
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
    if size == 1 {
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
    let numbers = stored.i64s().enumerate().map(|(at, value)| {
        let (scale, zero_point) = parameters[channels.at(at)];
        (value as f64 - zero_point as f64) * scale
    });
    Some(Dense::from_f64s(floats, numbers))
}

/// The nearest `f16` to each float. What is too large becomes the largest, not infinite.
pub fn to_half_precision(values: Dense) -> Dense {
    const LARGEST: f64 = 65504.0;
    let stored = values.f64s().take(if values.is_splat() { 1 } else { usize::MAX });
    let ty = values.ty().with_element(Type::float(FloatFormat::F16));
    Dense::from_f64s(ty, stored.map(|value| value.clamp(-LARGEST, LARGEST)))
}
