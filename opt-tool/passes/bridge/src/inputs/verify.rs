//! Checks of what one part of the bridge hands to the next.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Launch};

use crate::marks::ON_HOST;

pub static CLUSTERED: Pass = pass!("verify-clustering-pass", "Check that clustering is complete", clustered);
pub static EXTRACTED: Pass =
    pass!("verify-no-outside-compilation-markers", "Check that no launch is marked for the host", extracted);
pub static LOWERED: Pass =
    pass!("verify-input-dialect-to-executor-pass", "Check that a function can become a graph", lowered);

fn is_of_bridge(op: Op, ir: &Ir) -> bool {
    ["builtin", "func", "tf", "tf_device"].contains(&op.dialect_name(ir))
}

fn clustered(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if !is_of_bridge(op, ir) {
            let dialect = op.dialect_name(ir);
            return Err(op.plain_error(ir, format_args!("op is in dialect {dialect} not in tf functional dialect")));
        }
        if op.has_attr(ir, ON_HOST) {
            let message =
                format!("op has outside compilation attribute {ON_HOST} which is not allowed after clustering");
            return Err(op.plain_error(ir, message));
        }
    }
    Ok(())
}

fn extracted(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut launched = function.walk::<Launch>(ir).into_iter().flat_map(|launch| launch.walk::<Op>(ir));
    match launched.find(|op| op.has_attr(ir, ON_HOST)) {
        Some(op) => Err(op.error(ir, format_args!("is in a launch and still has the attribute {ON_HOST}"))),
        None => Ok(()),
    }
}

fn lowered(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if !is_of_bridge(op, ir) {
            let dialect = op.dialect_name(ir);
            return Err(op.plain_error(ir, format_args!("op is in dialect {dialect} which is not an accepted dialect")));
        }
        if op.is::<ClusterFunc>(ir) {
            let message = format!("failed TF functional to executor validation, op {} is not allowed", op.name(ir));
            return Err(op.plain_error(ir, message));
        }
    }
    Ok(())
}
