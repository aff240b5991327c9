//! Gathers the ops of a block that are on one device into as few launches as their dependencies allow.
//!
//! An op joins the latest cluster of its device if all that it must follow is in that cluster or comes before it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::Island;

use super::placement::{device_of, wrap_in_launch};
use crate::analysis::SideEffects;

pub static PASS: Pass = pass!("tf-device-cluster-formation", "Gather ops on the same device into launches", run);

struct Cluster {
    device: Name,
    ops: Vec<Op>,
    /// Whether the side effects of an op outside must follow those of one inside, so that it cannot move down.
    is_closed: bool,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let effects = SideEffects::new(ir, module);
    let holders = module.walk::<Op>(ir).into_iter().filter(|op| op.is::<Function>(ir) || op.is::<Island>(ir));
    for block in holders.flat_map(|op| op.region(ir, 0).blocks(ir)).collect::<Vec<_>>() {
        for cluster in find_clusters(block, &effects, ir) {
            launch(&cluster, block, ir);
        }
    }
    Ok(())
}

fn find_clusters(block: Block, effects: &SideEffects, ir: &Ir) -> Vec<Cluster> {
    let (mut clusters, mut latest, mut cluster_of) = (Vec::<Cluster>::new(), Map::new(), Map::new());
    for op in block.ops_before_terminator(ir) {
        let joined = device_of(op, ir).map(|device| {
            let values = op.operands(ir).iter().copied().chain(op.captures(ir));
            let mut earlier =
                values.filter_map(|value| value.defining_op(ir)).chain(effects.predecessors(op).iter().copied());
            let can_join = |&at: &usize| {
                let is_ready = |other: Op| {
                    other.block(ir) != Some(block)
                        || other.is_before(ir, clusters[at].ops[0])
                        || cluster_of.get(&other) == Some(&at)
                };
                !clusters[at].is_closed && earlier.all(is_ready)
            };
            let at = latest.get(&device).copied().filter(can_join).unwrap_or(clusters.len());
            if at == clusters.len() {
                clusters.push(Cluster { device, ops: Vec::new(), is_closed: false });
            }
            clusters[at].ops.push(op);
            latest.insert(device, at);
            cluster_of.insert(op, at);
            at
        });
        for &at in effects
            .predecessors(op)
            .iter()
            .filter_map(|before| cluster_of.get(before))
            .filter(|&&at| Some(at) != joined)
        {
            clusters[at].is_closed = true;
        }
    }
    clusters
}

/// Puts the cluster where its last op is, and after it whatever stood in between and depends on it.
fn launch(cluster: &Cluster, block: Block, ir: &mut Ir) {
    let members: Set<Op> = cluster.ops.iter().copied().collect();
    let leaves = |result: &Value| {
        result.users(ir).any(|user| block.find_ancestor(ir, user).is_none_or(|it| !members.contains(&it)))
    };
    let results: Vec<Value> = cluster.ops.iter().flat_map(|op| op.results(ir)).copied().filter(leaves).collect();
    let last = cluster.ops.iter().copied().reduce(|a, b| if a.is_before(ir, b) { b } else { a });
    let Some(last) = last else { return };
    ir.cursor_after(last);
    let launch = *wrap_in_launch(&cluster.ops, &results, cluster.device, ir);

    let (mut too_early, mut seen, mut next) = (vec![launch], Set::new(), 0);
    while let Some(&op) = too_early.get(next) {
        let users = op.users(ir).filter_map(|user| block.find_ancestor(ir, user));
        too_early.extend(users.filter(|user| user.is_before(ir, launch) && seen.insert(*user)));
        next += 1;
    }
    too_early[1..].sort_by(|&a, &b| a.is_before(ir, b).cmp(&b.is_before(ir, a)));
    too_early[1..].iter().for_each(|&op| ir.move_op(op, Place::After(launch)));
}
