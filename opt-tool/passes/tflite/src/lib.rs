//! The passes over TensorFlow Lite's dialects. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite`, `quantization`, `analysis`, and the core, HLO, TensorFlow and
//! TFLite dialects.

pub mod arithmetic_count;
pub mod insert_call_once;
mod operands;
pub mod optimize;
pub mod optimize_op_order;
pub mod quantize;
pub mod runtime_verify;
pub mod tac;

use operands::{is_stored, swaps_last_two};
use relit_rewrite::pass::AnyPass;

#[rustfmt::skip]
pub static PASSES: &[&AnyPass] = &[
    &arithmetic_count::PASS,
    &insert_call_once::PASS,
    &optimize::PASS,
    &optimize_op_order::PASS,
    &runtime_verify::PASS,
    &tac::alternatives::PASS,
    &tac::annotate::PASS,
    &tac::compute_cost::PASS,
    &tac::device_transform::GPU_PASS,
    &tac::device_transform::NNAPI_PASS,
    &tac::filter::PASS,
    &tac::fold_constants::PASS,
    &tac::op_cost::PASS,
    &tac::pick_subgraphs::PASS,
    &tac::raise_subgraphs::PASS,
];
