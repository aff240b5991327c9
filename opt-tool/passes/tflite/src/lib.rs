//! The passes over TensorFlow Lite's dialects. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite`, `quantization`, `analysis`, and the core, HLO, TensorFlow and
//! TFLite dialects.

pub mod arithmetic_count;
pub mod constants;
pub mod control_flow;
pub mod drop_barriers;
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
    &constants::clamp_infinities::PASS,
    &constants::narrow_weights::PASS,
    &constants::split_states::PASS,
    &constants::unfold_splats::PASS,
    &control_flow::merge_counters::PASS,
    &control_flow::outline::IF_PASS,
    &control_flow::outline::WHILE_PASS,
    &control_flow::partitioned_sort::PASS,
    &control_flow::pin_effects::PASS,
    &control_flow::reduce_while::PASS,
    &drop_barriers::PASS,
    &insert_call_once::PASS,
    &optimize::batch_matmul::PASS,
    &optimize::broadcasts::PASS,
    &optimize::last::PASS,
    &optimize::push_transposes::PASS,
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
