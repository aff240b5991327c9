//! Replaces each `tf_device.launch_func` with a partitioned call on the same device, stateful if its function is.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::{partitioned_call, stateful_call};
use relit_tensorflow_dialects::tf::{DEVICE, may_have_side_effects};
use relit_tensorflow_dialects::tf_device::LaunchFunc;

pub static PASS: Pass = pass!("tf-device-convert-launch-func-to-tf-call", "Replace launched functions with calls", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for launch in module.walk::<LaunchFunc>(ir) {
        ir.cursor_before(launch);
        let (callee, device) = (launch.func(ir), launch.device(ir));
        if is_pure(launch, ir) {
            partitioned_call(Attr::symbol(callee), launch.args(ir)).annotate(DEVICE, device).replace(launch, ir);
        } else {
            stateful_call(callee, launch.args(ir)).annotate(DEVICE, device).replace(launch, ir);
        }
    }
    Ok(())
}

fn is_pure(launch: LaunchFunc, ir: &Ir) -> bool {
    let callee = ir.find_symbol::<Function>(launch, launch.func(ir)).filter(|it| !it.is_declaration(ir));
    callee.is_some_and(|callee| !callee.children(ir).any(|op| may_have_side_effects(op, ir)))
}
