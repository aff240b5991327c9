//! How control and values move through the region-based branches and loops.

use relit_ir::control_flow::{Edge, Edges, LoopLike, RegionBranch};
use relit_rewrite::prelude::*;

use super::WhileRegion;

// The ops' own verifiers compare the types, with better words.
pub const IF: RegionBranch = RegionBranch::new(if_edges).once().with_compatible(|_, _| true);
pub const WHILE: RegionBranch = RegionBranch::new(while_edges).with_compatible(|_, _| true);

/// Code is hoisted from the body only.
pub const LOOP: LoopLike = LoopLike::over(&[1]);

fn if_edges(op: Op, ir: &Ir, from: Op, constants: &[Option<Attr>]) -> Edges {
    if from != op {
        return Edges::from_iter([Edge::leave(ir, from, op)]);
    }
    let known = constants.first().and_then(|&condition| condition?.splat_or_scalar()?.as_bool());
    let branches = op.regions(ir).iter().zip([true, false]).filter(|&(_, taken_if)| known != Some(!taken_if));
    branches.map(|(&branch, _)| Edge::enter(ir, op, branch).without_values()).collect()
}

/// Where the condition yields only a flag, its arguments go on unseen, so that the edges from it have no values.
fn while_edges(op: Op, ir: &Ir, from: Op, _: &[Option<Attr>]) -> Edges {
    let op = WhileRegion::wrap(op);
    if from.parent_region(ir) != Some(op.cond(ir)) {
        return Edges::from_iter([Edge::enter(ir, from, op.cond(ir))]);
    }
    let edges = [Edge::enter(ir, from, op.body(ir)), Edge::leave(ir, from, *op)];
    edges
        .into_iter()
        .map(|edge| if from.operands(ir).len() == 1 { edge.without_values() } else { edge.skip_operands(1) })
        .collect()
}
