//! Lowering to MLRT, and tidying the result.

pub mod assign_op_key;
mod awaits;
pub mod fuse;
pub mod loops;
pub mod parallelize;
pub mod pre_parallel;
pub mod rewrite_ifrt_load_variable;
pub mod set_tpu_host_allocator;
pub mod tf_to_mlrt;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::functions;
use crate::lowering::is_tpu_program;

/// On a TensorFlow op: the number under which the runtime keeps its kernel.
const OP_KEY: &str = "__op_key";

/// On a TensorFlow op: the device whose memory its results get. The only one is that of the TPU's host.
const CUSTOM_DEVICE: &str = "tf_mlrt.custom_device";
const TPU_HOST: &str = "tpu_host_device";

/// How the names start of the kernels that finish on another thread: they wait for a device, a peer or a queue.
const ASYNC_KERNELS: &[&str] = &[
    "BarrierInsertMany",
    "BarrierTakeMany",
    "Collective",
    "MutexLock",
    "QueueDequeue",
    "QueueEnqueue",
    "Recv",
    "RemoteCall",
    "Unbatch",
    "XlaLaunch",
    "_HostRecv",
    "_Recv",
];

/// A kernel that is not TensorFlow's own may wait for anything.
fn may_block(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::UNREGISTERED) && op.effects(ir).is_none()
        || ASYNC_KERNELS.iter().any(|name| op.def(ir).mnemonic().starts_with(name))
}

/// Has the kernel that computes `input`, if there is one, use memory that a TPU can copy from directly.
fn produce_for_tpu(input: Value, ir: &mut Ir) {
    let is_computed = |op: &Op| needs_kernel(*op, ir) && !op.is::<tf::Const>(ir) && !is_tpu_program(*op, ir);
    if let Some(producer) = input.defining_op(ir).filter(is_computed) {
        ir.set_attr(producer, CUSTOM_DEVICE, Attr::string(TPU_HOST));
    }
}

/// Whether `op` runs as a TensorFlow kernel, rather than as an op that MLRT has for it.
fn needs_kernel(op: Op, ir: &Ir) -> bool {
    let has_own_op = functions::is_control_flow(op, ir)
        || op.is::<tf::BatchFunction>(ir)
        || op.is::<tf::IfrtRestoreVariableOp>(ir)
        || op.is::<tf::TfrtGetResource>(ir)
        || op.is::<tf::TfrtSetResource>(ir);
    tf::is_tf_op(op, ir) && !has_own_op && op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR)
}
