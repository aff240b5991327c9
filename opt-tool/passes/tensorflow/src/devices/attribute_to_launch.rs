//! Wraps each TensorFlow op that has a device in a launch on that device.

use relit_analysis::placement::device_of;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::placement::wrap_in_launch;

pub static PASS: Pass = pass!("tf-device-attribute-to-launch", "Wrap each op with a device in a launch", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if let Some(device) = device_of(op, ir).filter(|_| tf::is_tf_op(op, ir) && !op.has(ir, Flags::TERMINATOR)) {
            let results = op.results(ir).to_vec();
            ir.cursor_before(op);
            wrap_in_launch(&[op], &results, device, ir);
        }
    }
    Ok(())
}
