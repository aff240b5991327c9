//! Discrete Fourier transforms, computed in `f64`.

use crate::{Output, conjugate, require};
use relit_tensor::{Complex64, Element, Lane, Padding, SliceRange, Tensor};
use rustfft::{FftDirection, FftPlannerScalar};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fft {
    Forward,
    Inverse,
    /// From reals to the first half of the last dimension's frequencies.
    Real,
    InverseReal,
}

/// Transforms the last `lengths.len()` dimensions, which are first cut or padded with zeros to fit those lengths.
pub fn fft(x: &Tensor, kind: Fft, lengths: &[i64]) -> Output {
    let Element::Float(format) = x.element().part() else { return None };
    require(!lengths.is_empty() && lengths.iter().all(|&length| length >= 0))?;
    let (first, last) = (x.rank().checked_sub(lengths.len())?, x.rank() - 1);
    let length = lengths[lengths.len() - 1];
    let half = if length == 0 { 0 } else { length / 2 + 1 };
    let mut x = x.cast(Complex64::ELEMENT)?;
    for (axis, &length) in (first..).zip(lengths) {
        x = resized(&x, axis, if kind == Fft::InverseReal && axis == last { half } else { length })?;
    }
    let direction =
        if matches!(kind, Fft::Forward | Fft::Real) { FftDirection::Forward } else { FftDirection::Inverse };
    for axis in first..=last {
        if kind == Fft::InverseReal && axis == last {
            x = mirrored(&x, length)?;
        }
        x = transform(&x, axis, direction)?;
    }
    match kind {
        Fft::InverseReal => x.cast(Element::Float(format)),
        Fft::Real => resized(&x, last, half)?.cast(Element::ComplexFloat(format)),
        Fft::Forward | Fft::Inverse => x.cast(Element::ComplexFloat(format)),
    }
}

fn resized(x: &Tensor, axis: usize, size: i64) -> Output {
    let mut paddings = vec![Padding::default(); x.rank()];
    paddings[axis].high = size - x.shape()[axis];
    x.pad(&paddings, &x.element().of_i64(0))
}

/// All `length` frequencies of a real signal, from the first half of them.
fn mirrored(x: &Tensor, length: i64) -> Output {
    let last = x.rank() - 1;
    let mut ranges: Vec<_> = x.shape().iter().map(|&size| SliceRange::new(0, size)).collect();
    let count = length - x.shape()[last];
    ranges[last] = SliceRange { start: count, count, step: -1 };
    Tensor::concat(&[x.borrowed(), conjugate(&x.slice(&ranges)?)?], last)
}

fn transform(x: &Tensor, axis: usize, direction: FftDirection) -> Output {
    let mut order: Vec<_> = (0..x.rank()).collect();
    order.swap(axis, x.rank() - 1);
    let length = x.shape()[axis] as usize;
    let lines = x.transpose(&order)?.update(|values: &mut [Complex64]| {
        FftPlannerScalar::new().plan_fft(length, direction).process(values);
        if direction == FftDirection::Inverse {
            values.iter_mut().for_each(|value| *value /= length as f64);
        }
    });
    lines?.transpose(&order)
}
