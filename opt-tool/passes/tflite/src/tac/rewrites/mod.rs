//! The rewrites that fit a subgraph to a target.

pub mod floats;
pub mod gpu;
pub mod nnapi;

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Const, KitWith};

/// A subgraph is ready to be written, so its constants are TFLite's own.
type Kit = KitWith<Const>;

/// The shape of a value that can take any other: it is static, `i32` can count it, and no scale is tied to an axis.
fn plain_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    let ty = value.ty(ir);
    i32::try_from(ty.element_count()?).ok()?;
    ty.static_shape().filter(|_| Quantized::of(ty).is_none_or(Quantized::is_per_tensor))
}
