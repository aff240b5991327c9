//! Operations that combine many elements into one, in an order that only their shape decides.

use crate::shape::{self, Positions, element_count};
use crate::tensor::storable_count;
use crate::walk::Walk;
use crate::{BinaryOp, MAX_ELEMENTS, Real, Scalar, Tensor, with_real};

impl Tensor<'_> {
    /// Reduces along `axes`, starting from the identity of `op`. With `keep_dims` they stay, with size 1.
    pub fn reduce(&self, op: BinaryOp, axes: &[usize], keep_dims: bool) -> Option<Tensor<'static>> {
        let start = op.identity(self.element())?;
        let typed = if self.suits_typed_loops() && !self.is_splat() && !self.is_empty() {
            with_real!(self.element(), T => self.reduce_as::<T>(op, axes, keep_dims, &start), else None)
        } else {
            None
        };
        let exact = || self.fold(axes, keep_dims, &start, |total, value| op.apply(total, value));
        typed.filter(|result| !result.has_nan()).or_else(exact)
    }

    fn reduce_as<T: Real>(
        &self,
        op: BinaryOp,
        axes: &[usize],
        keep_dims: bool,
        start: &Scalar,
    ) -> Option<Tensor<'static>> {
        let accumulate: fn(&mut [T], &[T]) = match op {
            BinaryOp::Add => |totals, values| accumulate(totals, values, T::plus),
            BinaryOp::Mul => |totals, values| accumulate(totals, values, T::times),
            BinaryOp::Min => |totals, values| accumulate(totals, values, T::least),
            BinaryOp::Max => |totals, values| accumulate(totals, values, T::greatest),
            _ => return None,
        };
        let (collapsed, shape) = reduced_shapes(self.shape(), axes, keep_dims)?;
        let walk = Walk::new(self.shape(), [&shape::broadcast_strides(&collapsed, self.rank())]);
        let (values, start) = (self.stored::<T>()?, Tensor::scalar(start)?.stored::<T>()?[0]);
        Tensor::build(&shape, self.element(), |totals| {
            totals.fill(start);
            walk.runs(0, values.len(), &mut |run, [total]| {
                let length = if walk.steps() == [0] { 1 } else { run.len() };
                accumulate(&mut totals[total as usize..][..length], &values[run]);
            });
        })
    }

    /// Like [`Tensor::reduce`], with any start and any function. The result is of the kind of `start`.
    pub fn fold(
        &self,
        axes: &[usize],
        keep_dims: bool,
        start: &Scalar,
        function: impl Fn(&Scalar, &Scalar) -> Option<Scalar>,
    ) -> Option<Tensor<'static>> {
        let (collapsed, shape) = &reduced_shapes(self.shape(), axes, keep_dims)?;
        if self.is_empty() {
            return Tensor::splat(shape, start);
        }
        if self.is_splat() {
            return Tensor::splat(
                shape,
                &fold_copies(start, &self.at(0), self.len() / element_count(shape)?, function)?,
            );
        }
        let element = start.element()?;
        let mut totals = vec![start.clone(); storable_count(shape, element)?];
        for (value, total) in self.iter().zip(Positions::broadcast(collapsed, self.shape())) {
            totals[total] = function(&totals[total], &value)?;
        }
        Tensor::from_scalars(shape, element, totals)
    }
}

/// Folds `count` copies of `value`, and stops early once the total no longer moves.
fn fold_copies(
    start: &Scalar,
    value: &Scalar,
    count: usize,
    function: impl Fn(&Scalar, &Scalar) -> Option<Scalar>,
) -> Option<Scalar> {
    let mut total = start.clone();
    for _ in 0..count {
        let next = function(&total, value)?;
        if next == total {
            break;
        }
        if count > MAX_ELEMENTS && function(&next, value)? != next {
            return None;
        }
        total = next;
    }
    Some(total)
}

/// The shape with each of `axes` collapsed to 1, and the shape of the result.
fn reduced_shapes(shape: &[i64], axes: &[usize], keep_dims: bool) -> Option<(Vec<i64>, Vec<i64>)> {
    let sizes = shape.iter().copied().zip(shape::axis_mask(axes, shape.len())?);
    let collapsed = sizes.clone().map(|(size, reduced)| if reduced { 1 } else { size });
    Some((
        collapsed.collect(),
        sizes.filter_map(|(size, reduced)| if reduced { keep_dims.then_some(1) } else { Some(size) }).collect(),
    ))
}

/// Combines each value with its own total, or all of them with the only one.
fn accumulate<T: Copy>(totals: &mut [T], values: &[T], function: impl Fn(T, T) -> T) {
    let pairwise = |totals: &mut [T], values: &[T]| {
        totals.iter_mut().zip(values).for_each(|(total, &value)| *total = function(*total, value));
    };
    match (totals, values.as_chunks::<32>()) {
        // Many partial results vectorize, and lose less of a long sum.
        ([total], ([first, blocks @ ..], rest)) => {
            let mut partial = *first;
            blocks.iter().for_each(|block| pairwise(&mut partial, block));
            *total = partial.into_iter().chain(rest.iter().copied()).fold(*total, &function);
        }
        ([total], _) => *total = values.iter().copied().fold(*total, &function),
        (totals, _) => pairwise(totals, values),
    }
}
