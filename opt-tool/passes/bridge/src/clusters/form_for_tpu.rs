//! Gathers the ops of a block that name one TPU cluster into a `tf_device.cluster`, inside a `tf_device.replicate` if
//! there are several replicas. The cluster stands where its last op did, and what depends on its ops moves after it.

use relit_analysis::{Dependents, SideEffects, placement};
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;

use super::{clean_up, replicate};
use crate::marks::{self, CLUSTER, DEVICE_TYPE};

pub static PASS: Pass = pass!("tf-tpu-cluster-formation", "Gather the ops of each TPU computation into a cluster", run);

/// The ops of one cluster in their order, and what its `tf.TPUReplicateMetadata` said.
struct Plan {
    ops: Vec<Op>,
    metadata: Metadata,
}

#[derive(Clone)]
struct Metadata {
    attrs: Vec<NamedAttr>,
    replicas: usize,
    cores: usize,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // Equal constants get merged whatever their marks, so those mean nothing.
    for constant in module.walk::<tf::Const>(ir) {
        tf::edit::strip_attrs(constant, ir, |attr| [CLUSTER, DEVICE_TYPE].contains(&attr.name.as_str()));
    }
    let functions: Vec<Function> = module.body_block(ir).ops_of(ir);
    let mut plans = Vec::new();
    for function in functions.iter().filter(|function| !function.is_declaration(ir)).collect::<Vec<_>>() {
        let body = function.body(ir).only_block(ir);
        plan(body.ok_or_else(|| function.error(ir, "Expecting a single block function"))?, &mut plans, ir)?;
    }
    if !plans.is_empty() {
        let mut effects = SideEffects::new(ir, module);
        plans.into_iter().try_for_each(|plan| form(plan, &mut effects, ir))?;
    }
    functions.into_iter().try_for_each(|function| remove_boundaries(function, ir))
}

/// Finds the clusters of `block`. A block without metadata may hold blocks that have some.
fn plan(block: Block, plans: &mut Vec<Plan>, ir: &mut Ir) -> Verdict {
    let metadata = take_metadata(block, ir)?;
    if metadata.is_empty() {
        let regions: Vec<Region> = block.ops(ir).flat_map(|op| op.regions(ir)).copied().collect();
        for inner in regions.iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            plan(inner, plans, ir)?;
        }
    }
    let owner = block.parent(ir).expect("the block is in a function");
    check_one_device_type(block, owner, ir)?;
    let mut positions = Map::new();
    for op in block.ops_before_terminator(ir) {
        let Some(name) = marks::text(op, CLUSTER, ir) else { continue };
        marks::check_cluster(op, ir)?;
        if op.read(ir, DEVICE_TYPE) != Some("TPU") {
            continue;
        }
        let position = positions.entry(name).or_insert_with(|| {
            let Some(metadata) = metadata.get(&name).cloned() else {
                let message = format!("TPUReplicateMetadata for associated '{CLUSTER}' attribute '{name}' is missing");
                ir.report(Diagnostic::new(Severity::Warning, owner.location(ir), message));
                return None;
            };
            plans.push(Plan { ops: Vec::new(), metadata });
            Some(plans.len() - 1)
        });
        position.iter().for_each(|&at| plans[at].ops.push(op));
    }
    Ok(())
}

/// Erases the metadata ops of `block`, and gives what they said of each cluster.
fn take_metadata(block: Block, ir: &mut Ir) -> Result<Map<Name, Metadata>, Diagnostic> {
    let mut found = Map::new();
    for op in block.ops_of::<tf::TPUReplicateMetadata>(ir) {
        let name = marks::text(*op, CLUSTER, ir).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| op.plain_error(ir, format_args!("requires '{CLUSTER}' string attribute")))?;
        let is_kept = |attr: &NamedAttr| attr.name != "name" && attr.name != "num_replicas";
        let attrs = op.attrs(ir).iter().copied().filter(is_kept).collect();
        let (replicas, cores) = (op.num_replicas(ir) as usize, relit_tpu::cores_per_replica(*op, ir)?);
        if found.insert(name, Metadata { attrs, replicas, cores }).is_some() {
            let message =
                format!("multiple TPUReplicateMetadata ops with the same '{CLUSTER}' attribute '{name}' found");
            return Err(op.plain_error(ir, message));
        }
        ir.erase(op);
    }
    Ok(found)
}

