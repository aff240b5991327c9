//! The passes that take a TensorFlow graph to TensorFlow Lite's ops. One file or folder a pass.
//!
//! This crate may depend on `ir`, `rewrite`, `analysis`, `quantization`, `tf-lowering`, and the core, TensorFlow and
//! TFLite dialects.

pub mod dilated_convolution;
mod fake_quant;
pub mod legalize;
pub mod prepare;
pub mod raise_custom_ops;
mod window;

use relit_core_dialects::arith;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &dilated_convolution::PASS,
    &legalize::PASS,
    &prepare::PASS,
    &raise_custom_ops::PASS,
];

/// Whether `arith.constant` can stand for a constant: it has its exact type, and is no serialized tensor.
fn is_standard(op: tf::Const, ir: &Ir) -> bool {
    arith::Constant::can_hold(op.value(ir), op.result_type(ir)) && tf_type::tensor_proto_bytes(op.value(ir)).is_none()
}
