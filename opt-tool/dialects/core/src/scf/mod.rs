//! The `scf` dialect: conditionals and loops whose bodies are regions.

mod conditionals;
mod edges;
mod forall;
mod forall_patterns;
mod inline;
mod kernels;
mod loops;
mod nests;
mod parallel_patterns;
mod region_branch;
mod syntax;
mod verify;
mod whiles;

pub(crate) use forall_patterns::dim_of_forall;
pub(crate) use inline::replace_with_region;
pub use inline::{inline_reductions, splice_into_cfg};
pub use nests::build_nest;
use relit_rewrite::prelude::*;

relit_ir::include_ops!("scf");

/// The block of a region that the verifier has found to have exactly one.
pub fn block_of(region: Region, ir: &Ir) -> Block {
    region.entry(ir).expect("the region has a block")
}

/// The terminator of such a region.
pub fn end_of(region: Region, ir: &Ir) -> Op {
    region.terminator(ir).expect("the region has a terminator")
}

fn constant_int(value: Value, ir: &Ir) -> Option<i64> {
    value.constant(ir)?.as_int()?.checked_i64()
}
