//! Operations that combine many elements into one, always in the order of their indices.

use crate::shape::{self, Positions, element_count};
use crate::tensor::storable_count;
use crate::{BinaryOp, Element, MAX_ELEMENTS, MAX_STEPS, Scalar, Tensor};
use relit_number::{Float, FloatFormat};

impl Tensor<'_> {
    /// Reduces along `axes`, starting from the identity of `op`. With `keep_dims` they stay, with size 1.
    pub fn reduce(&self, op: BinaryOp, axes: &[usize], keep_dims: bool) -> Option<Tensor<'static>> {
        self.fold(axes, keep_dims, &op.identity(self.element())?, |total, value| op.apply(total, value))
    }

    /// Like [`Tensor::reduce`], with any start and any function. The result is of the kind of `start`.
    pub fn fold(
        &self,
        axes: &[usize],
        keep_dims: bool,
        start: &Scalar,
        function: impl Fn(&Scalar, &Scalar) -> Option<Scalar>,
    ) -> Option<Tensor<'static>> {
        let reduced = shape::axis_mask(axes, self.rank())?;
        let sizes = self.shape().iter().copied().zip(reduced);
        let collapsed: Vec<_> = sizes.clone().map(|(size, reduced)| if reduced { 1 } else { size }).collect();
        let kept: Vec<_> = sizes.filter(|(_, reduced)| !reduced).map(|(size, _)| size).collect();
        let shape = if keep_dims { &collapsed } else { &kept };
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
        for (value, total) in self.iter().zip(Positions::broadcast(&collapsed, self.shape())) {
            totals[total] = function(&totals[total], &value)?;
        }
        Tensor::from_scalars(shape, element, totals)
    }

    /// Multiplies the matrices in the last two dimensions. The dimensions before them broadcast.
    pub fn matmul(&self, rhs: &Tensor) -> Option<Tensor<'static>> {
        let (lhs_batch, &[rows, depth]) = self.shape().split_last_chunk()?;
        let (rhs_batch, &[rhs_depth, columns]) = rhs.shape().split_last_chunk()?;
        let element = Some(self.element()).filter(|&element| element == rhs.element() && depth == rhs_depth)?;
        let batch = shape::broadcast(lhs_batch, rhs_batch)?;
        let shape = [&batch[..], &[rows, columns]].concat();
        let zero = element.of_i64(0);
        if self.is_empty() || rhs.is_empty() {
            return Tensor::splat(&shape, &zero);
        }
        let [rows, depth, columns] = [rows, depth, columns].map(|size| size as usize);
        if self.is_splat() && rhs.is_splat() {
            let product = BinaryOp::Mul.apply(&self.at(0), &rhs.at(0))?;
            return Tensor::splat(&shape, &fold_copies(&zero, &product, depth, |a, b| BinaryOp::Add.apply(a, b))?);
        }
        storable_count(&shape, element)?.checked_mul(depth).filter(|&steps| steps <= MAX_STEPS)?;

        // For each row of the result, where its row of `self` and its matrix of `rhs` start.
        let matrices = Positions::broadcast(lhs_batch, &batch).zip(Positions::broadcast(rhs_batch, &batch));
        let starts =
            matrices.flat_map(|(a, b)| (0..rows).map(move |row| ((a * rows + row) * depth, b * depth * columns)));
        if element == Element::F32 {
            let (left, right) = (self.to_f32s()?, rhs.to_f32s()?);
            let values = starts.flat_map(|(a, b)| row_times_matrix(&left[a..a + depth], &right[b..], columns));
            // Hosts disagree about the bits of a NaN.
            let nan = f32::from_bits(Float::nan(FloatFormat::F32).bits() as u32);
            return Tensor::from_f32s(&shape, values.map(|value| if value.is_nan() { nan } else { value }));
        }
        let dot = |a: usize, b: usize| {
            (0..depth).try_fold(zero.clone(), |sum, at| {
                BinaryOp::Add.apply(&sum, &BinaryOp::Mul.apply(&self.at(a + at), &rhs.at(b + at * columns))?)
            })
        };
        Tensor::from_scalars(&shape, element, starts.flat_map(|(a, b)| (b..b + columns).map(move |b| dot(a, b))))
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

/// Walks the matrix row by row, which vectorizes.
fn row_times_matrix(row: &[f32], matrix: &[f32], columns: usize) -> Vec<f32> {
    let mut sums = vec![0.0; columns];
    for (factor, matrix_row) in row.iter().zip(matrix.chunks_exact(columns)) {
        sums.iter_mut().zip(matrix_row).for_each(|(sum, value)| *sum += factor * value);
    }
    sums
}
