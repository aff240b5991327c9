//! Makes each `tf.Case` that branches on the kind of its device take the default branch, which is the last.
//! Those branches are implementations of one function. A `tf.DeviceIndex` that anything else sees stays.

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{Case, DeviceIndex};

pub static PASS: Pass = pass!("tf-device-index-selector", "Choose the default implementation for tf.DeviceIndex", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<DeviceIndex>(ir) {
        let only_selects = |it: relit_ir::Use| it.user(ir).is::<Case>(ir) && it.index(ir) == 0;
        if op.result(ir).uses(ir).all(only_selects) && op.result_type(ir).rank().is_none_or(|rank| rank == 0) {
            let last = Dense::from_i64s(Type::tensor(&[], Type::i32()), [op.device_names(ir).len() as i64]);
            ir.cursor_before(op);
            let last = arith::Constant::of(last).value(ir);
            ir.replace(op, [last]);
        }
    }
    Ok(())
}
