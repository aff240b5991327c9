//! Tidying a region and all regions inside it: their control flow, their order and their repeated ops.

mod cse;
mod dead_code;
mod forwarding;
mod hoist;
mod merge;
mod order;

pub use cse::eliminate_common_subexpressions;
pub use dead_code::{erase_dead_code, erase_unreachable_blocks};
pub use hoist::hoist_invariants;
pub use order::sort_topologically;
use relit_ir::{Ir, Region};

use crate::Simplify;

/// Returns whether anything changed.
pub fn simplify(ir: &mut Ir, scope: Region, level: Simplify) -> bool {
    if level == Simplify::Disabled {
        return false;
    }
    let mut changed = erase_unreachable_blocks(ir, scope) | erase_dead_code(ir, scope);
    if level == Simplify::Aggressive {
        let mut branching = all_regions(ir, scope);
        branching.retain(|region| region.blocks(ir).nth(1).is_some());
        for region in branching {
            changed |= merge::merge_identical_blocks(ir, region) | merge::drop_redundant_args(ir, region);
        }
    }
    changed
}

/// `scope` and every region inside it, outer ones first.
fn all_regions(ir: &Ir, scope: Region) -> Vec<Region> {
    let (mut regions, mut next) = (vec![scope], 0);
    while let Some(&region) = regions.get(next) {
        regions.extend(region.ops(ir).flat_map(|op| op.regions(ir)));
        next += 1;
    }
    regions
}
