//! Passes on TensorFlow graphs, by theme and one file a pass, and the analyses that they share.
//!
//! This crate may depend on `ir`, `rewrite`, the core and TensorFlow dialects, and the core passes.

pub mod analysis;

use relit_rewrite::pass::Pass;

#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &analysis::show_aliases::PASS,
    &analysis::show_side_effects::PASS,
];
