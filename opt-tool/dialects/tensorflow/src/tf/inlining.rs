//! What the inliner may do with TensorFlow's calls and ops.

use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;

use super::{CaseRegion, DEVICE, IfRegion, RemoteCall, TPUPartitionedCall, WhileRegion, can_duplicate, cast, is_tf_op};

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

/// TensorFlow's ops that have no device of their own run where the call did.
fn inherit_device(call: Op, inlined: &[Op], ir: &mut Ir) {
    let device = |op: Op, ir: &Ir| op.read::<Name>(ir, DEVICE).filter(|device| !device.is_empty());
    let Some(inherited) = device(call, ir) else { return };
    for &op in inlined {
        if is_tf_op(op, ir) && device(op, ir).is_none() {
            ir.set_attr(op, DEVICE, inherited);
        }
    }
}
