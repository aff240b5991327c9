//! Putting the ops of a block in an order in which definitions come before uses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use relit_ir::{Block, Flags, Ir, Map, Op, Place};

/// Sorts all ops of `block` but its terminator. Returns false if a cycle had to be broken.
///
/// The order is that of sweeping over the block again and again, each time taking the ops whose operands are ready;
/// when a sweep takes nothing, the first op that is left goes next.
pub fn sort_topologically(ir: &mut Ir, block: Block) -> bool {
    let terminator = block.last_op(ir).filter(|last| last.has(ir, Flags::TERMINATOR));
    let ops: Vec<Op> = block.ops(ir).filter(|&op| Some(op) != terminator).collect();
    let position: Map<Op, usize> = ops.iter().copied().zip(0..).collect();
    let (mut waits_for, mut dependents) = (vec![0usize; ops.len()], vec![Vec::new(); ops.len()]);
    for (user, op) in ops.iter().enumerate() {
        let operands = op.walk::<Op>(ir).into_iter().flat_map(|inner| inner.operands(ir));
        for producer in
            operands.filter_map(|operand| position.get(&operand.defining_op(ir)?).copied()).filter(|&at| at != user)
        {
            waits_for[user] += 1;
            dependents[producer].push(user);
        }
    }

    // Each ready op with the sweep that would reach it.
    let mut ready: BinaryHeap<_> = (0..ops.len()).filter(|&at| waits_for[at] == 0).map(|at| Reverse((0, at))).collect();
    let (mut is_placed, mut first_left, mut is_acyclic) = (vec![false; ops.len()], 0, true);
    while first_left < ops.len() {
        let Reverse((sweep, at)) = ready.pop().unwrap_or_else(|| {
            is_acyclic = false;
            Reverse((0, first_left))
        });
        is_placed[at] = true;
        ir.move_op(ops[at], terminator.map_or(Place::End(block), Place::Before));
        for &user in &dependents[at] {
            waits_for[user] -= 1;
            if waits_for[user] == 0 && !is_placed[user] {
                ready.push(Reverse((sweep + usize::from(user < at), user)));
            }
        }
        first_left += is_placed[first_left..].iter().take_while(|&&placed| placed).count();
    }
    is_acyclic
}
