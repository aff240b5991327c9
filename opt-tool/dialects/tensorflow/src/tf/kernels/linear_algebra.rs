//! Matrix products, linear systems and Fourier transforms.

use relit_numerics::{Triangular, conjugate, matmul, transposed};

use super::*;

pub fn matrix_product(a: &Tensor, b: &Tensor, transposes: [bool; 2], element: Element) -> Output {
    require(a.rank() == 2 && b.rank() == 2)?;
    product_as(a, b, transposes, element)
}

fn product_as(a: &Tensor, b: &Tensor, transposes: [bool; 2], element: Element) -> Output {
    if a.element() == element && b.element() == element {
        return matmul(a, b, transposes);
    }
    matmul(&a.cast(element)?, &b.cast(element)?, transposes)
}

/// The adjoint of a complex matrix is also conjugated.
pub fn batch_product(a: &Tensor, b: &Tensor, adjoints: [bool; 2], element: Element) -> Output {
    if !element.is_complex() {
        return product_as(a, b, adjoints, element);
    }
    product_as(&adjoint_if(a, adjoints[0])?, &adjoint_if(b, adjoints[1])?, [false; 2], element)
}

fn adjoint_if(x: &Tensor, condition: bool) -> Output {
    if condition { conjugate(&transposed(x)?) } else { Some(x.borrowed().into_owned()) }
}

pub fn einsum(equation: &str, operands: Vec<Tensor>) -> Output {
    relit_numerics::einsum(equation, &operands)
}

pub fn sparse_dense_product(
    indices: &Tensor,
    values: &Tensor,
    sizes: Vec<i64>,
    b: &Tensor,
    adjoints: [bool; 2],
) -> Output {
    batch_product(&scatter_into_zeros(indices, values, sizes)?, b, adjoints, b.element())
}

pub fn cross(a: &Tensor, b: &Tensor) -> Output {
    let last = a.rank().checked_sub(1).filter(|&last| a.shape()[last] == 3 && a.shape() == b.shape())?;
    let term = |a, b| picked(a, &[1, 2, 0], last)?.binary(BinaryOp::Mul, &picked(b, &[2, 0, 1], last)?);
    term(a, b)?.binary(BinaryOp::Sub, &term(b, a)?)
}

pub fn solve(matrix: &Tensor, sides: &Tensor, adjoint: bool) -> Result<Tensor<'static>> {
    adjoint_if(matrix, adjoint).and_then(|it| relit_numerics::solve(&it, sides)).or_trap("its matrix has no inverse")
}

pub fn inverse(matrix: &Tensor, adjoint: bool) -> Result<Tensor<'static>> {
    let ones = matrix.shape().last().and_then(|&size| number(matrix, 1.0)?.broadcast_to(&[size]));
    solve(matrix, &ones.and_then(|ones| tensor_diagonal(&ones)).valid()?, adjoint)
}

pub fn triangular_solve(matrix: &Tensor, sides: &Tensor, lower: bool, adjoint: bool) -> Output {
    let how = Triangular { left_side: true, lower, unit_diagonal: false, transpose: adjoint, conjugate: adjoint };
    relit_numerics::triangular_solve(matrix, sides, how)
}

/// `diagonals` has those above, on and below the main one as its rows.
fn tridiagonal(diagonals: &Tensor) -> Output {
    Band::new(vec![-1, 1], crate::tf::DiagonalAlignment::LeftRight).ok()?.matrices(diagonals, [-1, -1], None)
}

pub fn tridiagonal_solve(diagonals: &Tensor, sides: &Tensor) -> Output {
    relit_numerics::solve(&tridiagonal(diagonals)?, sides)
}

pub fn tridiagonal_product(diagonals: [&Tensor; 3], rhs: &Tensor) -> Output {
    matmul(&tridiagonal(&concat(diagonals.map(Tensor::borrowed).into(), -2)?)?, rhs, [false; 2])
}

pub fn determinant(x: &Tensor) -> Output {
    let [sign, logarithm] = relit_numerics::determinant(x)?;
    sign.binary(BinaryOp::Mul, &Function::Exp.apply(&logarithm)?)?.cast(x.element())
}

/// A result that the op was asked not to compute.
fn nothing(like: &Tensor) -> Output {
    zeros(vec![0], like.element())
}

pub fn singular_values(x: &Tensor, with_vectors: bool, full: bool) -> Outputs<3> {
    let [values, u, v] = relit_numerics::svd(x, full)?;
    Some(if with_vectors { [values, u, v] } else { [values, nothing(x)?, nothing(x)?] })
}

pub fn eigenvalues(x: &Tensor, with_vectors: bool) -> Outputs<2> {
    let [values, vectors] = relit_numerics::hermitian_eigen(x)?;
    Some([values, if with_vectors { vectors } else { nothing(x)? }])
}

/// Transforms all of the last `rank` dimensions.
pub fn complex_fft(x: &Tensor, kind: Fft, rank: usize) -> Output {
    relit_numerics::fft(x, kind, &x.shape()[x.rank().checked_sub(rank)?..])
}

pub fn real_fft(x: &Tensor, kind: Fft, lengths: Vec<i64>, element: Element) -> Output {
    relit_numerics::fft(x, kind, &lengths)?.into_element(element)
}