fn check_one_device_type(block: Block, owner: Op, ir: &Ir) -> Verdict {
    let named = block.ops(ir).filter_map(|op| op.read::<&str>(ir, DEVICE_TYPE)).filter(|kind| !kind.is_empty());
    let kinds = Vec::from_iter(std::collections::BTreeSet::from_iter(named));
    if kinds.len() > 1 {
        let kinds = kinds.join(",");
        let message =
            format!("found different '{DEVICE_TYPE}' attribute values ({kinds}) in same block which is not supported");
        return Err(owner.plain_error(ir, message));
    }
    Ok(())
}

fn form(Plan { ops, metadata }: Plan, effects: &mut SideEffects, ir: &mut Ir) -> Verdict {
    let followers = followers(&ops, effects, ir)?;
    let results = placement::escaping_results(&ops, ir);
    ir.cursor_after(*ops.last().expect("a cluster has an op"));
    let cluster = Cluster::create(ir, &ir.types_of(&results));
    placement::enclose(*cluster, &ops, &results, ir);
    cluster.body(ir).walk(ir).into_iter().for_each(|op| clean_up::remove_marks(op, ir));
    followers.into_iter().rev().for_each(|op| ir.move_op(op, Place::After(*cluster)));
    ir.add_attrs(cluster, metadata.attrs);
    let outermost = replicate::replicate(cluster, metadata.replicas, metadata.cores, ir)?;
    effects.note_merged(&ops, outermost);
    Ok(())
}

/// The ops among `members` that must come after them all. It is an error if a member needs one of them.
fn followers(members: &[Op], effects: &SideEffects, ir: &Ir) -> Result<Vec<Op>, Diagnostic> {
    let (mut dependents, mut needed) = (Dependents::new(effects, ir), Set::new());
    for &member in members {
        needed.extend(dependents.advance_to(member).then_some(member));
        dependents.add(member);
    }
    let mut followers = dependents.before(*members.last().expect("a cluster has an op"));
    if needed.is_empty() {
        return Ok(followers);
    }
    for &op in followers.iter().rev() {
        if Dependents::directly_after(op, effects, ir).any(|later| needed.contains(&later)) {
            needed.insert(op);
        }
    }
    let next: Set<Op> = members.iter().flat_map(|&member| Dependents::directly_after(member, effects, ir)).collect();
    for op in followers.iter().filter(|&op| needed.contains(op) && next.contains(op)) {
        let message = "Op has cyclic dependency with a compilation cluster: it must come both after and before it";
        if !upstream_fault!(ir, "cluster-cycle", "An op that must run between two ops of a cluster runs before both") {
            return Err(op.plain_error(ir, message));
        }
        ir.report(Diagnostic::new(Severity::Warning, op.location(ir), message.to_owned()));
    }
    followers.retain(|op| !needed.contains(op));
    Ok(followers)
}

/// What is left of the boundary ops is for one replica, or unused.
fn remove_boundaries(function: Function, ir: &mut Ir) -> Verdict {
    for op in function.walk::<Op>(ir).into_iter().rev() {
        if !op.is::<tf::TPUReplicatedInput>(ir) && !op.is::<tf::TPUReplicatedOutput>(ir) {
            continue;
        }
        if let (&[operand], &[result]) = (op.operands(ir), op.results(ir)) {
            ir.cursor_before(op);
            let value = tf::edit::standing_for(result, operand, ir);
            ir.replace_all_uses(result, value);
        }
        if let Some(user) = op.users(ir).next() {
            return Err(op.error(ir, format_args!("is expected to have no uses, but '{}' uses it", user.name(ir))));
        }
        ir.erase(op);
    }
    Ok(())
}
