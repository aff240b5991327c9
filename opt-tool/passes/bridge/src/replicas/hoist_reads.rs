//! Reads a variable of the host once for all replicas, where nothing in the replicate may have changed it before.

use relit_analysis::SideEffects;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Replicate;

use crate::marks;

pub static PASS: Pass = pass!("tf-hoist-broadcast-read", "Read a host's variable once for all replicas", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut effects = None;
    for replicate in function.walk::<Replicate>(ir) {
        for read in replicate.body_block(ir).ops_of::<tf::ReadVariableOp>(ir) {
            let handle = read.resource(ir);
            if !replicate.body(ir).defines(ir, handle)
                && marks::device_of_value(handle, ir).is_some_and(|device| marks::is_kind(&device, "CPU"))
                && effects.get_or_insert_with(|| SideEffects::new(ir, function)).predecessors(*read).is_empty()
            {
                ir.move_op(read, Place::Before(*replicate));
            }
        }
    }
    Ok(())
}
