//! The QR, singular value and eigenvalue decompositions of the matrices in the last two dimensions.

use crate::linear_algebra::{Field, real, with_field};
use crate::{Output, require};
use relit_tensor::shape::element_count;
use relit_tensor::{Complex64, Element, MAX_ELEMENTS, MAX_STEPS, Tensor};

/// Jacobi's method converges in about ten sweeps.
const MAX_SWEEPS: usize = 60;

/// A matrix, as its columns.
type Columns<T> = Vec<Vec<T>>;

/// `x = q r`, with `q` square if `full`.
pub fn qr(x: &Tensor, full: bool) -> Option<[Tensor<'static>; 2]> {
    fn qr_as<T: Field>(x: &Tensor, full: bool) -> Option<[Tensor<'static>; 2]> {
        let &[rows, columns] = x.shape().last_chunk()?;
        let inner = if full { rows } else { rows.min(columns) };
        for_each_matrix(x, [&[rows, inner], &[inner, columns]], |mut r: Columns<T>| {
            [householder(&mut r, inner as usize), r]
        })
    }
    with_field!(x, qr_as(x, full))
}

/// `[s, u, v]` with `x = u diag(s) v*`, and `s` descending. The signs of the vectors are a choice.
pub fn svd(x: &Tensor, full: bool) -> Option<[Tensor<'static>; 3]> {
    fn svd_as<T: Field>(x: &Tensor, full: bool) -> Option<[Tensor<'static>; 3]> {
        let &[rows, columns] = x.shape().last_chunk()?;
        let least = rows.min(columns);
        let [left, right] = [rows, columns].map(|size| [size, if full { size } else { least }]);
        for_each_matrix(x, [&[least], &left, &right], |matrix: Columns<T>| {
            let (mut scaled, v) = orthogonalize(matrix);
            let values = scaled.iter().map(|column| real(norm(column))).collect();
            // Reflections also find vectors for the values that are zero.
            let mut u = householder(&mut scaled, left[1] as usize);
            for at in (0..least as usize).filter(|&at| scaled[at][at].re() < 0.0) {
                u[at].iter_mut().for_each(|value| *value = -*value);
            }
            [vec![values], u, v]
        })
    }
    with_field!(x, svd_as(x, full))
}

/// The ascending eigenvalues of the Hermitian matrices whose lower triangles `x` holds, and their vectors as columns.
pub fn hermitian_eigen(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
    fn eigen_as<T: Field>(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
        let &[size, _] = x.shape().last_chunk().filter(|[rows, columns]| rows == columns)?;
        for_each_matrix(x, [&[size], &[size, size]], |lower: Columns<T>| {
            // Shifted to be positive definite, the matrix has its eigenvalues as its singular values.
            let shift = 2.0 * lower.iter().enumerate().map(|(at, column)| norm(&column[at..])).fold(0.0, f64::hypot);
            let entry = |row: usize, column: usize| match row.cmp(&column) {
                std::cmp::Ordering::Less => lower[row][column].conj(),
                std::cmp::Ordering::Equal => real(lower[row][row].re() + shift),
                std::cmp::Ordering::Greater => lower[column][row],
            };
            let (scaled, mut vectors) = orthogonalize(matrix_of(lower.len(), lower.len(), entry));
            vectors.reverse();
            [vec![scaled.iter().rev().map(|column| real(norm(column) - shift)).collect()], vectors]
        })
    }
    with_field!(x, eigen_as(x))
}

fn matrix_of<T>(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> T) -> Columns<T> {
    (0..columns).map(|column| (0..rows).map(|row| entry(row, column)).collect()).collect()
}

fn identity<T: Field>(rows: usize, columns: usize) -> Columns<T> {
    matrix_of(rows, columns, |row, column| real(f64::from(row == column)))
}

/// Decomposes each matrix, and keeps of each part the corner that has the shape asked for.
fn for_each_matrix<T: Field, const N: usize>(
    x: &Tensor,
    shapes: [&[i64]; N],
    mut decompose: impl FnMut(Columns<T>) -> [Columns<T>; N],
) -> Option<[Tensor<'static>; N]> {
    let (batch, &[rows, columns]) = x.shape().split_last_chunk()?;
    let (rows, columns, values) = (rows as usize, columns as usize, x.values::<T>()?);
    require(x.len().checked_mul(rows.max(columns))? <= MAX_STEPS && rows.max(columns).pow(2) <= MAX_ELEMENTS)?;
    require(!x.is_empty() || element_count(batch)? == 0)?;
    let mut outputs = [const { Vec::new() }; N];
    for matrix in values.chunks((rows * columns).max(1)) {
        let parts = decompose(matrix_of(rows, columns, |row, column| matrix[row * columns + column]));
        for ((output, part), shape) in outputs.iter_mut().zip(parts).zip(shapes) {
            let kept = &part[..shape.get(1).map_or(1, |&columns| columns as usize)];
            output.extend((0..shape[0] as usize).flat_map(|row| kept.iter().map(move |column| column[row])));
        }
    }
    let tensor =
        |(values, shape): (&Vec<T>, &[i64])| Tensor::from_values(&[batch, shape].concat(), x.element(), values);
    outputs.iter().zip(shapes).map(tensor).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn inner_product<T: Field>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).fold(real(0.0), |sum, (&a, &b)| sum + a.conj() * b)
}

fn norm<T: Field>(vector: &[T]) -> f64 {
    inner_product(vector, vector).re().sqrt()
}

/// `1 - factor v v*` on the rows from `at` on, where `v` is `vector`.
struct Reflection<T> {
    at: usize,
    vector: Vec<T>,
    factor: T,
}

