//! The passes that take a TensorFlow graph to TensorFlow Lite's ops. One file or folder a pass.
//!
//! This crate may depend on `ir`, `rewrite`, `analysis`, `quantization`, `tf-lowering`, the formats, and the core, TensorFlow and
//! TFLite dialects.

pub mod composites;
mod custom;
pub mod dilated_convolution;
pub mod flex;
pub mod functions;
pub mod legalize;
pub mod prepare;
pub mod raise_custom_ops;
pub mod tensor_lists;
pub mod variables;
mod window;

use relit_core_dialects::arith;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &composites::PASS,
    &dilated_convolution::PASS,
    &flex::fall_back::PASS,
    &flex::lift::PASS,
    &functions::legalize_while::PASS,
    &functions::optimize_branches::PASS,
    &functions::prepare_export::PASS,
    &functions::trim::PASS,
    &legalize::PASS,
    &prepare::PASS,
    &raise_custom_ops::PASS,
    &tensor_lists::as_custom::PASS,
    &tensor_lists::as_tensors::PASS,
    &variables::analyze::PASS,
    &variables::hash_tables::PASS,
    &variables::legalize::PASS,
    &variables::unfreeze::PASS,
];

/// Whether `arith.constant` can stand for a constant: it has its exact type, and is no serialized tensor.
fn is_standard(op: tf::Const, ir: &Ir) -> bool {
    arith::Constant::can_hold(op.value(ir), op.result_type(ir)) && tf_type::tensor_proto_bytes(op.value(ir)).is_none()
}
