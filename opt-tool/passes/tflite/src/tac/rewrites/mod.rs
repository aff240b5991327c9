//! The rewrites that fit a subgraph to a target, and the ops that several of them build.

pub mod floats;
pub mod gpu;
pub mod nnapi;

use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Const, Reshape};

/// A constant list of `i32`.
fn indices(ir: &mut Ir, values: &[i64]) -> Value {
    Const::of(Dense::int_vector(Type::i32(), values)).value(ir)
}

/// `shape` may have one dynamic dimension.
fn reshape(ir: &mut Ir, input: Value, shape: &[i64]) -> Value {
    let sizes: Vec<i64> = shape.iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect();
    let operands = [input, indices(ir, &sizes)];
    Reshape::build().operands(operands).result(input.ty(ir).with_shape(shape)).value(ir)
}

/// The shape of a value that can take any other: it is static, `i32` can count it, and no scale is tied to an axis.
fn plain_shape(value: Value, ir: &Ir) -> Option<&'static [i64]> {
    let ty = value.ty(ir);
    i32::try_from(ty.element_count()?).ok()?;
    ty.static_shape().filter(|_| Quantized::of(ty).is_none_or(Quantized::is_per_tensor))
}
