//! Passes on TensorFlow graphs, by theme and one file a pass, and the analyses that they share.
//!
//! This crate may depend on `ir`, `rewrite`, the core and TensorFlow dialects, and the core passes.

pub mod analysis;
pub mod device_name;
pub mod executor;

use relit_rewrite::pass::Pass;

#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &analysis::show_aliases::PASS,
    &analysis::show_side_effects::PASS,
    &executor::break_up_islands::PASS,
    &executor::check_control_dependencies::PASS,
    &executor::coarsen_islands::PASS,
    &executor::from_functional::PASS,
    &executor::inline_tpu_islands::PASS,
    &executor::legalize_tfg::PASS,
    &executor::outline_tpu_islands::PASS,
    &executor::prune_graph::PASS,
    &executor::split_into_island_per_op::PASS,
    &executor::to_functional::PASS,
    &executor::update_control_dependencies::PASS,
    &executor::verify_for_export::PASS,
];
