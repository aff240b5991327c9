//! Factorizations and linear systems of the matrices in the last two dimensions, computed in `f64`.

use crate::{Output, conjugate, require};
use num_complex::ComplexFloat;
use relit_tensor::{Complex64, Element, Lane, MAX_STEPS, Tensor, shape};

/// `f64` or `Complex64`.
pub(crate) trait Field: Lane + ComplexFloat<Real = f64> + From<f64> {}
impl<T: Lane + ComplexFloat<Real = f64> + From<f64>> Field for T {}

macro_rules! with_field {
    ($x:expr, $function:ident($($argument:expr),*)) => {
        match $x.element().lane()? {
            Element::F32 | Element::F64 => $function::<f64>($($argument),*),
            Element::ComplexFloat(_) => $function::<Complex64>($($argument),*),
            _ => None,
        }
    };
}

pub(crate) use with_field;

pub(crate) fn real<T: Field>(value: f64) -> T {
    value.into()
}

/// The order of the square matrices of `x`, if solving for `columns` is within the limit on steps.
fn order(x: &Tensor, columns: i64) -> Option<usize> {
    let &[rows, size] = x.shape().last_chunk()?;
    require(rows == size && x.len().checked_mul(size.max(columns) as usize)? <= 16 * MAX_STEPS)?;
    Some(size as usize)
}

/// `x` with its last two dimensions swapped.
pub fn transposed(x: &Tensor) -> Output {
    let mut order: Vec<_> = (0..x.rank()).collect();
    order.last_chunk_mut::<2>()?.reverse();
    x.transpose(&order)
}

/// Subtracts `factor` times row `from` from row `to`.
fn subtract_row<T: Field>(matrix: &mut [T], width: usize, to: usize, factor: T, from: usize) {
    if let Ok([to, from]) = matrix.get_disjoint_mut([to * width..(to + 1) * width, from * width..(from + 1) * width]) {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *to - factor * *from);
    }
}

/// The triangular factor of each positive definite matrix, read from that triangle. Any other matrix gives a triangle of
/// NaNs.
pub fn cholesky(x: &Tensor, lower: bool) -> Output {
    if lower { with_field!(x, lower_cholesky(x)) } else { transposed(&cholesky(&transposed(x)?, true)?) }
}

fn lower_cholesky<T: Field>(x: &Tensor) -> Output {
    let (size, values) = (order(x, 0)?, x.values::<T>()?);
    Tensor::build(x.shape(), x.element(), |out: &mut [T]| {
        for (factor, matrix) in out.chunks_exact_mut(size * size).zip(values.chunks_exact(size * size)) {
            let triangle = || (0..size).flat_map(|row| (0..=row).map(move |column| (row, column)));
            for (row, column) in triangle() {
                let known = factor[row * size..].iter().zip(&factor[column * size..][..column]);
                let rest = known.fold(matrix[row * size + column], |rest, (&a, &b)| rest - a * b.conj());
                if row == column && (rest.re() <= 0.0 || rest.is_nan()) {
                    triangle().for_each(|(row, column)| factor[row * size + column] = real(f64::NAN));
                    break;
                }
                factor[row * size + column] =
                    if row == column { real(rest.re().sqrt()) } else { rest / factor[column * size + column] };
            }
        }
    })
}

/// How [`triangular_solve`] reads its matrix `a`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangular {
    /// Solves `a x = b`, and otherwise `x a = b`.
    pub left_side: bool,
    /// Which triangle of `a` holds it, before any transposition.
    pub lower: bool,
    pub unit_diagonal: bool,
    pub transpose: bool,
    pub conjugate: bool,
}

/// Solves triangular systems. The dimensions before the matrices broadcast.
pub fn triangular_solve(a: &Tensor, b: &Tensor, how: Triangular) -> Output {
    if how.conjugate {
        return triangular_solve(&conjugate(a)?, b, Triangular { conjugate: false, ..how });
    }
    if !how.left_side {
        let mirrored = Triangular { left_side: true, transpose: !how.transpose, ..how };
        return transposed(&triangular_solve(a, &transposed(b)?, mirrored)?);
    }
    if how.transpose {
        return triangular_solve(&transposed(a)?, b, Triangular { lower: !how.lower, transpose: false, ..how });
    }
    with_field!(a, substitute_all(a, b, how))
}

fn substitute_all<T: Field>(a: &Tensor, b: &Tensor, how: Triangular) -> Output {
    for_each_system(a, b, |a: &mut [T], b, size| {
        substitute(a, b, size, how.lower, how.unit_diagonal);
        true
    })
}

fn substitute<T: Field>(a: &[T], b: &mut [T], size: usize, lower: bool, unit_diagonal: bool) {
    let width = b.len() / size;
    for step in 0..size {
        let (row, known) = if lower { (step, 0..step) } else { (size - 1 - step, size - step..size) };
        known.for_each(|other| subtract_row(b, width, row, a[row * size + other], other));
        if !unit_diagonal {
            b[row * width..][..width].iter_mut().for_each(|value| *value = *value / a[row * size + row]);
        }
    }
}

