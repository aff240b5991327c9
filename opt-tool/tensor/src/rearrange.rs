//! Operations that read one tensor through other strides.

use crate::shape::{self, Positions};
use crate::tensor::storable_count;
use crate::{Tensor, parallel};

/// The indices `start, start + step, ...` along one dimension.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SliceRange {
    pub start: i64,
    pub count: i64,
    pub step: i64,
}

impl SliceRange {
    /// `count` neighbouring indices.
    pub fn new(start: i64, count: i64) -> SliceRange {
        SliceRange { start, count, step: 1 }
    }

    /// From `start` up or down to `end`, which is left out. `None` for a step of zero.
    pub fn until(start: i64, end: i64, step: i64) -> Option<SliceRange> {
        let distance = if (end > start) == (step > 0) { end.abs_diff(start) } else { 0 };
        let count = (step != 0).then(|| distance.div_ceil(step.unsigned_abs()))?;
        Some(SliceRange { start, count: count.try_into().ok()?, step })
    }

    /// Python's `begin:end:step` on a dimension of `size`: negative bounds count from the end, and all are clamped.
    pub fn clamped(size: i64, begin: Option<i64>, end: Option<i64>, step: i64) -> Option<SliceRange> {
        if size < 0 {
            return None;
        }
        let (first, last) = if step > 0 { (0, size) } else { (size - 1, -1) };
        let clamp = |bound: i64| (if bound < 0 { bound + size } else { bound }).clamp(first.min(last), first.max(last));
        SliceRange::until(begin.map_or(first, clamp), end.map_or(last, clamp), step)
    }

    fn fits(self, size: i64) -> bool {
        let last = i128::from(self.start) + (i128::from(self.count) - 1) * i128::from(self.step);
        self.count == 0 || self.count > 0 && (0..size).contains(&self.start) && (0..size.into()).contains(&last)
    }
}

/// The shape of a slice of `whole`, and the positions of its elements. `None` if it is out of bounds.
pub(crate) fn locate(whole: &[i64], ranges: &[SliceRange]) -> Option<(Vec<i64>, Positions)> {
    if ranges.len() != whole.len() || !ranges.iter().zip(whole).all(|(range, &size)| range.fits(size)) {
        return None;
    }
    let mut strides = shape::strides(whole);
    let mut start = 0i64;
    for (range, stride) in ranges.iter().zip(&mut strides) {
        start = start.wrapping_add(range.start.wrapping_mul(*stride));
        *stride = stride.wrapping_mul(range.step);
    }
    let shape: Vec<_> = ranges.iter().map(|range| range.count).collect();
    let positions = Positions::new(&shape, start, &strides);
    Some((shape, positions))
}

/// Copies the elements of `N` bytes at `positions`.
fn copy_strided<const N: usize>(from: &[u8], positions: &Positions, to: &mut [u8]) {
    let (from, (start, walk)) = (from.as_chunks::<N>().0, positions.walk());
    let [step] = walk.steps();
    parallel::fill(to.as_chunks_mut().0, 1, 4, &|first, out: &mut [[u8; N]]| {
        walk.runs(first, out.len(), &mut |run, [offset]| {
            let (out, offset) = (&mut out[run], start + offset);
            match step {
                0 => out.fill(from[offset as usize]),
                1 => out.copy_from_slice(&from[offset as usize..][..out.len()]),
                _ => (0..).zip(out).for_each(|(at, out)| *out = from[(offset + at * step) as usize]),
            }
        });
    });
}

/// A matrix of fewer elements stays in the cache however it is read.
const LARGE_MATRIX: usize = 1 << 13;

/// Transposes a matrix of 4-byte elements. A band of columns at a time, so that each cache line is fetched once.
fn transpose_matrix(from: &[u8], columns: usize) -> Vec<u8> {
    const BAND: usize = 16;
    let (mut to, from) = (vec![0; from.len()], from.as_chunks::<4>().0);
    let rows = from.len() / columns;
    parallel::fill(to.as_chunks_mut().0, BAND * rows, 4, &|first, out: &mut [[u8; 4]]| {
        for (band, out) in out.chunks_mut(BAND * rows).enumerate() {
            let (left, width) = (first / rows + band * BAND, out.len() / rows);
            for top in (0..rows).step_by(BAND) {
                let (height, mut tile) = (BAND.min(rows - top), [[[0; 4]; BAND]; BAND]);
                for (row, line) in tile[..height].iter_mut().enumerate() {
                    line[..width].copy_from_slice(&from[(top + row) * columns + left..][..width]);
                }
                for (column, out) in out.chunks_mut(rows).enumerate() {
                    out[top..].iter_mut().zip(&tile[..height]).for_each(|(out, line)| *out = line[column % BAND]);
                }
            }
        }
    });
    to
}

