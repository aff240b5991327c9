//! Where a program for several cores reads or writes a variable that is joined from parts, reads or writes each part.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_sharding::Sharding;
use relit_tensorflow_dialects::tf::{self, TPUPartitionedInputV2};
use relit_tensorflow_dialects::tf_device::ClusterFunc;
use relit_tensorflow_dialects::tf_type;
use relit_tpu::CORES_PER_REPLICA;
use relit_tpu::metadata::USES_SPMD;

use crate::{marks, wrappers};

pub static PASS: Pass = pass!("tf-tpu-resource-partition", "Read and write each part of partitioned variables", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in function.walk::<ClusterFunc>(ir) {
        if cluster.read(ir, USES_SPMD) != Some(true) {
            continue;
        }
        for result in wrappers::anchor(*cluster, ir).results(ir).to_vec() {
            if let Some(write) = result.only_user::<tf::AssignVariableOp>(ir).filter(|write| write.value(ir) == result)
                && let Some(variable) = partitioned(write.resource(ir), ir)
            {
                write_parts(write, variable, &handles(variable, cluster, ir)?, ir);
            }
        }
        for index in 0..cluster.args(ir).len() {
            if let Some(read) = ir.producer::<tf::ReadVariableOp>(cluster.args(ir)[index])
                && let Some(variable) = partitioned(read.resource(ir), ir)
            {
                handles(variable, cluster, ir)?;
                read_parts(read, variable, cluster, ir)?;
            }
        }
    }
    Ok(())
}

/// The op that joins the parts of `handle`, if it is known what each holds.
fn partitioned(handle: Value, ir: &Ir) -> Option<TPUPartitionedInputV2> {
    let is_typed =
        |op: &TPUPartitionedInputV2| op.inputs(ir).iter().all(|it| tf_type::only_subtype(it.ty(ir)).is_some());
    ir.producer(handle).filter(is_typed).filter(|op| !op.inputs(ir).is_empty())
}

/// The handle for each core.
fn handles(variable: TPUPartitionedInputV2, cluster: ClusterFunc, ir: &Ir) -> Result<Vec<Value>, Diagnostic> {
    let (inputs, count) = (variable.inputs(ir), variable.inputs(ir).len());
    let cores =
        cluster.has_attr(ir, CORES_PER_REPLICA).then(|| relit_tpu::cores_per_replica(*cluster, ir)).transpose()?;
    if variable.is_packed(ir) {
        return Ok(vec![inputs[0]; cores.ok_or_else(|| variable.error(ir, "num cores per replica unavailable"))?]);
    }
    let cores = cores.unwrap_or(count);
    ensure!(variable, ir, count == cores, "expects {cores} operands but found {count}");
    Ok(inputs.to_vec())
}

fn erase_if_unused(ops: [Op; 2], ir: &mut Ir) {
    for op in ops {
        if op.is_unused(ir) {
            ir.erase(op);
        }
    }
}

fn write_parts(write: tf::AssignVariableOp, variable: TPUPartitionedInputV2, handles: &[Value], ir: &mut Ir) {
    let types: Vec<Type> = handles.iter().map(|handle| super::content_type(handle.ty(ir))).collect();
    ir.cursor_before(write);
    let parts = tf::TPUPartitionedOutputV2::new(write.value(ir)).inherit(variable, ir).results(types).insert(ir);
    for (index, &handle) in handles.iter().enumerate() {
        tf::AssignVariableOp::new(handle, parts.output(ir)[index]).validate_shape(false).insert(ir);
    }
    erase_if_unused([*write, *variable], ir);
}

fn read_parts(read: tf::ReadVariableOp, variable: TPUPartitionedInputV2, cluster: ClusterFunc, ir: &mut Ir) -> Verdict {
    let (whole, anchor) = (read.value(ir), wrappers::anchor(*cluster, ir));
    let is_used_by_host = whole.users(ir).any(|user| user != *cluster && anchor.contains(ir, user));
    if is_used_by_host {
        check_whole_on_each_core(variable, ir)?;
    }
    ir.cursor_before(read);
    let mut parts = Vec::new();
    for handle in variable.inputs(ir).to_vec() {
        parts.push(tf::ReadVariableOp::new(handle).result(super::content_type(handle.ty(ir))).value(ir));
    }
    let joined = TPUPartitionedInputV2::new(&parts).inherit(variable, ir);
    let joined = joined.result(whole.ty(ir)).value(ir);
    ir.replace_uses_if(whole, joined, |operand, ir| operand.user(ir) == *cluster);
    ir.replace_uses_if(whole, parts[0], |operand, ir| anchor.contains(ir, operand.user(ir)));
    erase_if_unused([*read, *variable], ir);
    Ok(())
}

/// The host can take the first core's part only if that is the whole.
fn check_whole_on_each_core(variable: TPUPartitionedInputV2, ir: &Ir) -> Verdict {
    let refusal = "TPUPartitionedInputV2 variable used in outside compiled code is only supported with";
    let sharding = super::stated(*variable, ir).map_or(Ok(Sharding::Replicated), |it| Sharding::parse(it.as_bytes()));
    ensure!(variable, ir, sharding == Ok(Sharding::Replicated), "{refusal} REPLICATED sharding");
    let device = marks::device_of_value(variable.inputs(ir)[0], ir);
    ensure!(variable, ir, !device.is_some_and(|device| device.contains("COMPOSITE")), "{refusal} UNPACKED ops");
    Ok(())
}
