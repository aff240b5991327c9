//! Outside compilation: the ops of a cluster that XLA cannot compile run on the host, before, after or beside it.

pub mod expand;
pub mod export;
pub mod extract;
pub mod head_and_tail;
pub mod mark;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{Cluster, Replicate};
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tpu::{Assignment, Devices};

/// The host of each of the first `cores` cores of `cluster`.
fn hosts(cluster: Cluster, cores: usize, devices: &Devices, ir: &Ir) -> Result<Vec<Name>, Diagnostic> {
    if cluster.enclosing::<Replicate>(ir).is_some() {
        Ok((0..cores).map(|core| relit_tpu::host_alias(core).into()).collect())
    } else if devices.of_kind("TPU").next().is_some() {
        Ok(Assignment::of(*cluster, 1, devices, ir)?.replicas[0].iter().take(cores).map(|core| core.host).collect())
    } else {
        let cpu = devices.of_kind("CPU").find(|cpu| cpu.id == Some(0));
        let cpu = cpu.ok_or_else(|| cluster.error(ir, "has ops for the host, but 'tf.devices' lists no CPU:0"))?;
        Ok(vec![cpu.to_string().into(); cores])
    }
}

/// The launch around it now says where `op` runs.
fn forget_placement(op: Op, ir: &mut Ir) {
    if op.def(ir).attr(tf::DEVICE).is_none() {
        ir.remove_attr(op, tf::DEVICE);
    }
}

/// What the host gets with the compiled program, and names in each transfer.
fn program_key(ir: &mut Ir) -> Value {
    tf::XlaCompileMlirPlaceholderProgramKey::new().result(Type::tensor(&[3], tf_type::string())).value(ir)
}
