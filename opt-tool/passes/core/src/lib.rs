//! The passes that work on any dialect, and those on MLIR's own. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite` and the core dialects.

pub mod canonicalize;
pub mod cse;
pub mod symbol_dce;

use relit_rewrite::pass::Pass;

pub static PASSES: &[&Pass] = &[&canonicalize::PASS, &cse::PASS, &symbol_dce::PASS];
