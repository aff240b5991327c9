//! Runs the ops on a packed variable, which stands for one variable in each replica, on the core that executes with it.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};

use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-tpu-colocate-composite-resource-ops", "Put the ops on packed variables on their TPU core", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let core = relit_tpu::core_alias(0);
    for replicate in function.walk::<Replicate>(ir) {
        let executes_on_core = |launch: Launch| {
            launch.device(ir) == core
                && launch
                    .wrapped_op(ir)
                    .is_some_and(|op| op.is::<tf::TPUExecute>(ir) || op.is::<tf::TPUExecuteAndUpdateVariables>(ir))
        };
        if !replicate.walk(ir).into_iter().any(executes_on_core) {
            continue;
        }
        let mut pending = replicate.split_args(ir).1.to_vec();
        pending.retain(|arg| relit_tensorflow_dialects::tf_type::is_resource(arg.ty(ir)));
        while let Some(handle) = pending.pop() {
            for user in handle.users(ir).collect::<Vec<_>>() {
                let is_placed = user.ancestors(ir).take_while(|&op| op != *replicate).any(|op| op.is::<Launch>(ir));
                if let Some(identity) = user.cast::<tf::Identity>(ir) {
                    pending.push(identity.output(ir));
                } else if !is_placed && !user.has(ir, Flags::TERMINATOR) {
                    wrappers::launch_in_place(user, core.as_str(), ir);
                }
            }
        }
    }
    Ok(())
}
