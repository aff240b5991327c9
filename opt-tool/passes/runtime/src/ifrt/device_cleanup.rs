//! Removes the device from each TensorFlow op, since IFRT places a program as a whole.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("tf-device-cleanup", "Remove the device attribute of each TensorFlow op", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if tf::is_tf_op(op, ir) && op.def(ir).attr(tf::DEVICE).is_none() {
            ir.remove_attr(op, tf::DEVICE);
        }
    }
    Ok(())
}
