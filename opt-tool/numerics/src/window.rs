//! Windows that slide over a tensor, and pooling.

use crate::{Output, require, within_steps};
use relit_tensor::shape::{self, element_count};
use relit_tensor::{BinaryOp, Element, MAX_ELEMENTS, Real, Scalar, Tensor, parallel, with_real};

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

/// The position of a tap that falls on padding. Sums of it with positions and with itself stay negative.
const PADDING: i64 = -(1 << 48);

/// Which element of a tensor each tap of each place of a window reads.
pub(crate) struct Taps {
    pub outputs: Vec<i64>,
    /// How many taps the window has.
    pub count: usize,
    /// For each dimension, its window's size, and each tap's share of the position at each place.
    dimensions: Vec<(usize, Vec<i64>)>,
}

impl Taps {
    pub fn new(extents: &[i64], windows: &[Window]) -> Option<Taps> {
        require(extents.len() == windows.len() && windows.len() < 1 << 10)?;
        let outputs: Vec<_> =
            windows.iter().zip(extents).map(|(it, &extent)| it.outputs(extent)).collect::<Option<_>>()?;
        let count = element_count(&windows.iter().map(|it| it.size).collect::<Vec<_>>())?;
        require(count <= MAX_ELEMENTS && element_count(extents)? < 1 << 40)?;
        let mut dimensions = Vec::with_capacity(windows.len());
        for (axis, (window, stride)) in windows.iter().zip(shape::strides(extents)).enumerate() {
            let mut shares =
                Vec::with_capacity(element_count(&[outputs[axis], window.size]).filter(|&it| it <= MAX_ELEMENTS)?);
            for (place, tap) in (0..outputs[axis]).flat_map(|place| (0..window.size).map(move |tap| (place, tap))) {
                let spread = (place * window.stride + tap * window.dilation).checked_sub(window.low)?;
                let is_inside =
                    spread % window.base_dilation == 0 && (0..extents[axis]).contains(&(spread / window.base_dilation));
                shares.push(if is_inside { spread / window.base_dilation * stride } else { PADDING });
            }
            dimensions.push((window.size as usize, shares));
        }
        Some(Taps { outputs, count, dimensions })
    }

    /// Calls `visit` for each of `count` places from `first`, with the position that each tap reads: a negative one for
    /// padding.
    #[inline(always)]
    pub fn visit(&self, first: usize, count: usize, mut visit: impl FnMut(usize, &[i64])) {
        let Some((((width, last_shares), outer), &length)) = self.dimensions.split_last().zip(self.outputs.last())
        else {
            return (0..count).for_each(|done| visit(done, &[0]));
        };
        let (mut positions, length, mut done) = (vec![0; self.count], length as usize, 0);
        while done < count {
            let (row, column) = ((first + done) / length, (first + done) % length);
            let starts = row_starts(outer, &self.outputs, row);
            for column in column..length.min(column + count - done) {
                let shares = &last_shares[column * width..][..*width];
                for (positions, start) in positions.chunks_exact_mut(*width.max(&1)).zip(&starts) {
                    positions.iter_mut().zip(shares).for_each(|(position, share)| *position = start + share);
                }
                visit(done, &positions);
                done += 1;
            }
        }
    }
}

/// The positions of the taps along these dimensions, at their place number `row`.
fn row_starts(dimensions: &[(usize, Vec<i64>)], outputs: &[i64], mut row: usize) -> Vec<i64> {
    let mut starts = vec![0];
    for ((size, shares), &places) in dimensions.iter().zip(outputs).rev() {
        let shares = &shares[row % places as usize * size..][..*size];
        starts = shares.iter().flat_map(|share| starts.iter().map(move |start| start + share)).collect();
        row /= places as usize;
    }
    starts
}

/// The elements under the window at each place. The result has the dimensions of the places, then those of the window.
pub fn patches(x: &Tensor, windows: &[Window], padding: &Scalar) -> Output {
    let taps = Taps::new(x.shape(), windows)?;
    let shape: Vec<_> = taps.outputs.iter().copied().chain(windows.iter().map(|window| window.size)).collect();
    let places = element_count(&taps.outputs)?;
    // The padding goes after the last element.
    let positions = Tensor::build(&shape, Element::I64, |out: &mut [i64]| {
        taps.visit(0, places, |place, positions| {
            let read = |(out, &position): (&mut i64, &i64)| *out = if position < 0 { x.len() as i64 } else { position };
            out[place * taps.count..].iter_mut().zip(positions).for_each(read);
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
    fn combine<T: Copy>(totals: &mut [T], values: &[T], function: impl Fn(T, T) -> T) {
        totals.iter_mut().zip(values).for_each(|(total, &value)| *total = function(*total, value));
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
            taps.visit(first / depth, out.len() / depth, |place, positions| {
                let totals = &mut out[place * depth..][..depth];
                for &position in positions.iter().filter(|&&position| position >= 0) {
                    let values = &values[position as usize * depth..];
                    match op {
                        BinaryOp::Add => combine(totals, values, T::plus),
                        BinaryOp::Min => combine(totals, values, T::least),
                        _ => combine(totals, values, T::greatest),
                    }
                }
            });
        });
    })
}
