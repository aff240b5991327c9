//! Setting the device of an op.

use relit_analysis::placement;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};
use relit_tensorflow_dialects::tf_device::Launch;

/// Puts on `device` each op in `root` whose device is empty, and each of TensorFlow's ops that has none.
pub fn assign_missing(root: Op, device: Name, ir: &mut Ir) {
    for op in root.walk::<Op>(ir) {
        if op.attr(ir, DEVICE).and_then(Attr::as_str).map_or(tf::is_tf_op(op, ir), str::is_empty) {
            ir.set_attr(op, DEVICE, device);
        }
    }
}

/// Moves `ops` into a launch at the cursor that returns `results`. Only those whose definition has a device keep it.
pub fn wrap_in_launch(ops: &[Op], results: &[Value], device: Name, ir: &mut Ir) -> Launch {
    for &op in ops {
        if op.def(ir).attr(DEVICE).is_none() {
            ir.remove_attr(op, DEVICE);
        }
    }
    placement::launch(ops, results, device, ir)
}
