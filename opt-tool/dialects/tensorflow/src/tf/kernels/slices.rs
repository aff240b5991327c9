//! Slices and gathers.

use super::*;
use crate::tf::{SliceMasks, SlicePlan};

/// A size of -1 takes the rest of its dimension.
pub fn slice(x: &Tensor, begin: Vec<i64>, sizes: Vec<i64>) -> Output {
    require(begin.len() == x.rank() && sizes.len() == x.rank())?;
    let range = |((start, size), &all): ((i64, i64), &i64)| {
        (0..=all).contains(&start).then(|| SliceRange::new(start, if size == -1 { all - start } else { size }))
    };
    x.slice(&begin.into_iter().zip(sizes).zip(x.shape()).map(range).collect::<Option<Vec<_>>>()?)
}

/// What a strided slice is given, beside its input.
pub struct Strided {
    pub begin: Vec<i64>,
    pub end: Vec<i64>,
    pub strides: Vec<i64>,
    pub masks: SliceMasks,
}

impl Strided {
    fn plan(&self, shape: &[i64]) -> Option<SlicePlan> {
        self.masks.plan(shape, &self.begin, &self.end, &self.strides)
    }

    pub fn take(&self, x: &Tensor) -> Output {
        let plan = self.plan(x.shape())?;
        x.slice(&plan.ranges)?.reshape(&plan.shape)
    }

    /// `x` with the slice replaced by `value`, which broadcasts.
    pub fn replace(&self, x: &Tensor, value: &Tensor) -> Output {
        let plan = self.plan(x.shape())?;
        let counts: Vec<_> = plan.ranges.iter().map(|range| range.count).collect();
        x.insert_slice(&plan.ranges, &value.broadcast_to(&plan.shape)?.reshape(&counts)?)
    }

    pub fn gradient(&self, sizes: Vec<i64>, gradient: &Tensor) -> Output {
        self.replace(&zeros(sizes, gradient.element())?, gradient)
    }
}

/// The box of `sizes` nearest to `starts` that lies within `shape`.
fn clamped_box(shape: &[i64], starts: &[i64], sizes: &[i64]) -> Option<Vec<SliceRange>> {
    require(starts.len() == shape.len() && sizes.len() == shape.len())?;
    let range =
        |axis: usize| SliceRange::new(starts[axis].min(shape[axis].saturating_sub(sizes[axis])).max(0), sizes[axis]);
    Some((0..shape.len()).map(range).collect())
}

pub fn dynamic_slice(x: &Tensor, starts: Vec<i64>, sizes: Vec<i64>) -> Output {
    x.slice(&clamped_box(x.shape(), &starts, &sizes)?)
}

pub fn dynamic_update_slice(x: &Tensor, update: &Tensor, starts: Vec<i64>) -> Output {
    x.insert_slice(&clamped_box(x.shape(), &starts, update.shape())?, update)
}

pub fn gather(x: &Tensor, indices: &Tensor, axis: i64, batch_dims: i64) -> Output {
    let batch_dims = if batch_dims < 0 { shape::axis(batch_dims, indices.rank())? } else { batch_dims as usize };
    x.gather(indices, shape::axis(axis, x.rank())?, batch_dims)
}

pub fn gather_nd(x: &Tensor, indices: &Tensor) -> Output {
    match indices.shape().split_last()? {
        (0, outer) => x.broadcast_to(&[outer, x.shape()].concat()),
        _ => x.gather_nd(indices),
    }
}
