//! Puts each TensorFlow op that has no device, and any op whose device is empty, on the `tf.device` of its function.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("tf-device-assignment-by-func-attr", "Put ops without a device on that of their function", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    if let Some(device) = function.read::<Name>(ir, "tf.device").filter(|device| !device.is_empty()) {
        super::placement::assign_missing(*function, device, ir);
    }
    Ok(())
}
