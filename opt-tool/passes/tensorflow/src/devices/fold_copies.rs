//! Erases each `tf.Identity` and `tf.IdentityN` that copies values to the device they are on already.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::placement::device_of;
use crate::edit::remove_identities;

pub static PASS: Pass = pass!("tf-tensor-device-copy", "Erase identities that copy within one device", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    remove_identities(*function, ir, |op, from, ir| is_on(from, device_of(op, ir), function.function(), ir));
    Ok(())
}

fn is_on(value: Value, device: Option<Name>, function: Function, ir: &Ir) -> bool {
    match value.defining_op(ir) {
        // The runtime moves the results of a TPU program by itself.
        Some(op) if op.is::<tf::TPUExecute>(ir) && device.is_some_and(|device| device.contains("TPU")) => true,
        Some(op) => device_of(op, ir) == device,
        None => {
            let stated = function.arg_attr(ir, value.index(ir), "tf.device").and_then(Attr::as_name);
            value.block(ir) == function.entry(ir) && stated.filter(|stated| !stated.is_empty()) == device
        }
    }
}
