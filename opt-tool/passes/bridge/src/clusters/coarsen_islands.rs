//! Merges the islands of each TPU cluster in a graph of TensorFlow 1 into one, which can then be outlined.
//!
//! With the cluster go its boundary ops, the identities between those, and the ops that call functions with its ops.

use relit_analysis::placement::escaping_results;
use relit_core_dialects::builtin::Module;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::sort_topologically;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, Yield, is_control};

use super::{is_boundary, reachable_functions};
use crate::marks::{self, CLUSTER, DEVICE_TYPE, STATUS_OF};

pub static PASS: Pass =
    pass!("tf-executor-tpu-v1-island-coarsening", "Merge the islands of each TPU cluster into one", run);

/// The cluster of each node of a graph that has one.
type Owners = Map<Op, Name>;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let functions: Vec<Function> = module.body_block(ir).ops_of(ir);
    let clusters_in = |function: Function| function.walk(ir).into_iter().filter_map(|op| cluster_of(op, ir));
    let contents: Map<Function, Set<Name>> = functions.iter().map(|&it| (it, clusters_in(it).collect())).collect();
    // The runtime lowers these when they are first called.
    let calls = module.walk::<tf::TPUPartitionedCall>(ir).into_iter().map(View::op);
    let deferred: Set<Function> = reachable_functions(calls, ir).into_iter().collect();
    for function in functions {
        if deferred.contains(&function) {
            ir.set_attr(function, "_skip_island_outlining", true);
        } else {
            function.walk::<Graph>(ir).into_iter().try_for_each(|graph| coarsen(graph, &contents, ir))?;
        }
    }
    Ok(())
}

/// Ops for a single core, which name no cluster, share the empty name.
fn cluster_of(op: Op, ir: &Ir) -> Option<Name> {
    let is_for_tpu = || op.read(ir, DEVICE_TYPE) == Some("TPU");
    marks::text(op, STATUS_OF, ir).or_else(|| is_for_tpu().then(|| marks::text(op, CLUSTER, ir).unwrap_or("".into())))
}

fn wrapped(node: Op, ir: &Ir) -> Option<Op> {
    node.cast::<Island>(ir)?.wrapped_op(ir)
}

fn coarsen(graph: Graph, contents: &Map<Function, Set<Name>>, ir: &mut Ir) -> Verdict {
    let nodes: Vec<Op> = graph.children(ir).collect();
    let mut owners: Owners =
        nodes.iter().filter_map(|&node| Some((node, cluster_of(wrapped(node, ir)?, ir)?))).collect();
    if !claim_boundaries(&nodes, &mut owners, ir) {
        return Err(graph.plain_error(ir, "Graph contains op with inconsistent cluster info"));
    }
    let (mut clusters, mut positions) = (Vec::<Vec<Op>>::new(), Map::<Name, usize>::new());
    for node in nodes {
        if let Some(&name) = owners.get(&node) {
            let position = *positions.entry(name).or_insert(clusters.len());
            clusters.resize_with(clusters.len().max(position + 1), Vec::new);
            clusters[position].push(node);
        } else if let Some(op) = wrapped(node, ir) {
            let called = referenced_functions(ir, op).into_iter().filter_map(|callee| contents.get(&callee)).flatten();
            called.filter_map(|name| positions.get(name)).min().into_iter().for_each(|&at| clusters[at].push(node));
        }
    }
    clusters.retain(|members| members.len() > 1);
    clusters.iter().for_each(|members| merge(members, ir));
    if !clusters.is_empty() && !sort_topologically(ir, graph.body_block(ir)) {
        return Err(graph.plain_error(ir, "Merging island failed: a TPU cluster forms a cycle with ops outside it"));
    }
    Ok(())
}

/// The nodes that give `node` its values, and those that use its values.
fn neighbours(node: Op, ir: &Ir) -> [Vec<Op>; 2] {
    let producers = node.captures(ir).into_iter().filter_map(|value| value.defining_op(ir));
    let users = node.results(ir).iter().filter(|&&it| !is_control(it, ir)).flat_map(|output| output.users(ir));
    [producers.collect(), users.filter_map(|user| node.block(ir)?.find_ancestor(ir, user)).collect()]
}

/// Gives each cluster the boundary ops and identities that it reaches through those. False if two claim a boundary op.
fn claim_boundaries(nodes: &[Op], owners: &mut Owners, ir: &Ir) -> bool {
    let is_identity = |node: Op| wrapped(node, ir).is_some_and(|op| op.is::<tf::Identity>(ir));
    let marked: Set<Op> = owners.keys().copied().collect();
    let mut claimed = Vec::new();
    for direction in 0..2 {
        let mut pending: Vec<Op> = nodes.iter().copied().filter(|node| marked.contains(node)).collect();
        let mut seen = Set::new();
        while let Some(node) = pending.pop() {
            for &next in neighbours(node, ir)[direction].iter().filter(|&next| !marked.contains(next)) {
                if !is_identity(next) && !wrapped(next, ir).is_some_and(|op| is_boundary(op, ir)) {
                    continue;
                }
                let owner = owners[&node];
                if *owners.entry(next).or_insert(owner) != owner && !is_identity(next) {
                    return false;
                }
                if seen.insert(next) {
                    pending.push(next);
                    claimed.push(next);
                }
            }
        }
    }
    // An identity stays only between nodes of its cluster.
    while let Some(node) = claimed.pop() {
        let Some(&owner) = owners.get(&node).filter(|_| is_identity(node) && !marked.contains(&node)) else { continue };
        let sides = neighbours(node, ir);
        if sides.iter().any(|side| side.is_empty() || side.iter().any(|other| owners.get(other) != Some(&owner))) {
            owners.remove(&node);
            claimed.extend(sides.concat());
        }
    }
    true
}

/// Replaces the islands `members` with one in the place of the first.
fn merge(members: &[Op], ir: &mut Ir) {
    let islands: Vec<Island> = members.iter().filter_map(|member| member.cast(ir)).collect();
    let mut known: Set<Value> = islands.iter().map(|island| island.control(ir)).collect();
    let controls: Vec<Value> =
        members.iter().flat_map(|it| it.operands(ir)).copied().filter(|&it| known.insert(it)).collect();
    let mut outputs = escaping_results(members, ir);
    outputs.retain(|&output| !is_control(output, ir));
    let mut inner = Mapping::new();
    islands.iter().for_each(|island| inner.insert_all(island.outputs(ir), island.yield_op(ir).operands(ir)));

    ir.cursor_before(members[0]);
    let merged = Island::create(ir, &ir.types_of(&outputs), &controls);
    ir.set_cursor(Place::End(merged.body_block(ir)));
    for op in members.iter().filter_map(|&member| wrapped(member, ir)).collect::<Vec<_>>() {
        ir.insert(op);
    }
    Yield::new(&outputs).insert(ir);
    relit_analysis::outline::remap_operands(ir, merged.body(ir), &inner);
    for (index, output) in outputs.into_iter().enumerate() {
        ir.replace_all_uses(output, merged.outputs(ir)[index]);
    }
    for island in islands {
        ir.replace_all_uses(island.control(ir), merged.control(ir));
        ir.erase(island);
    }
    // Boundary ops must be next to the ops of their cluster.
    for identity in merged.body_block(ir).ops_of::<tf::Identity>(ir) {
        if cluster_of(*identity, ir).is_none() && tf::can_stand_for(ir, identity.output(ir), identity.input(ir)) {
            ir.replace_all_uses(identity.output(ir), identity.input(ir));
            ir.erase(identity);
        }
    }
}
