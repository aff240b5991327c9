//! Moving what every iteration repeats out of a loop.

use std::collections::VecDeque;

use relit_ir::control_flow::LoopLike;
use relit_ir::{Flags, Ir, Op, Place, Value};

/// Hoists the invariant ops that `may_move`. Does nothing unless `the_loop` is [`LoopLike`].
pub fn hoist_invariants(ir: &mut Ir, the_loop: Op, may_move: impl Fn(Op, &Ir) -> bool) {
    let Some(rules) = the_loop.interface::<LoopLike>(ir) else { return };
    for &index in rules.regions {
        let region = the_loop.region(ir, index);
        let mut pending: VecDeque<Op> = region.ops(ir).collect();
        while let Some(op) = pending.pop_front() {
            let is_outside = |&value: &Value| (rules.is_defined_outside)(the_loop, ir, value);
            if op.parent_region(ir) == Some(region)
                && !op.has(ir, Flags::TERMINATOR)
                && op.operands(ir).iter().all(is_outside)
                && may_move(op, ir)
                && op.captures(ir).iter().all(is_outside)
            {
                ir.move_op(op, Place::Before(the_loop));
                pending.extend(op.users(ir));
            }
        }
    }
}
