//! How control and values move through each op.

use relit_ir::control_flow::{Edge, Edges, RegionBranch};
use relit_rewrite::prelude::*;

use super::{For, IndexSwitch};

pub(super) const EXECUTE_REGION: RegionBranch = RegionBranch::new(|op, ir, from, _| choice(op, ir, from, Some(0)));

pub(super) const IF: RegionBranch = RegionBranch::new(|op, ir, from, constants| {
    choice(op, ir, from, condition(constants).map(|holds| usize::from(!holds)))
})
.once();

pub(super) const INDEX_SWITCH: RegionBranch = RegionBranch::new(|op, ir, from, constants| {
    let value = constants.first().copied().flatten().and_then(Attr::as_i64);
    choice(op, ir, from, value.map(|value| IndexSwitch::wrap(op).region_for(ir, value)))
})
.once();

pub(super) const FOR: RegionBranch = RegionBranch::new(|op, ir, from, _| {
    let bounds = if from == op { For::BOUNDS } else { 0 };
    let edges = [Edge::enter(ir, from, op.region(ir, 0)).skip_inputs(1), Edge::leave(ir, from, op)];
    edges.map(|edge| edge.skip_operands(bounds)).into()
});

pub(super) const WHILE: RegionBranch = RegionBranch::new(|op, ir, from, constants| {
    let (before, after) = (op.region(ir, 0), op.region(ir, 1));
    if from.parent_region(ir) != Some(before) {
        return Edges::from_iter([Edge::enter(ir, from, before)]);
    }
    let edges = [(false, Edge::leave(ir, from, op)), (true, Edge::enter(ir, from, after))];
    let possible = edges.into_iter().filter(|(when, _)| condition(constants).is_none_or(|holds| holds == *when));
    possible.map(|(_, edge)| edge.skip_operands(1)).collect()
});

/// The iterations have no order, so no value goes from one to the next.
pub(super) const PARALLEL: RegionBranch = RegionBranch::new(|op, ir, from, _| {
    [Edge::enter(ir, from, op.region(ir, 0)), Edge::leave(ir, from, op)].map(Edge::without_values).into()
});

fn condition(constants: &[Option<Attr>]) -> Option<bool> {
    constants.first().copied().flatten()?.as_bool()
}

/// The edges of an op that runs one of its regions, which is `chosen` if that is known. An empty one is skipped.
fn choice(op: Op, ir: &Ir, from: Op, chosen: Option<usize>) -> Edges {
    if from != op {
        return Edges::from_iter([Edge::leave(ir, from, op)]);
    }
    let enter =
        |&region: &Region| if region.is_empty(ir) { Edge::leave(ir, op, op) } else { Edge::enter(ir, op, region) };
    let regions = chosen.map_or(op.regions(ir), |index| &op.regions(ir)[index..=index]);
    regions.iter().map(enter).map(Edge::without_values).collect()
}

impl For {
    /// How many operands come before the initial values.
    pub const BOUNDS: usize = 3;
}

impl IndexSwitch {
    /// The index of the region that runs for `value`.
    pub fn region_for(self, ir: &Ir, value: i64) -> usize {
        self.cases(ir).iter().position(|&case| case == value).map_or(0, |case| case + 1)
    }
}
