//! The passes that work on any dialect, and those on MLIR's own. One file a pass.
//!
//! This crate may depend on `ir`, `rewrite` and the core dialects.

pub mod canonicalize;
pub mod control_flow_sink;
pub mod convert_scf_to_cf;
pub mod cse;
pub mod inline;
pub mod loop_invariant_code_motion;
pub mod print_op_stats;
pub mod reconcile_unrealized_casts;
pub mod sccp;
pub mod strip_debuginfo;
pub mod symbol_dce;
pub mod symbol_privatize;
pub mod topological_sort;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &canonicalize::PASS,
    &control_flow_sink::PASS,
    &convert_scf_to_cf::PASS,
    &cse::PASS,
    &inline::PASS,
    &loop_invariant_code_motion::PASS,
    &print_op_stats::PASS,
    &reconcile_unrealized_casts::PASS,
    &sccp::PASS,
    &strip_debuginfo::PASS,
    &symbol_dce::PASS,
    &symbol_privatize::PASS,
    &topological_sort::PASS,
];
