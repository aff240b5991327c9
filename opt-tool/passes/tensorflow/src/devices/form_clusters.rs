//! Gathers the ops of a block that are on one device into as few launches as their dependencies allow.
//!
//! An op joins the latest cluster of its device unless it depends on that cluster by way of other ops, through values or
//! effects, or its side effects must follow an op after the cluster.

use relit_analysis::SideEffects;
use relit_analysis::placement::device_of;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::Island;

use super::placement::wrap_in_launch;
use crate::executor::islands::input_nodes;

pub static PASS: Pass = pass!("tf-device-cluster-formation", "Gather ops on the same device into launches", run);

/// Ops go by their position in the block, and a cluster by that of its first op.
struct Cluster {
    device: Name,
    members: Vec<usize>,
    /// The ops and clusters that depend on this one, going by the first `edges_seen` edges.
    dependents: Set<usize>,
    edges_seen: usize,
}

/// The dependencies between the clusters and the ops without a device that have been met so far.
struct Flow {
    edges: Vec<(usize, usize)>,
    users: Vec<Vec<usize>>,
}

impl Cluster {
    /// Whether one of `inputs` lies outside the cluster and depends on it.
    fn leads_to(&mut self, inputs: &[usize], flow: &Flow) -> bool {
        let own = self.members[0];
        if flow.users[own].is_empty() || inputs.iter().all(|&input| input == own) {
            return false;
        }
        for &(from, to) in &flow.edges[self.edges_seen..] {
            if from == own || self.dependents.contains(&from) {
                let mut pending = vec![to];
                while let Some(node) = pending.pop() {
                    if self.dependents.insert(node) {
                        pending.extend(&flow.users[node]);
                    }
                }
            }
        }
        self.edges_seen = flow.edges.len();
        inputs.iter().any(|input| self.dependents.contains(input))
    }
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let effects = SideEffects::new(ir, module);
    let holders = module.body_block(ir).ops_of::<Function>(ir).into_iter().flat_map(|function| function.walk::<Op>(ir));
    let holders = holders.filter(|op| op.is::<Function>(ir) || op.is::<Island>(ir));
    for block in holders.flat_map(|op| op.region(ir, 0).blocks(ir)).collect::<Vec<_>>() {
        let ops: Vec<Op> = block.ops_before_terminator(ir).collect();
        for Cluster { device, members, .. } in find_clusters(&ops, block, &effects, ir) {
            launch(&members.into_iter().map(|member| ops[member]).collect::<Vec<_>>(), device, block, &effects, ir);
        }
    }
    Ok(())
}

fn find_clusters(ops: &[Op], block: Block, effects: &SideEffects, ir: &Ir) -> Vec<Cluster> {
    let position: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
    let (mut clusters, mut latest) = (Vec::<Cluster>::new(), Map::new());
    let mut flow = Flow { edges: Vec::new(), users: vec![Vec::new(); ops.len()] };
    let mut node_of: Vec<usize> = (0..ops.len()).collect();
    for (at, &op) in ops.iter().enumerate() {
        let earlier = input_nodes(op, block, ir).chain(effects.predecessors(op).iter().copied());
        let inputs: Vec<usize> = earlier.filter_map(|it| Some(node_of[*position.get(&it)?])).collect();
        if let Some(device) = device_of(op, ir) {
            let last_effect = effects.predecessors(op).last().map(|before| &position[before]);
            let can_join = |&open: &usize| {
                last_effect <= clusters[open].members.last() && !clusters[open].leads_to(&inputs, &flow)
            };
            let open = latest.get(&device).copied().filter(can_join).unwrap_or(clusters.len());
            if open == clusters.len() {
                let edges_seen = flow.edges.len();
                clusters.push(Cluster { device, members: Vec::new(), dependents: Set::new(), edges_seen });
            }
            latest.insert(device, open);
            clusters[open].members.push(at);
            node_of[at] = clusters[open].members[0];
        }
        for input in inputs.into_iter().filter(|&input| input != node_of[at]) {
            flow.edges.push((input, node_of[at]));
            flow.users[input].push(node_of[at]);
        }
    }
    clusters
}

/// Puts the cluster where its last op is, and after it whatever stood in between and depends on it.
fn launch(ops: &[Op], device: Name, block: Block, effects: &SideEffects, ir: &mut Ir) {
    let members: Set<Op> = ops.iter().copied().collect();
    let leaves = |result: &Value| {
        result.users(ir).any(|user| block.find_ancestor(ir, user).is_none_or(|it| !members.contains(&it)))
    };
    let results: Vec<Value> = ops.iter().flat_map(|op| op.results(ir)).copied().filter(leaves).collect();
    let last = ops.iter().copied().reduce(|a, b| if a.is_before(ir, b) { b } else { a });
    let Some(last) = last else { return };
    ir.cursor_after(last);
    ir.set_cursor_location(Location::unknown());
    let launch = *wrap_in_launch(ops, &results, device, ir);

    let (mut too_early, mut seen, mut next) = (vec![launch], Set::new(), 0);
    while let Some(&op) = too_early.get(next) {
        let followers = op.walk::<Op>(ir).into_iter().flat_map(|inner| effects.successors(inner)).copied();
        let users = op.users(ir).chain(followers).filter_map(|user| block.find_ancestor(ir, user));
        too_early.extend(users.filter(|user| user.is_before(ir, launch) && seen.insert(*user)));
        next += 1;
    }
    too_early[1..].sort_by(|&a, &b| a.is_before(ir, b).cmp(&b.is_before(ir, a)));
    too_early[1..].iter().for_each(|&op| ir.move_op(op, Place::After(launch)));
}
