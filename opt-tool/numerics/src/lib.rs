//! The heavy arithmetic that the kernels of all dialects share: one matrix product, one convolution, one pool.
//!
//! ```
//! use relit_tensor::{Element, Tensor};
//!
//! let matrix = Tensor::from_i64s(&[2, 2], Element::I32, [1, 2, 3, 4]).unwrap();
//! let square = relit_numerics::matmul(&matrix, &matrix, [false, false]).unwrap();
//! assert_eq!(square.to_i64s().unwrap(), [7, 10, 15, 22]);
//! ```
//!
//! As in `relit-tensor`, a function gives `None` for invalid arguments or past a limit, and never panics. Operands are of
//! one kind. Floats narrower than `f32` accumulate in `f32`, and kinds wider than 64 bits have no result.
//!
//! This crate knows nothing of the IR, and `relit-ir` does not wait for it to build.

mod complex_functions;
mod convolution;
mod decompositions;
mod dot;
mod einsum;
mod fft;
mod formula;
mod functions;
mod gemm;
mod indexing;
pub mod lanczos;
mod linear_algebra;
mod lines;
mod simd;
mod sorting;
mod special;
mod taps;
mod thin;
mod window;

pub use convolution::{Convolution, Layout, convolve};
pub use decompositions::{hermitian_eigen, packed_qr, qr, svd, unpack_q};
pub use dot::{DotDimensions, dot_general, matmul};
pub use einsum::{EinsumLabel, einsum};
pub use fft::{Fft, fft};
pub use formula::{formula, formulas};
pub use functions::{BinaryFunction, Function, complex, conjugate};
pub use indexing::{Indexing, Round, put, rounds, take};
pub use linear_algebra::{Triangular, cholesky, determinant, lu, solve, transposed, triangular_solve};
pub use lines::{Scan, add_and_clamp, arg_best, scan, softmax};
pub use sorting::{sorted_positions, top_k, total_order};
pub use special::incomplete_beta;
pub use window::{Window, patches, pool};

/// The result of a function of this crate.
pub type Output = Option<relit_tensor::Tensor<'static>>;

/// The most multiplications of `f32`, or their like, in one product, convolution or pool.
pub const MAX_STEPS: usize = 1 << 38;

/// The product of `sizes`, if it is within [`MAX_STEPS`].
fn within_steps(sizes: &[usize]) -> Option<usize> {
    sizes.iter().try_fold(1usize, |steps, &size| steps.checked_mul(size)).filter(|&steps| steps <= MAX_STEPS)
}

/// `None` unless `condition` holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// `x` with its dimensions in this order. It is not copied if no element moves.
fn permuted<'a>(x: &'a relit_tensor::Tensor, order: &[usize]) -> Option<relit_tensor::Tensor<'a>> {
    require(order.len() == x.rank() && !relit_tensor::shape::axis_mask(order, x.rank())?.contains(&false))?;
    if order.iter().filter(|&&axis| x.shape()[axis] != 1).is_sorted() {
        return x.borrowed().reshape(&order.iter().map(|&axis| x.shape()[axis]).collect::<Vec<_>>());
    }
    x.transpose(order)
}

/// Evaluates `$body` with `$lane` as the type in which `$element` is added and multiplied, or else gives `None`.
macro_rules! with_number {
    ($element:expr, $lane:ident => $body:expr) => {
        match $element.part() {
            // Sums and products wrap, so their bits do not depend on the sign.
            relit_tensor::Element::Int { width: ..=64, .. } | relit_tensor::Element::Bool if !$element.is_complex() => {
                type $lane = i64;
                $body
            }
            _ => match $element.lane() {
                Some(relit_tensor::Element::F32) => {
                    type $lane = f32;
                    $body
                }
                Some(relit_tensor::Element::F64) => {
                    type $lane = f64;
                    $body
                }
                Some(_) => {
                    type $lane = relit_tensor::Complex64;
                    $body
                }
                None => None,
            },
        }
    };
}
use with_number;
