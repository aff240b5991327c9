//! Turns a replicated input of partitioned inputs into a partitioned input of replicated inputs, so that the parts can
//! become arguments of a `tf_device.replicate`.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUPartitionedInputV2, TPUReplicatedInput};

pub static PASS: Pass =
    pass!("tf-tpu-reorder-replicate-partitioned-inputs", "Join the replicas of an input before its cores", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let metadata = function.walk::<tf::TPUReplicateMetadata>(ir);
    let cores = metadata.first().map(|&metadata| relit_tpu::cores_per_replica(*metadata, ir)).transpose()?;
    for op in function.walk::<TPUReplicatedInput>(ir) {
        let replicas: Vec<TPUPartitionedInputV2> = op.inputs(ir).iter().filter_map(|&it| ir.producer(it)).collect();
        if !replicas.is_empty() {
            let is_uniform = replicas.len() == op.inputs(ir).len();
            ensure!(op, ir, is_uniform, "expects all inputs from 'tf.TPUPartitionedInputV2' ops");
            reorder(op, &replicas, check_alike(op, &replicas, cores, ir)?, ir);
        }
    }
    for op in function.walk::<TPUPartitionedInputV2>(ir) {
        if op.is_unused(ir) {
            ir.erase(op);
        }
    }
    Ok(())
}

/// Returns the number of cores.
fn check_alike(
    op: TPUReplicatedInput,
    replicas: &[TPUPartitionedInputV2],
    cores: Option<usize>,
    ir: &Ir,
) -> Result<usize, Diagnostic> {
    let (first, is_packed) = (replicas[0], replicas[0].is_packed(ir));
    ensure!(first, ir, !is_packed || cores.is_some(), "num cores per replica unavailable, metadata missing?");
    let cores = cores.unwrap_or(first.inputs(ir).len());
    let (expected, parts) = (if is_packed { 1 } else { cores }, first.partition_dims(ir));
    for &replica in replicas {
        let (count, own_parts) = (replica.inputs(ir).len(), replica.partition_dims(ir));
        ensure!(replica, ir, own_parts == parts, "expects partition_dims = {parts:?} but found {own_parts:?}");
        ensure!(replica, ir, replica.is_packed(ir) == is_packed, "packing should match across ops");
        ensure!(replica, ir, count == expected, "expects {expected} operands but found {count}");
        let agrees = super::stated(*replica, ir) == super::stated(*first, ir);
        ensure!(
            op,
            ir,
            agrees,
            "expects all inputs from 'tf.TPUPartitionedInputV2' ops to have identical XLA sharding"
        );
    }
    Ok(cores)
}

fn reorder(op: TPUReplicatedInput, replicas: &[TPUPartitionedInputV2], cores: usize, ir: &mut Ir) {
    let (first, mut parts) = (replicas[0], Vec::new());
    ir.cursor_before(op);
    for core in 0..cores {
        let position = if first.is_packed(ir) { 0 } else { core };
        let mut inputs: Vec<Value> = replicas.iter().map(|replica| replica.inputs(ir)[position]).collect();
        let is_shared = first.is_packed(ir) && inputs.iter().all(|&input| input == inputs[0]);
        inputs.truncate(if is_shared { 1 } else { inputs.len() });
        let part = TPUReplicatedInput::new(&inputs).attrs(op.attrs(ir)).result(inputs[0].ty(ir)).insert(ir);
        part.set_is_packed(ir, is_shared || op.is_packed(ir));
        parts.push(part.output(ir));
    }
    let joined = TPUPartitionedInputV2::new(parts).attrs(first.attrs(ir)).at(first.location(ir));
    joined.is_packed(false).replace(op, ir);
}