/// Calls `solve` with copies of each matrix and its right-hand sides, and the matrix's order. `None` if it fails.
fn for_each_system<T: Field>(a: &Tensor, b: &Tensor, solve: impl Fn(&mut [T], &mut [T], usize) -> bool) -> Output {
    let ((a_batch, square), (b_batch, &[rows, width])) =
        (a.shape().split_last_chunk::<2>()?, b.shape().split_last_chunk()?);
    let batch = shape::broadcast(a_batch, b_batch)?;
    let a = a.broadcast_to(&[&batch[..], square].concat())?;
    let (size, mut is_solved) = (order(&a, width)?, true);
    require(rows == size as i64 && a.element() == b.element())?;
    let mut matrices = a.values::<T>()?.into_owned();
    let result = b.broadcast_to(&[&batch[..], &[rows, width]].concat())?.update(|sides: &mut [T]| {
        let mut systems = matrices.chunks_exact_mut(size * size).zip(sides.chunks_exact_mut(size * width as usize));
        is_solved = systems.all(|(a, b)| solve(a, b, size));
    });
    result.filter(|_| is_solved)
}

/// Gaussian elimination with partial pivoting. Leaves `u` in the upper triangle of `a` and the multipliers below it, and
/// gives the row that was swapped with each.
fn factor<T: Field>(a: &mut [T], width: usize) -> Vec<usize> {
    let rows = a.len() / width;
    let step = |column: usize| {
        let magnitude = |row: &usize| a[row * width + column].abs();
        let best = (column..rows).rev().max_by(|x, y| magnitude(x).total_cmp(&magnitude(y))).unwrap_or(column);
        (0..width).for_each(|at| a.swap(best * width + at, column * width + at));
        let (above, below) = a.split_at_mut((column + 1) * width);
        let (&pivot, rest) = above[column * width + column..].split_first().expect("the column is in the matrix");
        for row in below.chunks_exact_mut(width).filter(|_| pivot != real(0.0)) {
            let multiplier = row[column] / pivot;
            row[column] = multiplier;
            row[column + 1..].iter_mut().zip(rest).for_each(|(to, &from)| *to = *to - multiplier * from);
        }
        best
    };
    (0..rows.min(width)).map(step).collect()
}

/// The factors `l` and `u` of each matrix in one, without the unit diagonal of `l`, and the row swapped at each step.
pub fn lu(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
    fn lu_as<T: Field>(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
        let (batch, &[rows, width]) = x.shape().split_last_chunk()?;
        require(x.len().checked_mul(rows.min(width) as usize)? <= 16 * MAX_STEPS)?;
        let mut values = x.values::<T>()?.into_owned();
        let matrices = values.chunks_exact_mut((rows * width).max(1) as usize);
        let swaps: Vec<_> = matrices.flat_map(|a| factor(a, width as usize)).map(|row| row as i64).collect();
        let swaps = Tensor::from_values(&[batch, &[rows.min(width)]].concat(), Element::I64, &swaps)?;
        Some([Tensor::from_values(x.shape(), x.element(), &values)?, swaps])
    }
    with_field!(x, lu_as(x))
}

/// Makes `a` upper triangular, does the same to the rows of `b`, and gives the determinant's sign, which is zero for a
/// singular matrix.
fn eliminate<T: Field>(a: &mut [T], b: &mut [T], size: usize) -> T {
    let (width, mut sign) = (b.len() / size, real::<T>(1.0));
    for (row, best) in factor(a, size).into_iter().enumerate() {
        (0..width).for_each(|at| b.swap(best * width + at, row * width + at));
        let pivot = a[row * size + row];
        if pivot == real(0.0) {
            return pivot;
        }
        sign = if best == row { sign } else { -sign } * pivot / real(pivot.abs());
    }
    substitute(a, b, size, true, true);
    sign
}

/// Solves `a x = b`. `None` if a matrix is singular.
pub fn solve(a: &Tensor, b: &Tensor) -> Output {
    fn solve_as<T: Field>(a: &Tensor, b: &Tensor) -> Output {
        for_each_system(a, b, |a: &mut [T], b, size| {
            let is_regular = eliminate(a, b, size) != real(0.0);
            substitute(a, b, size, false, false);
            is_regular
        })
    }
    with_field!(a, solve_as(a, b))
}

/// The sign of each matrix's determinant and the logarithm of its magnitude, as `f64` or its complex kind.
pub fn determinant(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
    fn determinant_as<T: Field>(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
        let (size, batch) = (order(x, 0)?, &x.shape()[..x.rank() - 2]);
        if size == 0 {
            return Some([Tensor::splat(batch, &T::ELEMENT.of_i64(1))?, Tensor::splat(batch, &T::ELEMENT.of_i64(0))?]);
        }
        let factor = |matrix: &mut [T]| {
            let sign = eliminate(matrix, &mut [], size);
            (sign, real::<T>(matrix.iter().step_by(size + 1).map(|pivot| pivot.abs().ln()).sum()))
        };
        let (signs, logarithms): (Vec<T>, Vec<T>) =
            x.values::<T>()?.to_mut().chunks_exact_mut(size * size).map(factor).unzip();
        Some([Tensor::from_values(batch, T::ELEMENT, &signs)?, Tensor::from_values(batch, T::ELEMENT, &logarithms)?])
    }
    with_field!(x, determinant_as(x))
}
