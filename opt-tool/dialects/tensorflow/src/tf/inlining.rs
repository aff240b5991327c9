//! What the inliner may do with TensorFlow's calls and ops.

use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;

use super::{
    CaseRegion, DEVICE, DeviceName, IfRegion, RemoteCall, TPUPartitionedCall, WhileRegion, can_duplicate, cast,
    is_tf_op,
};

pub const RULES: Inlining = Inlining {
    call: may_inline_call,
    into: may_inline_into,
    op: |op, _, ir, copies| !copies || can_duplicate(op, ir),
    cast: |ir, value, ty| (ty.is_tensor() && value.ty(ir).is_tensor()).then(|| cast(ir, value, ty)),
    adjust: inherit_device,
};

/// A call that runs elsewhere stays, and so does one whose callee asks for that and is not to be compiled.
fn may_inline_call(call: Op, callee: Function, ir: &Ir, _: bool) -> bool {
    !call.is::<TPUPartitionedCall>(ir)
        && !call.is::<RemoteCall>(ir)
        && (callee.has_attr(ir, "tf._XlaMustCompile") || callee.read(ir, "tf._noinline") != Some(true))
}

fn may_inline_into(destination: Region, source: Region, ir: &Ir) -> bool {
    let is_control_flow = |op: Op| op.is::<IfRegion>(ir) || op.is::<CaseRegion>(ir) || op.is::<WhileRegion>(ir);
    destination.parent(ir).is_some_and(is_control_flow) && source.only_block(ir).is_some()
}

/// TensorFlow's ops run where the call did, as far as their own devices leave that open.
fn inherit_device(call: Op, inlined: &[Op], ir: &mut Ir) {
    let Some(inherited) = call.read::<&str>(ir, DEVICE) else { return };
    let Some(outer) = DeviceName::parse(inherited) else { return };
    let ops = inlined.iter().flat_map(|&op| op.walk::<Op>(ir));
    for op in ops.filter(|&op| is_tf_op(op, ir)).collect::<Vec<_>>() {
        match op.read::<&str>(ir, DEVICE).filter(|own| !own.is_empty()).map(DeviceName::parse) {
            None => ir.set_attr(op, DEVICE, inherited),
            Some(Some(own)) => ir.set_attr(op, DEVICE, own.within(outer.clone()).to_string().as_str()),
            Some(None) => {}
        }
    }
}
