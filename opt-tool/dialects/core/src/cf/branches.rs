//! Simplifying branches.

use relit_ir::interfaces::{Branch, NewOperands};
use relit_rewrite::prelude::*;

use super::{Assert, Br, CondBr, Target};
use crate::arith::{Constant, Select};
use crate::ub::Unreachable;

/// The branch and the successor's index, if just one edge leads to `block`.
pub(super) fn only_edge_into(block: Block, ir: &Ir) -> Option<(Op, usize)> {
    let mut edges = block.incoming(ir);
    if edges.len() == 1 { edges.next() } else { None }
}

/// Replaces a branch with a jump to one of its successors.
pub(super) fn jump_instead(branch: impl View, ir: &mut Ir, successor: usize) -> Rewrite {
    Br::to(&Target::of(branch, ir, successor)).replace(branch, ir)
}

/// An assertion of `true` does nothing.
pub(super) fn erase_true_assertion(op: Assert, ir: &mut Ir) -> Rewrite {
    require(op.arg(ir).constant(ir)?.as_bool()?)?;
    ir.erase(op)
}

/// A block that only one jump leads to continues the block of that jump.
pub(super) fn merge_only_successor(op: Br, ir: &mut Ir) -> Rewrite {
    let (block, next) = (op.block(ir)?, op.dest(ir));
    only_edge_into(next, ir)?;
    // Only an unreachable cycle can pass a block its own arguments and be its one way in.
    if next == block || op.operands(ir).iter().any(|operand| operand.argument_of(ir) == Some(next)) {
        return None;
    }
    let operands = op.operands(ir).to_vec();
    ir.erase(op);
    ir.inline_block(next, Place::End(block), &operands);
    Some(())
}

/// The jump of a block that does nothing else, and whose arguments nothing else uses.
fn lone_jump(block: Block, ir: &Ir) -> Option<Br> {
    let jump = block.first_op(ir)?.cast::<Br>(ir)?;
    block.args(ir).iter().all(|arg| arg.users(ir).all(|user| user == *jump)).then_some(jump)
}

/// The jumps that follow one another from `block` on. `None` if they form a cycle, along which skipping would not end.
fn jumps_from(block: Block, ir: &Ir) -> Option<Vec<Br>> {
    let (ending, mut seen) = (|block: Block| block.last_op(ir)?.cast::<Br>(ir), Set::new());
    let jumps = std::iter::successors(ending(block), |jump| ending(jump.dest(ir)));
    jumps.map(|jump| seen.insert(*jump).then_some(jump)).collect()
}

/// Sends one edge of `op` past its block, if that only jumps on. Other operands for the edge are left in `changes`.
fn skip_block(op: impl View, ir: &mut Ir, successor: usize, changes: &mut Vec<NewOperands>) -> Rewrite {
    let op = op.op();
    let (block, passed) = (op.successors(ir)[successor], op.forwarded_operands(ir, successor)?);
    let jump = lone_jump(block, ir)?;
    let resolve = |&value: &Value| if value.argument_of(ir) == Some(block) { passed[value.index(ir)] } else { value };
    let operands: Vec<Value> = jump.operands(ir).iter().map(resolve).collect();
    changes.extend((operands != passed).then_some((successor, operands)));
    ir.set_successor(op, successor, jump.dest(ir));
    Some(())
}

/// A branch to a block that only jumps on goes straight to where that leads.
pub(super) fn skip_empty_blocks(op: Op, ir: &mut Ir) -> Rewrite {
    /// A longer chain is shortened as a whole, or each branch into it would go through all of it again.
    const SHORT_CHAIN: usize = 16;
    let (mut changed, mut changes) = (None, Vec::new());
    for successor in 0..op.successors(ir).len() {
        let block = op.successors(ir)[successor];
        let Some(chain) = lone_jump(block, ir).and_then(|_| jumps_from(block, ir)) else { continue };
        if chain.len() > SHORT_CHAIN {
            for jump in chain.into_iter().rev() {
                let mut own = Vec::new();
                skip_block(jump, ir, 0, &mut own);
                ir.set_forwarded(*jump, &own);
            }
        }
        changed = skip_block(op, ir, successor, &mut changes).or(changed);
    }
    ir.set_forwarded(op, &changes);
    changed
}

/// A branch on a constant is a jump.
pub(super) fn constant_condition(op: Op, ir: &mut Ir) -> Rewrite {
    let taken = (op.interface::<Branch>(ir)?.taken)(op, ir, &[Some(op.operand(ir, 0).constant(ir)?)])?;
    jump_instead(op, ir, taken)
}

/// A branch to one block either way is a jump. If nothing else leads there, differing operands are selected.
pub(super) fn same_destination(op: CondBr, ir: &mut Ir) -> Rewrite {
    let block = op.true_dest(ir);
    require(block == op.false_dest(ir))?;
    let (mut target, other) = (Target::of(op, ir, 0), Target::of(op, ir, 1));
    require(target == other || block.incoming(ir).len() == 2)?;
    for (operand, other) in target.operands.iter_mut().zip(other.operands).filter(|(a, b)| **a != *b) {
        *operand = Select::new(op.condition(ir), *operand, other).value(ir);
    }
    Br::to(&target).replace(op, ir)
}

/// A branch on the condition that led to its block goes the same way.
pub(super) fn repeated_condition(op: CondBr, ir: &mut Ir) -> Rewrite {
    let (earlier, successor) = only_edge_into(op.block(ir)?, ir)?;
    require(earlier.cast::<CondBr>(ir)?.condition(ir) == op.condition(ir))?;
    jump_instead(op, ir, successor)
}

/// In a block that only one side of a branch leads to, the condition is known.
pub(super) fn propagate_condition(op: CondBr, ir: &mut Ir) -> Rewrite {
    let (condition, mut changed) = (op.condition(ir), None);
    for (block, holds) in [(op.true_dest(ir), true), (op.false_dest(ir), false)] {
        if condition.has_one_use(ir) || only_edge_into(block, ir).is_none() {
            continue;
        }
        let operands = block.ops(ir).flat_map(|user| user.operand_uses(ir));
        let uses: Vec<_> = operands.filter(|operand| operand.value(ir) == condition).collect();
        if !uses.is_empty() {
            let known = Constant::bool(ir, holds);
            uses.into_iter().rev().for_each(|operand| ir.set_use(operand, known));
            changed = Some(());
        }
    }
    changed
}

/// A branch never goes to a block that is nothing but `ub.unreachable`.
pub(super) fn avoid_unreachable(op: CondBr, ir: &mut Ir) -> Rewrite {
    let is_dead_end = |block: &Block| block.first_op(ir).is_some_and(|first| first.is::<Unreachable>(ir));
    let avoided = op.successors(ir).iter().position(is_dead_end)?;
    jump_instead(op, ir, 1 - avoided)
}
