//! Tells each op that enqueues embeddings which of its host's cores its replica runs on.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tpu::Devices;

use crate::embedding;

pub static PASS: Pass =
    pass!("tf-replica-id-to-device-ordinal", "Set the core of embedding ops from their replica", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let replica_of =
        |op: Op| Some((op, op.read::<i64>(ir, "_xla_replica_id").filter(|_| embedding::is_enqueue(op, ir))?));
    let ops: Vec<(Op, i64)> = function.walk(ir).into_iter().filter_map(replica_of).collect();
    let Some(module) = function.enclosing::<Module>(ir).filter(|_| !ops.is_empty()) else { return Ok(()) };
    let cores = Devices::of(*module, ir)?.tpu_tasks().map_or(0, |tasks| tasks[0].cores.len() as i64);
    for (op, replica) in ops.into_iter().filter(|_| cores > 0) {
        ir.set_attr(op, "device_ordinal", Attr::i64(replica % cores));
    }
    Ok(())
}
