//! Checks that the TPU clusters of an imported graph are well formed, and warns of what the bridge cannot lower.

use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_sharding::Sharding;
use relit_tensorflow_dialects::tf_executor::{self, Graph, Island};
use relit_tensorflow_dialects::{tf, tf_type};

use crate::clusters::is_boundary;
use crate::marks::{self, CLUSTER, DEVICE_TYPE, LEGACY_CLUSTER, ON_HOST, SHARDING};

pub static PASS: Pass = pass!("tf-tpu-validate-inputs", "Check the TPU clusters of an imported graph", run);
pub static FOR_SESSION: Pass =
    pass!("tf-tpu-validate-session-inputs", "Warn of what the TPU bridge cannot lower", run_for_session);

const CHECK: &str = "TF2XLA TPU bridge input check:";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let named = |op: tf::TPUReplicateMetadata| Some((marks::text(*op, LEGACY_CLUSTER, ir)?, op));
    let clusters: Map<Name, _> = module.walk(ir).into_iter().filter_map(named).collect();
    let check = |op: Op| {
        let metadata = marks::text(op, LEGACY_CLUSTER, ir).and_then(|name| clusters.get(&name).copied());
        warn_of_strings(op, metadata, ir);
        Diagnostic::all([
            check_neighbours(op, metadata, ir),
            check_sharding(op, metadata, ir),
            check_replicated(op, ir),
        ])
    };
    let verdict = Diagnostic::all(module.walk(ir).into_iter().map(check).collect::<Vec<_>>());
    warn_of_unsupported(module, ir);
    verdict
}

fn run_for_session(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    warn_of_unsupported(module, ir);
    Ok(())
}

fn warn(op: Op, message: String, ir: &Ir) {
    ir.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
}

fn warn_of_unsupported(module: Module, ir: &Ir) {
    for op in module.walk::<tf::InfeedDequeueTuple>(ir) {
        if marks::text(*op, tf::DEVICE, ir).is_some_and(|device| device.ends_with("TPU_REPLICATED_CORE:0")) {
            let name = op.name(ir);
            warn(
                *op,
                format!("TPU_REPLICATED_CORE:0 device is not supported for op = {name} in TF2XLA MLIR Bridge"),
                ir,
            );
        }
    }
    let is_control_flow = |op: &Op| !op.is::<Island>(ir) && !op.is::<tf_executor::Fetch>(ir);
    for op in module.walk::<Graph>(ir).into_iter().filter_map(|graph| graph.children(ir).find(is_control_flow)) {
        warn(op, format!("'{}' is v1 control flow op which is not supported in TF2XLA MLIR Bridge.", op.name(ir)), ir);
    }
}

/// These ops run in XLA and outside it, so nothing else would notice that they are bound to a cluster and have strings.
fn warn_of_strings(op: Op, metadata: Option<tf::TPUReplicateMetadata>, ir: &Ir) {
    let runs_anywhere = op.is::<tf::Const>(ir)
        || op.is::<tf::While>(ir)
        || op.is::<tf::Assert>(ir)
        || op.is::<tf::Identity>(ir)
        || op.is::<tf::StatefulPartitionedCall>(ir)
        || op.is::<tf::TensorArrayV3>(ir)
        || op.is::<tf::XlaSetDynamicDimensionSize>(ir);
    let Some(metadata) = metadata.filter(|_| runs_anywhere) else { return };
    let is_bound = !metadata.allow_soft_placement(ir) && !op.has_attr(ir, ON_HOST)
        || marks::text(op, tf::DEVICE, ir).is_some_and(|device| device.contains("TPU"));
    if is_bound && op.operands(ir).iter().chain(op.results(ir)).any(|value| tf_type::is_string(value.ty(ir))) {
        let name = op.name(ir);
        warn(op, format!("TF/XLA TPU bridge input check: found invalid op. {name} can't be both xla and non-xla"), ir);
    }
}

/// Whether the op does the program's work, and is no part of the frame around that.
fn is_regular(op: Op, ir: &Ir) -> bool {
    !["builtin", "func", "tf_executor"].contains(&op.dialect_name(ir))
        && !is_boundary(op, ir)
        && !op.is::<tf::TPUReplicateMetadata>(ir)
        && !op.is::<tf::NoOp>(ir)
}

/// The op of the graph's node that `op` is, or else `op`.
fn unwrapped(op: Op, ir: &Ir) -> Op {
    op.cast::<Island>(ir).and_then(|island| island.children(ir).next()).unwrap_or(op)
}

