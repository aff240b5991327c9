//! The product of two strided matrices, on all cores.

use crate::{simd, thin};
use relit_tensor::{Complex64, Lane, parallel};
use std::ops::Range;

/// Below this many multiplications, a plain loop beats packing. It also rounds alike on every host.
const SMALL_STEPS: usize = 1 << 12;
/// From this many on, a product is cut into tasks.
const SHARED_STEPS: usize = 1 << 20;
/// A plain loop also beats packing for so few rows.
const FEW_ROWS: usize = 2;
/// Up to this many rows or columns of the result, [`thin`] beats the library.
const THIN_LINES: usize = 256;
/// How many rows or columns of the result one task takes. Each task packs the other operand again.
const TASK_LINES: usize = 192;

#[derive(Clone, Copy)]
pub struct Matrix<'a, T> {
    data: &'a [T],
    pub rows: usize,
    pub columns: usize,
    row_stride: usize,
    column_stride: usize,
}

impl<'a, T: Copy> Matrix<'a, T> {
    /// The row-major matrix at the start of `data`. It is not empty.
    pub fn new(data: &'a [T], rows: usize, columns: usize) -> Self {
        Matrix { data: &data[..rows * columns], rows, columns, row_stride: columns, column_stride: 1 }
    }

    pub fn transposed(self) -> Self {
        let Matrix { data, rows, columns, row_stride, column_stride } = self;
        Matrix { data, rows: columns, columns: rows, row_stride: column_stride, column_stride: row_stride }
    }

    pub fn some_rows(self, rows: Range<usize>) -> Self {
        assert!(rows.start < rows.end && rows.end <= self.rows);
        Matrix { data: &self.data[rows.start * self.row_stride..], rows: rows.len(), ..self }
    }

    pub fn some_columns(self, columns: Range<usize>) -> Self {
        self.transposed().some_rows(columns).transposed()
    }

    /// `None` unless the elements of a row are next to each other.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Option<&'a [T]> {
        (self.column_stride == 1).then(|| &self.data[row * self.row_stride..][..self.columns])
    }

    #[inline(always)]
    pub fn at(&self, row: usize, column: usize) -> T {
        self.data[row * self.row_stride + column * self.column_stride]
    }
}

/// A lane with a matrix product.
pub trait Number: Lane + PartialEq {
    /// How many steps one multiplication counts for.
    const COST: usize = 64;

    /// Writes `a` times `b` over `out`, which is row-major, on this thread.
    fn multiply(a: Matrix<Self>, b: Matrix<Self>, out: &mut [Self]) {
        multiply_in_order(a, b, out);
    }
}

impl Number for i64 {}
impl Number for Complex64 {}

impl Number for f32 {
    const COST: usize = 1;

    fn multiply(a: Matrix<f32>, b: Matrix<f32>, out: &mut [f32]) {
        let is_thin = simd::is_wide() && out.len() * a.columns > SMALL_STEPS && a.rows.min(b.columns) <= THIN_LINES;
        match (a.rows >= b.columns, a.row(0), b.transposed().row(0)) {
            (true, Some(_), _) if is_thin => thin::multiply(a, b, out, [b.columns, 1]),
            (false, _, Some(_)) if is_thin => thin::multiply(b.transposed(), a.transposed(), out, [1, b.columns]),
            _ => multiply_with(matrixmultiply::sgemm, a, b, out),
        }
    }
}

impl Number for f64 {
    const COST: usize = 2;

    fn multiply(a: Matrix<f64>, b: Matrix<f64>, out: &mut [f64]) {
        multiply_with(matrixmultiply::dgemm, a, b, out);
    }
}

/// The library's signature: sizes, then a factor, `a` and `b` with their strides, then a factor and the result.
type Gemm<T> =
    unsafe fn(usize, usize, usize, T, *const T, isize, isize, *const T, isize, isize, T, *mut T, isize, isize);

fn multiply_with<T: Lane + From<f32>>(gemm: Gemm<T>, a: Matrix<T>, b: Matrix<T>, out: &mut [T]) {
    assert!(a.columns == b.rows && out.len() == a.rows * b.columns);
    if out.len() * a.columns <= SMALL_STEPS || a.rows <= FEW_ROWS && b.row(0).is_some() {
        return multiply_in_order(a, b, out);
    }
    let [a_row, a_column, b_row, b_column, out_row] =
        [a.row_stride, a.column_stride, b.row_stride, b.column_stride, b.columns].map(|it| it as isize);
    let (rows, depth, columns) = (a.rows, a.columns, b.columns);
    let (a, b, out) = (a.data.as_ptr(), b.data.as_ptr(), out.as_mut_ptr());
    // SAFETY: every way to make a `Matrix` keeps its elements within `data`, and `out` was checked above.
    unsafe {
        gemm(rows, depth, columns, 1.0.into(), a, a_row, a_column, b, b_row, b_column, 0.0.into(), out, out_row, 1)
    }
}

fn multiply_in_order<T: Lane>(a: Matrix<T>, b: Matrix<T>, out: &mut [T]) {
    out.fill(T::default());
    for depth in 0..a.columns {
        for (row, sums) in out.chunks_exact_mut(b.columns).enumerate() {
            let factor = a.at(row, depth);
            let add = |(sum, value): (&mut T, T)| *sum = sum.plus(factor.times(value));
            match b.row(depth) {
                Some(values) => sums.iter_mut().zip(values.iter().copied()).for_each(add),
                None => sums.iter_mut().zip((0..).map(|column| b.at(depth, column))).for_each(add),
            }
        }
    }
}

/// Writes `a` times `b` over `out`, which is row-major. The longer side is cut into tasks.
pub fn multiply<T: Number>(a: Matrix<T>, b: Matrix<T>, out: &mut [T]) {
    let (rows, columns, steps) = (a.rows, b.columns, a.columns.div_ceil(4));
    if out.len() * a.columns < SHARED_STEPS {
        return T::multiply(a, b, out);
    }
    if rows >= columns || columns < 32 {
        return parallel::fill(out, task_lines(rows) * columns, steps, &|first, out| {
            T::multiply(a.some_rows(first / columns..(first + out.len()) / columns), b, out);
        });
    }
    // Each task leaves a row-major block of some columns, and the blocks are then joined.
    let (mut blocks, width) = (vec![T::default(); out.len()], task_lines(columns));
    parallel::fill(&mut blocks, rows * width, steps.max(a.columns * 4 / rows), &|first, blocks| {
        for (start, block) in (first / rows..).step_by(width).zip(blocks.chunks_mut(rows * width)) {
            T::multiply(a, b.some_columns(start..start + block.len() / rows), block);
        }
    });
    for (start, block) in (0..).step_by(width).zip(blocks.chunks(rows * width)) {
        for (out, part) in out.chunks_exact_mut(columns).zip(block.chunks_exact(block.len() / rows)) {
            out[start..][..part.len()].copy_from_slice(part);
        }
    }
}

/// Cuts `lines` into an even number of like parts.
pub fn task_lines(lines: usize) -> usize {
    lines.div_ceil(lines.div_ceil(TASK_LINES).next_multiple_of(2)).next_multiple_of(16)
}
