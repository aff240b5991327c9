//! Puts each TensorFlow op that has no device, and any op whose device is empty, on a default one.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-simple-device-assignment", "Put ops without a device on a default one", run)
    .with_options(&[PassOption::text("default-device", "cpu", "The device")]);

fn run(function: Func, ir: &mut Ir, cx: &PassContext) -> Verdict {
    super::placement::assign_missing(*function, cx.text("default-device").into(), ir);
    Ok(())
}
