//! Replaces each `tf_device.launch_func` with a `tf.PartitionedCall` on the same device.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::DEVICE;
use relit_tensorflow_dialects::tf_device::LaunchFunc;

pub static PASS: Pass = pass!("tf-device-convert-launch-func-to-tf-call", "Replace launched functions with calls", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for launch in module.walk::<LaunchFunc>(ir) {
        ir.cursor_before(launch);
        crate::edit::partitioned_call(Attr::symbol(launch.func(ir)), launch.args(ir))
            .attr(DEVICE, launch.device(ir))
            .replace(launch, ir);
    }
    Ok(())
}
