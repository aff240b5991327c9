//! Conversions from TensorFlow and TensorFlow Lite to TOSA.
//!
//! | Module | Holds |
//! |---|---|
//! | `build` | Makes single TOSA ops and constants |
//! | `lower` | One lowering for each kind of op. It names no source dialect's op |
//! | `integer` | The same for quantized numbers |
//! | `sources` | A table for each source dialect, from its ops to those lowerings |
//! | `driver` | Walks a function, tries the tables, and takes back what does not work out |
//! | `passes` | The passes |

mod build;
mod driver;
mod integer;
mod lower;
pub mod passes;
mod sources;

pub use integer::Kernels;
use passes::*;
use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &complex::PASS,
    &isolate::PASS,
    &legalize::FROM_BOTH,
    &legalize::FROM_TF,
    &legalize::FROM_TFL,
    &legalize::FUSE_BIAS,
    &leftovers::PASS,
    &metadata::CONVERT,
    &metadata::STRIP_FUNCTION,
    &metadata::STRIP_MODULE,
    &shapes::INFER,
    &shapes::REFINE_SIGNATURES,
    &softmax::PASS,
    &strip_quantized::PASS,
    &unsigned::PASS,
    &variables::PASS,
    &variables::RETAIN,
];
