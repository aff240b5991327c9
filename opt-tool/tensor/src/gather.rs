//! Operations that pick elements by the indices in another tensor. An index out of bounds gives `None`.

use crate::Tensor;
use crate::shape::{self, element_count};

impl Tensor<'_> {
    /// Replaces dimension `axis` with the dimensions of `indices`, which pick along it.
    /// The first `batch_dims` dimensions are shared: each batch has indices of its own.
    pub fn gather(&self, indices: &Tensor, axis: usize, batch_dims: usize) -> Option<Tensor<'static>> {
        let (outer, rest) = self.shape().split_at_checked(axis)?;
        let (&size, inner) = rest.split_first()?;
        let (batch, picked) = indices.shape().split_at_checked(batch_dims)?;
        let in_bounds = |index: Option<i64>| index.is_some_and(|index| (0..size).contains(&index));
        if !outer.starts_with(batch) || !indices.all(|index| in_bounds(index.to_i64())) {
            return None;
        }
        let shape = [outer, picked, inner].concat();
        if self.is_splat() || shape.contains(&0) {
            return self.take(&shape, std::iter::empty());
        }
        let (indices, per_batch) = (indices.to_i64s()?, element_count(picked)?);
        let (rows_per_batch, run) = (element_count(&outer[batch_dims..])?, element_count(inner)?);
        let runs = (0..element_count(outer)?).flat_map(|row| {
            let indices = &indices[row / rows_per_batch * per_batch..][..per_batch];
            indices.iter().map(move |&index| row * size as usize + index as usize)
        });
        self.take(&shape, runs.flat_map(|at| at * run..(at + 1) * run))
    }

    /// Reads the last dimension of `indices` as an index into the leading dimensions of this tensor.
    pub fn gather_nd(&self, indices: &Tensor) -> Option<Tensor<'static>> {
        let (&depth, picked) = indices.shape().split_last().filter(|(depth, _)| **depth > 0)?;
        let (indexed, inner) = self.shape().split_at_checked(depth as usize)?;
        let (indices, run) = (indices.to_i64s()?, element_count(inner)?);
        let runs = indices.chunks(indexed.len()).map(|index| shape::linear_index(indexed, index));
        let runs: Vec<_> = runs.collect::<Option<_>>()?;
        self.take(&[picked, inner].concat(), runs.into_iter().flat_map(|at| at * run..(at + 1) * run))
    }
}
