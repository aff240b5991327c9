//! What TensorFlow's TPU programs keep in attributes: the machine's devices, its topology, and compile metadata.
//!
//! This crate may depend on `ir`, `protobuf`, other formats and the TensorFlow dialects. It has no pass.

mod assignment;
mod devices;
pub mod metadata;

pub use assignment::{Assignment, Core};
pub use devices::Devices;
use relit_ir::{Diagnostic, FromAttr, Ir, Op};

pub const CORES_PER_REPLICA: &str = "num_cores_per_replica";

/// The value of an attribute that a cluster must have.
pub fn required<T: FromAttr>(cluster: Op, name: &str, ir: &Ir) -> Result<T, Diagnostic> {
    cluster.read(ir, name).ok_or_else(|| cluster.error(ir, format_args!("requires attribute '{name}'")))
}

/// How many cores each replica of a cluster runs on.
pub fn cores_per_replica(cluster: Op, ir: &Ir) -> Result<usize, Diagnostic> {
    /// Far above any real system; it keeps a short line from asking for any amount of memory.
    const MOST: i64 = 1 << 20;
    let cores: i64 = required(cluster, CORES_PER_REPLICA, ir)?;
    relit_ir::ensure!(
        cluster,
        ir,
        (1..=MOST).contains(&cores),
        "'{CORES_PER_REPLICA}' must be 1 to {MOST}, got {cores}"
    );
    Ok(cores as usize)
}

/// What a replicate calls one core of whichever replica is running.
pub fn core_alias(core: usize) -> String {
    format!("TPU_REPLICATED_CORE_{core}")
}

/// What a replicate calls the host of that core.
pub fn host_alias(core: usize) -> String {
    format!("TPU_REPLICATED_HOST_{core}")
}
