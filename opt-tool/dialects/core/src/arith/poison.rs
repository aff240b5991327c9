//! Where poison can come from.

use relit_rewrite::prelude::*;

use super::{FPToSI, FPToUI, FastMath, Overflow, ShLI, ShRSI, ShRUI};
use crate::ub::is_poison;

fn can_make_poison(op: Op, ir: &Ir) -> bool {
    [ShLI::DEF, ShRSI::DEF, ShRUI::DEF, FPToSI::DEF, FPToUI::DEF].contains(&op.def(ir))
        || op.constant(ir).is_some_and(is_poison)
        || op.has_attr(ir, "isExact")
        || op.read(ir, "overflowFlags").is_some_and(|flags: Overflow| flags != Overflow::NONE)
        || op
            .read(ir, "fastmath")
            .is_some_and(|it: FastMath| it.contains(FastMath::NNAN) || it.contains(FastMath::NINF))
}

/// Whether an op among those that compute `value` can make poison, or they are too many to tell.
pub(crate) fn may_be_poison(value: Value, ir: &Ir) -> bool {
    const MOST_OPS: usize = 64;
    let (mut pending, mut seen) = (Vec::from_iter(value.defining_op(ir)), Set::new());
    while let Some(op) = pending.pop() {
        if seen.len() > MOST_OPS || can_make_poison(op, ir) {
            return true;
        }
        if seen.insert(op) {
            pending.extend(op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)));
        }
    }
    false
}