impl<'a> Tensor<'a> {
    /// A faster `take` for a strided view.
    pub(crate) fn take_strided(&self, shape: &[i64], positions: Positions) -> Option<Tensor<'static>> {
        let copy = match self.element().size() {
            _ if self.is_splat() || shape.contains(&0) => return self.take(shape, positions),
            1 => copy_strided::<1>,
            2 => copy_strided::<2>,
            4 => copy_strided::<4>,
            8 => copy_strided::<8>,
            _ => return self.take(shape, positions),
        };
        let mut data = vec![0; storable_count(shape, self.element())? * self.element().size()];
        copy(self.data(), &positions, &mut data);
        Tensor::new(shape, self.element(), data)
    }

    /// The new shape must hold as many elements.
    pub fn reshape(self, shape: &[i64]) -> Option<Tensor<'a>> {
        if shape::element_count(shape)? == self.len() { self.with_shape(shape) } else { None }
    }

    /// Dimension `i` of the result is dimension `permutation[i]` of this tensor.
    pub fn transpose(&self, permutation: &[usize]) -> Option<Tensor<'static>> {
        if permutation.len() != self.rank() || shape::axis_mask(permutation, self.rank())?.contains(&false) {
            return None;
        }
        let permute = |values: &[i64]| permutation.iter().map(|&axis| values[axis]).collect::<Vec<_>>();
        let shape = permute(self.shape());
        let first = permutation.first().copied().unwrap_or(0);
        let is_rotation = permutation.iter().copied().eq((first..self.rank()).chain(0..first));
        if is_rotation && self.element().size() == 4 && !self.is_splat() && self.len() >= LARGE_MATRIX {
            let columns = self.shape()[first..].iter().product::<i64>() as usize;
            if columns.min(self.len() / columns) >= 16 {
                return Tensor::new(&shape, self.element(), transpose_matrix(self.data(), columns));
            }
        }
        self.take_strided(&shape, Positions::new(&shape, 0, &permute(&shape::strides(self.shape()))))
    }

    /// Broadcasts with the last dimensions aligned.
    pub fn broadcast_to(&self, shape: &[i64]) -> Option<Tensor<'static>> {
        self.broadcast_in_dim(shape, &Vec::from_iter(shape.len().checked_sub(self.rank())?..shape.len()))
    }

    /// Dimension `i` of this tensor becomes dimension `dimensions[i]` of `shape`.
    pub fn broadcast_in_dim(&self, shape: &[i64], dimensions: &[usize]) -> Option<Tensor<'static>> {
        let distinct = shape::axis_mask(dimensions, shape.len())?.into_iter().filter(|&named| named).count();
        if dimensions.len() != self.rank() || distinct != self.rank() {
            return None;
        }
        let mut strides = vec![0; shape.len()];
        for ((&axis, &size), stride) in dimensions.iter().zip(self.shape()).zip(shape::strides(self.shape())) {
            strides[axis] = if size == 1 { 0 } else { (size == shape[axis]).then_some(stride)? };
        }
        self.take_strided(shape, Positions::new(shape, 0, &strides))
    }

    /// Takes one range for each dimension.
    pub fn slice(&self, ranges: &[SliceRange]) -> Option<Tensor<'static>> {
        let (shape, positions) = locate(self.shape(), ranges)?;
        self.take_strided(&shape, positions)
    }

    pub fn reverse(&self, axes: &[usize]) -> Option<Tensor<'static>> {
        let steps = shape::axis_mask(axes, self.rank())?.into_iter().map(|reversed| if reversed { -1 } else { 1 });
        let ranges = self.shape().iter().zip(steps).map(|(&size, step)| SliceRange::clamped(size, None, None, step));
        self.slice(&ranges.collect::<Option<Vec<_>>>()?)
    }

    /// Repeats the whole tensor `multiples[i]` times along dimension `i`.
    pub fn tile(&self, multiples: &[i64]) -> Option<Tensor<'static>> {
        if multiples.len() != self.rank() || multiples.iter().any(|&multiple| multiple < 0) {
            return None;
        }
        // Each dimension gets one in front of it that counts the repeats.
        let pairs = multiples.iter().zip(self.shape());
        let doubled: Vec<_> = pairs.clone().flat_map(|(&multiple, &size)| [multiple, size]).collect();
        let strides: Vec<_> = shape::strides(self.shape()).into_iter().flat_map(|stride| [0, stride]).collect();
        let shape: Vec<_> = pairs.map(|(multiple, &size)| multiple.checked_mul(size)).collect::<Option<_>>()?;
        self.take_strided(&shape, Positions::new(&doubled, 0, &strides))
    }
}
