//! Removes from the ops inside each cluster the marks and devices that only meant something outside it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::DEVICE;
use relit_tensorflow_dialects::tf_device::Cluster;

use crate::marks::{self, CLUSTER, DEVICE_TYPE};

pub static PASS: Pass = pass!("tf-tpu-cleanup-cluster-attributes", "Remove marks and devices inside clusters", run);

/// Asks for the device of another op.
pub(crate) const COLOCATION: &str = "_class";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in module.walk::<Cluster>(ir) {
        for op in cluster.body(ir).walk::<Op>(ir).into_iter().filter(|op| !op.is::<Cluster>(ir)).collect::<Vec<_>>() {
            remove_marks(op, ir);
            ir.remove_attr(op, COLOCATION);
        }
    }
    Ok(())
}

/// A device stays if it picks one core of the replica, or the op's definition has it.
pub(super) fn remove_marks(op: Op, ir: &mut Ir) {
    ir.remove_attr(op, CLUSTER);
    ir.remove_attr(op, DEVICE_TYPE);
    if !marks::is_on_replicated_core(op, ir) && op.def(ir).attr(DEVICE).is_none() {
        ir.remove_attr(op, DEVICE);
    }
}
