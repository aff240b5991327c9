//! Erases each `tf.Identity` and `tf.IdentityN` that copies values to the device they are on already.
//!
//! A value that states no device is taken to be on any, and the runtime moves values to and from a TPU by itself.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};

pub static PASS: Pass = pass!("tf-tensor-device-copy", "Erase identities that copy within one device", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut copies: Vec<Op> = function.walk::<tf::Identity>(ir).into_iter().map(View::op).collect();
    copies.extend(function.walk::<tf::IdentityN>(ir).into_iter().map(View::op));
    for op in copies {
        let can_go = |(&from, &to): (&Value, &Value)| {
            is_on(from, op.read(ir, DEVICE), function.function(), ir) && tf::can_stand_for(ir, to, from)
        };
        if !op.reads_reference(ir) && op.operands(ir).iter().zip(op.results(ir)).all(can_go) {
            ir.replace(op, Vec::from(op.operands(ir)));
        }
    }
    Ok(())
}

fn is_on(value: Value, device: Option<Name>, function: Function, ir: &Ir) -> bool {
    let stated = match value.defining_op(ir) {
        _ if device.is_some_and(|device| device.contains("TPU")) => None,
        Some(op) if op.is::<tf::TPUExecute>(ir) || op.is::<tf::TPUExecuteAndUpdateVariables>(ir) => None,
        Some(op) => op.attr(ir, DEVICE),
        None if value.block(ir) == function.entry(ir) => function.arg_attr(ir, value.index(ir), "tf.device"),
        None => return false,
    };
    stated.and_then(Attr::as_name).is_none_or(|stated| Some(stated) == device)
}
