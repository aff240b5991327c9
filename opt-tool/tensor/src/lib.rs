//! Dense tensors and their arithmetic: what the constant folders of every tensor dialect stand on.
//!
//! ```
//! use relit_tensor::{BinaryOp, Element, Tensor};
//!
//! let matrix = Tensor::from_i64s(&[2, 2], Element::I32, [1, 2, 3, 4]).unwrap();
//! let row = Tensor::from_i64s(&[2], Element::I32, [10, 20]).unwrap();
//! let sum = matrix.binary(BinaryOp::Add, &row).unwrap().transpose(&[1, 0]).unwrap();
//! assert_eq!(sum.to_i64s().unwrap(), [11, 13, 22, 24]);
//! ```
//!
//! An operation returns `None`, which to a folder means "leave the op alone", if its arguments are invalid, if an
//! element has no result (an integer divided by zero), or if it would pass [`MAX_ELEMENTS`] or [`MAX_BYTES`].
//! It never panics. A splat of any size stays one element wherever the result is a splat too.
//!
//! Each operation is defined on [`Scalar`]s of any kind. Common kinds take typed loops over [`Lane`]s, which give the
//! same results.
//!
//! Of relit, this crate depends only on `relit-number`.

mod assemble;
mod elementwise;
mod gather;
mod lane;
mod operators;
pub mod parallel;
pub mod permutation;
mod rearrange;
mod reduce;
mod scalar;
pub mod shape;
mod tensor;
mod walk;

pub use assemble::Padding;
pub use lane::{Lane, Real};
pub use num_complex::Complex64;
pub use operators::{BinaryOp, Predicate, UnaryOp};
pub use rearrange::SliceRange;
pub use scalar::{Element, Scalar};
pub use tensor::Tensor;

/// The most elements that an operation stores or visits one by one.
pub const MAX_ELEMENTS: usize = 1 << 26;
/// The most bytes that an operation allocates for a tensor.
pub const MAX_BYTES: usize = 1 << 30;
/// The most multiplications in a loop that is not vectorized.
pub const MAX_STEPS: usize = 1 << 28;
