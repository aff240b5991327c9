//! The passes that work on any dialect, and those on MLIR's own. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite` and the core dialects.

pub mod canonicalize;
pub mod cse;
pub mod inline;
pub mod reconcile_unrealized_casts;
pub mod strip_debuginfo;
pub mod symbol_dce;
pub mod symbol_privatize;
pub mod topological_sort;

use relit_rewrite::pass::Pass;

pub static PASSES: &[&Pass] = &[
    &canonicalize::PASS,
    &cse::PASS,
    &inline::PASS,
    &reconcile_unrealized_casts::PASS,
    &strip_debuginfo::PASS,
    &symbol_dce::PASS,
    &symbol_privatize::PASS,
    &topological_sort::PASS,
];
