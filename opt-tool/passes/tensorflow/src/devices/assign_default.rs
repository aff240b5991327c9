//! Puts each TensorFlow op that has no device, and any op whose device is empty, on a default one.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tf-simple-device-assignment", "Put ops without a device on a default one", run);

options! {
    pub struct Options {
        /// The device
        default_device: String = "cpu",
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    super::placement::assign_missing(*function, cx.default_device.as_str().into(), ir);
    Ok(())
}
