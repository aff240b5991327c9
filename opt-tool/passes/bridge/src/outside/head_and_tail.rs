//! Moves the host's ops that can run before all of a cluster, or after it, into launches there. They need no transfers.

use relit_analysis::{SideEffects, placement};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;
use relit_tpu::Devices;

use crate::marks::ON_HOST;
use crate::{embedding, wrappers};

pub static PASS: Pass =
    pass!("tf-extract-head-tail-outside-compilation", "Move the host's ops out of both ends of clusters", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let devices = Devices::of(*module, ir)?;
    let mut clusters = module.walk::<Cluster>(ir);
    clusters.retain(|cluster| cluster.children(ir).any(|op| op.has_attr(ir, ON_HOST)));
    let effects = if clusters.is_empty() { SideEffects::default() } else { SideEffects::new(ir, module) };
    for cluster in clusters {
        crate::clusters::check_results(*cluster, ir)?;
        let head = head(cluster, &effects, ir);
        let tail = tail(cluster, &head, &effects, ir);
        if head.is_empty() && tail.is_empty() {
            continue;
        }
        let host = super::hosts(cluster, 1, &devices, ir)?[0];
        ir.cursor_before(cluster);
        launch(&head, host, ir);
        let needed = tail_inputs(cluster, &tail, ir);
        ir.cursor_after(cluster);
        launch(&tail, host, ir);
        return_only(cluster, needed, ir);
    }
    Ok(())
}

/// Whether all that `op` is ordered against on one side is among `moved`.
fn keeps_order(op: Op, neighbours: &[Op], moved: &Set<Op>, ir: &Ir) -> bool {
    let is_free = |op| {
        embedding::is_transfer(op, ir)
            && upstream_fault!(
                ir,
                "embeddings-unordered",
                "A host op passes the embedding ops that it must follow or precede"
            )
    };
    neighbours.iter().all(|&other| moved.contains(&other) || is_free(op) || is_free(other))
}

fn marked(cluster: Cluster, ir: &Ir) -> Vec<Op> {
    cluster.body_block(ir).ops_before_terminator(ir).filter(|op| op.has_attr(ir, ON_HOST)).collect()
}

fn head(cluster: Cluster, effects: &SideEffects, ir: &Ir) -> Vec<Op> {
    let (mut ops, mut moved) = (marked(cluster, ir), Set::new());
    ops.retain(|&op| {
        let inputs = op.operands(ir).iter().copied().chain(op.captures(ir));
        let mut producers = inputs.filter_map(|input| input.defining_op(ir));
        producers.all(|producer| producer.parent(ir) != Some(*cluster) || moved.contains(&producer))
            && keeps_order(op, effects.predecessors(op), &moved, ir)
            && moved.insert(op)
    });
    ops
}

fn tail(cluster: Cluster, head: &[Op], effects: &SideEffects, ir: &Ir) -> Vec<Op> {
    let (block, head) = (cluster.body_block(ir), Set::<Op>::from_iter(head.iter().copied()));
    let (mut ops, mut moved) = (marked(cluster, ir), Set::from([*cluster.return_op(ir)]));
    ops.reverse();
    ops.retain(|&op| {
        !head.contains(&op)
            && op.users(ir).filter_map(|user| block.find_ancestor(ir, user)).all(|user| moved.contains(&user))
            && keeps_order(op, effects.successors(op), &moved, ir)
            && moved.insert(op)
    });
    ops.reverse();
    ops
}

/// What the ops of `tail` use, going by the last op first.
fn tail_inputs(cluster: Cluster, tail: &[Op], ir: &Ir) -> Vec<Value> {
    let inputs = tail.iter().rev().flat_map(|op| op.walk::<Op>(ir)).flat_map(|op| op.operands(ir)).copied();
    inputs.filter(|input| input.block(ir) == Some(cluster.body_block(ir))).collect()
}

fn launch(ops: &[Op], host: Name, ir: &mut Ir) {
    if ops.is_empty() {
        return;
    }
    let launch = placement::launch(ops, &placement::escaping_results(ops, ir), host, ir);
    for op in launch.body(ir).walk::<Op>(ir) {
        ir.remove_attr(op, ON_HOST);
        super::forget_placement(op, ir);
    }
}

/// Makes the cluster return just what it still computes of its old results and of `needed`.
fn return_only(cluster: Cluster, needed: Vec<Value>, ir: &mut Ir) {
    let (block, old) = (cluster.body_block(ir), cluster.return_op(ir).values(ir).to_vec());
    // The runtime splits only what a cluster returns.
    let is_split =
        |index: usize| cluster.results(ir)[index].users(ir).any(|it| it.is::<tf::TPUPartitionedOutputV2>(ir));
    let is_earlier = |value: Value| {
        value.defining_op(ir).is_none_or(|op| op.block(ir) != cluster.block(ir) || op.is_before(ir, *cluster))
    };
    let is_kept =
        |&(index, value): &(usize, Value)| value.block(ir) == Some(block) || is_split(index) && is_earlier(value);
    let kept = old.iter().copied().enumerate().filter(is_kept).map(|(_, value)| value);
    let mut seen = Set::new();
    let returned: Vec<Value> = kept
        .chain(needed.into_iter().filter(|value| value.block(ir) == Some(block)))
        .filter(|&it| seen.insert(it))
        .collect();
    let new = wrappers::returning(*cluster, &returned, ir);
    let mut outside = Mapping::new();
    outside.insert_all(&returned, new.results(ir));
    for value in returned.into_iter().filter(|value| value.block(ir) == Some(block)).collect::<Vec<_>>() {
        ir.replace_uses_if(value, outside.value(value), |operand, ir| !new.contains(ir, operand.user(ir)));
    }
    ir.replace(cluster, outside.values(&old));
}