/// A cluster meets the rest of the graph only at boundary ops, which have a value for each replica or core.
fn check_neighbours(op: Op, metadata: Option<tf::TPUReplicateMetadata>, ir: &Ir) -> Verdict {
    if !is_regular(op, ir) {
        return Ok(());
    }
    let (name, cluster) = (op.name(ir), marks::text(op, LEGACY_CLUSTER, ir));
    ensure!(op, ir, cluster != Some("".into()), "{CHECK} empty {LEGACY_CLUSTER} attr for op = {name}");
    let Some(island) = op.parent(ir).and_then(|parent| parent.cast::<Island>(ir)) else { return Ok(()) };
    let mut earlier = op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)).map(|it| unwrapped(it, ir));
    let mut later = island.outputs(ir).iter().flat_map(|output| output.users(ir));
    let Some(cluster) = cluster else {
        let invalid = |other: Op, role| {
            other.error(ir, format_args!("{CHECK} non-cluster op = {name} has invalid {role} op = {}", other.name(ir)))
        };
        let input = earlier.find(|it| it.is::<tf::TPUReplicatedInput>(ir)).map(|it| invalid(it, "predecessor"));
        let output = later.find(|it| it.is::<tf::TPUReplicatedOutput>(ir)).map(|it| invalid(it, "successor"));
        return input.or(output).map_or(Ok(()), Err);
    };
    if let Some(metadata) = metadata {
        earlier.chain(later.clone()).try_for_each(|neighbour| check_boundary(neighbour, metadata, ir))?;
    }
    for user in later.filter(|&user| is_regular(user, ir)) {
        let (parent, successor) = (format!("{name} with cluster = {cluster} has successor"), user.name(ir));
        match marks::text(user, LEGACY_CLUSTER, ir) {
            None => warn(user, format!("{CHECK} cluster op = {parent} as non cluster op {successor}"), ir),
            Some(other) => {
                ensure!(
                    user,
                    ir,
                    other == cluster,
                    "{CHECK} mismatch clusters tpu_replicate attr. Parent op {parent} cluster op {successor} with cluster = {other}"
                );
            }
        }
    }
    Ok(())
}

fn check_boundary(op: Op, metadata: tf::TPUReplicateMetadata, ir: &Ir) -> Verdict {
    let replicas = ("num_replicas", metadata.num_replicas(ir));
    let cores = ("num_cores_per_replica", metadata.num_cores_per_replica(ir));
    let (inputs, outputs) = (("inputs", op.operands(ir).len()), ("outputs", op.results(ir).len()));
    let ((setting, expected), (what, count)) = match () {
        () if op.is::<tf::TPUReplicatedInput>(ir) => (replicas, inputs),
        () if op.is::<tf::TPUReplicatedOutput>(ir) => (replicas, outputs),
        () if op.is::<tf::TPUPartitionedInput>(ir) || op.is::<tf::TPUPartitionedInputV2>(ir) => (cores, inputs),
        () if is_boundary(op, ir) => (cores, outputs),
        () => return Ok(()),
    };
    let counts = format_args!("{setting}={expected} no. of {what}={count}");
    if op.read(ir, "is_packed") == Some(true) {
        ensure!(op, ir, count == 1, "{CHECK} packed with number of inputs not 1. {counts}");
    } else {
        ensure!(op, ir, count as i64 == expected, "{CHECK} number of {what} inconsistent. {counts}");
    }
    Ok(())
}

/// A sharding names only cores that there are, and a tuple has a member for each value.
fn check_sharding(op: Op, metadata: Option<tf::TPUReplicateMetadata>, ir: &Ir) -> Verdict {
    let Some(given) = marks::text(op, SHARDING, ir) else { return Ok(()) };
    let sharding = Sharding::parse(given.as_bytes());
    let members = match sharding.map_err(|why| op.error(ir, format_args!("{CHECK} invalid sharding: {why}")))? {
        Sharding::Tuple(members) => {
            let arity = if op.is::<tf::OutfeedEnqueueTuple>(ir) { op.operands(ir).len() } else { op.results(ir).len() };
            let count = members.len();
            ensure!(op, ir, count == arity, "{CHECK} invalid no. of tuple shardings {count} for arity = {arity}");
            members
        }
        single => vec![single],
    };
    let Some(cores) = metadata.map(|metadata| metadata.num_cores_per_replica(ir)) else { return Ok(()) };
    for member in members {
        if let Sharding::Maximal(core) = member {
            let exists = (0..cores).contains(&core);
            ensure!(op, ir, exists, "{CHECK} invalid sharding device {core} for num_cores_per_replica = {cores}");
        }
    }
    Ok(())
}

fn check_replicated(op: Op, ir: &Ir) -> Verdict {
    let is_for_tpu = op.read(ir, DEVICE_TYPE) == Some("TPU");
    let has_cluster = op.has_attr(ir, CLUSTER) || op.has_attr(ir, LEGACY_CLUSTER);
    ensure!(op, ir, !is_for_tpu || has_cluster, "{CHECK} found a single-core TPU graph");
    Ok(())
}
