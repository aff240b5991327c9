//! What TensorFlow's and StableHLO's quantizers share. Both work on *layers*: a product with its bias and activation
//! function, moved into a function of its own.
//!
//! - [`lifting`] makes those functions, and [`Layer`] reads their calls.
//! - [`marks`] gives values their parameters, by the rules of [`relit_quantization`].
//! - [`Forms`] finds the quantized side of the marks around an op.
//!
//! It has no pass. A dialect adds which ops make a layer, which ops keep scales, and what a quantized layer becomes.

mod forms;
mod layer;
pub mod lifting;
pub mod marks;

pub use forms::{Forms, movers_beside};
pub use layer::{BIAS, Layer, METHOD, Method, TRAIT, WEIGHTS, callee_name, weights_axis};
pub use relit_tflite_dialects::quantization::{CASTS, DequantizeCast, QuantizeCast, Stats, StorageCast};
