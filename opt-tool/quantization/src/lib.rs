//! The one quantization library, on which the quantization passes of every dialect stand.
//!
//! - [`Scheme`] turns ranges of real numbers into scales and zero points, and [`bias_type`] derives those of a bias.
//! - [`weights`] measures constants and turns them into integers.
//! - [`Casts`] names a dialect's quantize and dequantize ops. A pair of them marks a float value with its parameters.
//! - [`statistics`] turns calibration results into parameters, and [`Propagation`] spreads parameters over a function.
//!
//! It names no op: definitions carry its [`interfaces`], and [`rules`] reads them. Of the dialects it needs only the
//! `quant` types.

mod casts;
pub mod interfaces;
mod propagation;
pub mod rules;
mod scales;
pub mod statistics;
pub mod weights;

pub use casts::{Casts, VOLATILE, retyped};
pub use propagation::Propagation;
pub use scales::{Range, Scheme, bias_type, loses_nothing, with_scales, with_signedness};