fn reflect<T: Field>(columns: &mut [Vec<T>], at: usize, vector: &[T], factor: T) {
    for column in columns {
        let weight = factor * inner_product(vector, &column[at..]);
        column[at..].iter_mut().zip(vector).for_each(|(value, &part)| *value = *value - weight * part);
    }
}

/// Makes `r` upper triangular with a real diagonal. The signs are those of LAPACK.
fn triangularize<T: Field>(r: &mut Columns<T>) -> Vec<Reflection<T>> {
    let (rows, mut reflections) = (r[0].len(), Vec::new());
    for at in 0..rows.min(r.len()) {
        let (head, tail) = (r[at][at], &r[at][at + 1..]);
        if norm(tail) == 0.0 && head.im() == 0.0 {
            continue;
        }
        let diagonal: T = real(norm(&r[at][at..]) * if head.re() >= 0.0 { -1.0 } else { 1.0 });
        let vector: Vec<T> = std::iter::once(real(1.0)).chain(tail.iter().map(|&it| it / (head - diagonal))).collect();
        let factor = (diagonal - head) / diagonal;
        reflect(&mut r[at + 1..], at, &vector, factor.conj());
        r[at][at..].fill(real(0.0));
        r[at][at] = diagonal;
        reflections.push(Reflection { at, vector, factor });
    }
    reflections
}

/// The first `count` columns of the product of reflections.
fn unitary<T: Field>(reflections: &[Reflection<T>], rows: usize, count: usize) -> Columns<T> {
    let mut q = identity(rows, count);
    reflections.iter().rev().for_each(|it| reflect(&mut q, it.at, &it.vector, it.factor));
    q
}

/// Makes `r` upper triangular, and gives the first `count` columns of the unitary factor.
fn householder<T: Field>(r: &mut Columns<T>, count: usize) -> Columns<T> {
    unitary(&triangularize(r), r[0].len(), count)
}

/// `r` with the vectors of the reflections below its diagonal, and their factors, as LAPACK's `geqrf` gives them.
pub fn packed_qr(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
    fn packed_as<T: Field>(x: &Tensor) -> Option<[Tensor<'static>; 2]> {
        let &[rows, columns] = x.shape().last_chunk()?;
        for_each_matrix(x, [&[rows, columns], &[rows.min(columns)]], |mut r: Columns<T>| {
            let mut factors = vec![real(0.0); rows.min(columns) as usize];
            for Reflection { at, vector, factor } in triangularize(&mut r) {
                r[at][at + 1..].copy_from_slice(&vector[1..]);
                factors[at] = factor;
            }
            [r, vec![factors]]
        })
    }
    with_field!(x, packed_as(x))
}

/// The unitary factor for what [`packed_qr`] gives, with as many columns as `packed` has.
pub fn unpack_q(packed: &Tensor, factors: &Tensor) -> Output {
    fn unpack_as<T: Field>(packed: &Tensor, factors: &Tensor) -> Output {
        let (&[rows, columns], &count) = (packed.shape().last_chunk()?, factors.shape().last()?);
        require(count <= columns && columns <= rows && factors.element() == packed.element())?;
        let factors = factors.values::<T>()?;
        let mut factors = factors.chunks(count.max(1) as usize);
        let [q] = for_each_matrix(packed, [&[rows, columns]], |packed: Columns<T>| {
            let vector = |at: usize| std::iter::once(real(1.0)).chain(packed[at][at + 1..].iter().copied()).collect();
            let own = factors.next().unwrap_or_default().iter().enumerate();
            let reflections: Vec<_> = own.map(|(at, &factor)| Reflection { at, vector: vector(at), factor }).collect();
            [unitary(&reflections, rows as usize, columns as usize)]
        })?;
        Some(q)
    }
    with_field!(packed, unpack_as(packed, factors))
}

/// One-sided Jacobi: rotates pairs of columns until all are orthogonal. Gives them, longest first, and the rotation.
fn orthogonalize<T: Field>(mut columns: Columns<T>) -> (Columns<T>, Columns<T>) {
    let count = columns.len();
    let mut rotation = identity::<T>(count, count);
    let negligible = (f64::EPSILON * columns.iter().map(|column| norm(column)).fold(0.0, f64::hypot)).powi(2);
    for _ in 0..MAX_SWEEPS {
        let mut is_settled = true;
        for (p, q) in (0..count).flat_map(|q| (0..q).map(move |p| (p, q))) {
            let (a, b, overlap) = (norm(&columns[p]), norm(&columns[q]), inner_product(&columns[p], &columns[q]));
            if overlap.abs() > negligible.max(4.0 * f64::EPSILON * a * b) {
                is_settled = false;
                let ratio = (b * b - a * a) / (2.0 * overlap.abs());
                let (sine, cosine) = (ratio.signum() / (ratio.abs() + ratio.hypot(1.0))).atan().sin_cos();
                let (cosine, sine) = (real::<T>(cosine), overlap * real(sine / overlap.abs()));
                for matrix in [&mut columns, &mut rotation] {
                    let (before, after) = matrix.split_at_mut(q);
                    for (x, y) in before[p].iter_mut().zip(&mut after[0]) {
                        (*x, *y) = (cosine * *x - sine.conj() * *y, sine * *x + cosine * *y);
                    }
                }
            }
        }
        if is_settled {
            break;
        }
    }
    let mut pairs: Vec<_> = columns.into_iter().zip(rotation).collect();
    pairs.sort_by(|a, b| norm(&b.0).total_cmp(&norm(&a.0)));
    pairs.into_iter().unzip()
}
