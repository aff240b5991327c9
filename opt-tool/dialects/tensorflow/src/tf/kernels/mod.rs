//! What TensorFlow's ops compute. The `.ops` files here bind each op to a function on tensors.
//!
//! The functions know no op, so `tfl` binds its ops to the same ones. They return `None` where TensorFlow would fail.

mod arrays;
mod blocks;
pub(super) mod containers;
pub(crate) mod control;
mod convolutions;
mod diagonals;
mod elementwise;
mod images;
mod linear_algebra;
pub(crate) mod lists;
mod normalization;
pub(super) mod optimizers;
mod ordering;
mod pools;
mod quantization;
pub mod random;
mod reductions;
mod scatters;
mod slices;
pub mod tables;
pub(crate) mod tpu;
pub(super) mod undefined;
pub mod variables;
pub(super) mod xla;

pub use arrays::*;
pub use blocks::*;
pub use convolutions::*;
pub use diagonals::*;
pub use elementwise::*;
pub use images::*;
pub use linear_algebra::*;
pub use normalization::*;
pub use ordering::*;
pub use quantization::*;
pub use reductions::*;
pub use relit_eval::Variable;
use relit_eval::{Datum, OrFault, Result, UnspecifiedIf};
use relit_ir::require;
pub use relit_ir::tensor::{BinaryOp, Element, Predicate, Scalar, Tensor, UnaryOp};
use relit_ir::tensor::{SliceRange, shape};
pub use relit_numerics::{BinaryFunction, Fft, Function, Output, Scan, formula};
pub use scatters::*;
pub use slices::*;
pub(super) use {containers::Handle, lists::List, random::Philox};

/// The results of an op that has several.
pub type Outputs<const N: usize> = Option<[Tensor<'static>; N]>;

/// Reads axes that count from the end if they are negative.
fn axes(axes: &[i64], rank: usize) -> Option<Vec<usize>> {
    axes.iter().map(|&axis| shape::axis(axis, rank)).collect()
}

fn reshaped(tensor: &Tensor, shape: &[i64]) -> Output {
    tensor.borrowed().reshape(shape).map(Tensor::into_owned)
}

/// A 1-D tensor of integers.
pub fn vector(values: &[i64], element: Element) -> Output {
    Tensor::from_values(&[values.len() as i64], element, values)
}

/// A scalar of the same kind as `like`.
pub fn number(like: &Tensor, value: f64) -> Output {
    Tensor::scalar(&like.element().of_f64(value))
}

/// The slices of `x` at these positions along `axis`.
fn picked(x: &Tensor, positions: &[i64], axis: usize) -> Output {
    x.gather(&vector(positions, Element::I64)?, axis, 0)
}

/// A tensor of `shape` in which each element is its own position in row-major order.
fn positions(shape: &[i64]) -> Output {
    Tensor::iota(&[shape::element_count(shape)? as i64], Element::I64, 0)?.reshape(shape)
}

/// The ranges that take all of a tensor of this shape.
fn whole(shape: &[i64]) -> Vec<SliceRange> {
    shape.iter().map(|&size| SliceRange::new(0, size)).collect()
}

/// Runs `kernel` on `f32` if `x` holds narrower floats, as TensorFlow does where errors would add up.
fn widened(x: &Tensor, kernel: impl FnOnce(&Tensor) -> Output) -> Output {
    match x.element() {
        Element::Float(format) if format.width() < 32 => kernel(&x.cast(Element::F32)?)?.cast(x.element()),
        _ => kernel(x),
    }
}
