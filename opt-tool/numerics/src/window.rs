//! Windows that slide over a tensor, and pooling.

use crate::taps::{Run, Taps};
use crate::{Output, require, within_steps};
use relit_tensor::shape::element_count;
use relit_tensor::{BinaryOp, Element, Real, Scalar, Tensor, parallel, with_real};

/// How a window moves along one dimension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Window {
    pub size: i64,
    pub stride: i64,
    /// The padding before the input. A negative one cuts.
    pub low: i64,
    pub high: i64,
    /// The distance between the window's taps.
    pub dilation: i64,
    /// The distance between the input's elements.
    pub base_dilation: i64,
}

impl Window {
    pub const fn new(size: i64) -> Window {
        Window { size, stride: 1, low: 0, high: 0, dilation: 1, base_dilation: 1 }
    }

    /// From the first tap to the last.
    pub fn span(self) -> Option<i64> {
        spread(self.size, self.dilation)
    }

    /// With the padding that gives one output for each stride of `extent`. An odd element of it goes last.
    pub fn padded_same(self, extent: i64) -> Option<Window> {
        let last_start = (extent - 1).checked_div(self.stride)? * self.stride;
        let total = (last_start.checked_add(self.span()?)? - extent).max(0);
        Some(Window { low: total / 2, high: total - total / 2, ..self })
    }

    /// How many places the window takes along an input of `extent`.
    pub fn outputs(self, extent: i64) -> Option<i64> {
        let padded = spread(extent, self.base_dilation)?.checked_add(self.low)?.checked_add(self.high)?;
        require(self.stride > 0)?;
        Some(if padded <= 0 || self.span()? > padded { 0 } else { (padded - self.span()?) / self.stride + 1 })
    }
}

fn spread(count: i64, distance: i64) -> Option<i64> {
    require(count >= 0 && distance > 0)?;
    Some((count - 1).checked_mul(distance)?.checked_add(1)?.max(0))
}

/// The elements under the window at each place. The result has the dimensions of the places, then those of the window.
pub fn patches(x: &Tensor, windows: &[Window], padding: &Scalar) -> Output {
    let taps = Taps::new(x.shape(), windows)?;
    let shape: Vec<_> = taps.outputs.iter().copied().chain(windows.iter().map(|window| window.size)).collect();
    let places = element_count(&taps.outputs)?;
    // The padding goes after the last element.
    let positions = Tensor::build(&shape, Element::I64, |out: &mut [i64]| {
        out.fill(x.len() as i64);
        taps.visit(0..places, |run| {
            run.pairs().for_each(|(place, position)| out[place * taps.count + run.tap] = position as i64)
        });
    })?;
    let flat = x.borrowed().reshape(&[x.len() as i64])?;
    Tensor::concat(&[flat, Tensor::splat(&[1], padding)?], 0)?.gather(&positions, 0, 0)
}

/// Combines `start` with the elements under the window at each place. Padding is skipped.
pub fn pool(x: &Tensor, op: BinaryOp, windows: &[Window], start: &Scalar) -> Output {
    require(x.rank() == windows.len() && start.element()? == x.element())?;
    let any_kind = || {
        let patches = patches(x, windows, &op.identity(x.element())?)?;
        patches.fold(&Vec::from_iter(x.rank()..2 * x.rank()), false, start, |total, value| op.apply(total, value))
    };
    match op {
        BinaryOp::Add | BinaryOp::Min | BinaryOp::Max => {
            with_real!(x.element(), T => pool_as::<T>(x, op, windows, start), else any_kind())
        }
        _ => any_kind(),
    }
}

fn pool_as<T: Real>(x: &Tensor, op: BinaryOp, windows: &[Window], start: &Scalar) -> Output {
    fn combine<T: Copy>(out: &mut [T], values: &[T], depth: usize, run: Run, function: impl Fn(T, T) -> T) {
        for (place, position) in run.pairs() {
            let totals = out[place * depth..][..depth].iter_mut();
            totals.zip(&values[position * depth..]).for_each(|(total, &value)| *total = function(*total, value));
        }
    }
    // The last dimensions, along which the window does nothing, are the channels of the inner loop.
    let moving = windows.iter().rposition(|&window| window != Window::new(1)).map_or(0, |axis| axis + 1);
    let (extents, channels) = x.shape().split_at(moving);
    let taps = Taps::new(extents, &windows[..moving])?;
    let (shape, depth) = ([&taps.outputs, channels].concat(), element_count(channels)?);
    within_steps(&[element_count(&shape)?, taps.count, 16])?;
    let (values, start) = (x.values::<T>()?, Tensor::scalar(start)?.values::<T>()?[0]);
    Tensor::build(&shape, x.element(), |out| {
        parallel::fill(out, depth, 2 * taps.count, &|first, out| {
            out.fill(start);
            taps.visit(first / depth..(first + out.len()) / depth, |run| match op {
                BinaryOp::Add => combine(out, &values, depth, run, T::plus),
                BinaryOp::Min => combine(out, &values, depth, run, T::least),
                _ => combine(out, &values, depth, run, T::greatest),
            });
        });
    })
}
