//! Batched matrix products.

use crate::gemm::{self, Matrix, Number};
use crate::{Output, permuted, require, with_number, within_steps};
use num_complex::Complex32;
use relit_tensor::shape::{self, element_count};
use relit_tensor::{Complex64, Element, Tensor, parallel};

/// Multiplies the matrices in the last two dimensions, each transposed if its flag says so. The dimensions before them
/// broadcast.
pub fn matmul(lhs: &Tensor, rhs: &Tensor, transposed: [bool; 2]) -> Output {
    let (left, right) = (Matrices::of(lhs, transposed[0])?, Matrices::of(rhs, transposed[1])?);
    require(lhs.element() == rhs.element() && left.columns == right.rows)?;
    let batch = shape::broadcast(left.batch, right.batch)?;
    let shape = [&batch[..], &[left.rows as i64, right.columns as i64]].concat();
    if lhs.is_empty() || rhs.is_empty() {
        return Tensor::splat(&shape, &lhs.element().of_i64(0));
    }
    if lhs.is_splat() && rhs.is_splat() && element_count(&shape)? > 1 {
        let line = |x: &Tensor, shape: [i64; 2]| Tensor::splat(&shape, &x.get_linear(0)?);
        let depth = left.columns as i64;
        return matmul(&line(lhs, [1, depth])?, &line(rhs, [depth, 1])?, [false; 2])?
            .reshape(&[])?
            .broadcast_to(&shape);
    }
    if lhs.element().is_complex() && lhs.element().part() == Element::F32 {
        return multiply_single_complex(&left, &right, &shape);
    }
    with_number!(lhs.element(), T => multiply_all::<T>(&left, &right, &shape))
}

/// One operand of [`matmul`].
struct Matrices<'a> {
    tensor: &'a Tensor<'a>,
    batch: &'a [i64],
    rows: usize,
    columns: usize,
    is_transposed: bool,
}

impl<'a> Matrices<'a> {
    fn of(tensor: &'a Tensor<'a>, is_transposed: bool) -> Option<Self> {
        let (batch, &[rows, columns]) = tensor.shape().split_last_chunk()?;
        let (rows, columns) = if is_transposed { (columns, rows) } else { (rows, columns) };
        Some(Matrices { tensor, batch, rows: rows as usize, columns: columns as usize, is_transposed })
    }

    /// The matrix that number `index` of the broadcast `batch` reads.
    fn pick<'v, T: Copy>(&self, values: &'v [T], batch: &[i64], mut index: usize) -> Matrix<'v, T> {
        let (mut start, mut stride) = (0, self.rows * self.columns);
        for (&own, &size) in self.batch.iter().rev().zip(batch.iter().rev()) {
            start += index % own as usize * stride;
            (index, stride) = (index / size as usize, stride * own as usize);
        }
        match self.is_transposed {
            true => Matrix::new(&values[start..], self.columns, self.rows).transposed(),
            false => Matrix::new(&values[start..], self.rows, self.columns),
        }
    }
}

fn multiply_all<T: Number>(left: &Matrices, right: &Matrices, shape: &[i64]) -> Output {
    within_steps(&[element_count(shape)?, left.columns, T::COST])?;
    let (a, b) = (left.tensor.values::<T>()?, right.tensor.values::<T>()?);
    let (batch, size) = (&shape[..shape.len() - 2], left.rows * right.columns);
    Tensor::build(shape, left.tensor.element(), |out| {
        if b.len() == right.rows * right.columns && !left.is_transposed {
            // All batches share the right matrix, so they are one tall product.
            return gemm::multiply(
                Matrix::new(&a, a.len() / left.columns, left.columns),
                right.pick(&b, batch, 0),
                out,
            );
        }
        parallel::fill(out, size, left.columns, &|first, out| {
            for (index, out) in (first / size..).zip(out.chunks_exact_mut(size)) {
                gemm::multiply(left.pick(&a, batch, index), right.pick(&b, batch, index), out);
            }
        });
    })
}

/// Such numbers are held as `Complex64`. Each step is rounded as it would be in `f32`, as real products are.
fn multiply_single_complex(left: &Matrices, right: &Matrices, shape: &[i64]) -> Output {
    within_steps(&[element_count(shape)?, left.columns, Complex64::COST])?;
    let (a, b) = (left.tensor.values::<Complex64>()?, right.tensor.values::<Complex64>()?);
    let (batch, single) = (&shape[..shape.len() - 2], |z: Complex64| Complex32::new(z.re as f32, z.im as f32));
    Tensor::build(shape, left.tensor.element(), |out: &mut [Complex64]| {
        for (index, out) in out.chunks_exact_mut(left.rows * right.columns).enumerate() {
            let (a, b) = (left.pick(&a, batch, index), right.pick(&b, batch, index));
            for (at, out) in out.iter_mut().enumerate() {
                let term = |depth| single(a.at(at / right.columns, depth)) * single(b.at(depth, at % right.columns));
                let sum: Complex32 = (0..left.columns).map(term).sum();
                *out = Complex64::new(sum.re.into(), sum.im.into());
            }
        }
    })
}

/// The dimensions that [`dot_general`] pairs up, of the left and of the right operand.
#[derive(Clone, Debug, Default)]
pub struct DotDimensions {
    pub batch: [Vec<usize>; 2],
    pub contracting: [Vec<usize>; 2],
}

/// Sums products over the contracting dimensions. The result has the batch dimensions, then the other ones of `lhs`, then
/// those of `rhs`.
pub fn dot_general(lhs: &Tensor, rhs: &Tensor, dimensions: &DotDimensions) -> Output {
    let left = Grouped::of(lhs, &dimensions.batch[0], &dimensions.contracting[0])?;
    let right = Grouped::of(rhs, &dimensions.batch[1], &dimensions.contracting[1])?;
    require(left.batch == right.batch && left.contracting == right.contracting)?;
    let product = matmul(&left.matrices, &right.matrices, [left.contracts_rows, !right.contracts_rows])?;
    product.reshape(&[left.batch, left.free, right.free].concat())
}

/// An operand of [`dot_general`] as a batch of matrices, and the sizes of its three groups of dimensions.
struct Grouped<'a> {
    matrices: Tensor<'a>,
    contracts_rows: bool,
    batch: Vec<i64>,
    contracting: Vec<i64>,
    free: Vec<i64>,
}

impl<'a> Grouped<'a> {
    fn of(x: &'a Tensor, batch: &[usize], contracting: &[usize]) -> Option<Self> {
        let free: Vec<_> = (0..x.rank()).filter(|axis| !batch.contains(axis) && !contracting.contains(axis)).collect();
        let contracts_rows = contracting.first() < free.first();
        let groups = if contracts_rows { [batch, contracting, &free] } else { [batch, &free, contracting] };
        let matrices = permuted(x, &groups.concat())?;
        let sizes = |axes: &[usize]| axes.iter().map(|&axis| x.shape()[axis]).collect::<Vec<_>>();
        let counts = groups.iter().map(|axes| Some(element_count(&sizes(axes))? as i64));
        let matrices = matrices.reshape(&counts.collect::<Option<Vec<_>>>()?)?;
        Some(Grouped {
            matrices,
            contracts_rows,
            batch: sizes(batch),
            contracting: sizes(contracting),
            free: sizes(&free),
        })
    }
}
