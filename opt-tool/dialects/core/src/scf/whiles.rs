//! Simplifying `scf.while`.

use relit_rewrite::prelude::*;

use super::conditionals::{does_nothing, is_inside, yielded};
use super::{Condition, If, While, block_of, end_of};
use crate::arith::{CmpI, Constant};

impl While {
    /// The terminator of the `before` region.
    pub fn test(self, ir: &Ir) -> Condition {
        Condition::wrap(end_of(self.before(ir), ir))
    }

    /// The arguments of the `after` region that the test passes `value` to.
    fn receivers(self, ir: &Ir, value: Value) -> Vec<Value> {
        let passed = self.test(ir).args(ir).iter().zip(self.after(ir).args(ir));
        passed.filter(|&(&operand, _)| operand == value).map(|(_, &arg)| arg).collect()
    }

    /// Puts at the cursor a loop with this one's blocks, whose results are what the test now passes.
    fn retyped(self, ir: &mut Ir) -> While {
        let types = ir.types_of(self.test(ir).args(ir));
        let regions = [self.before(ir), self.after(ir)].map(|region| ir.take_region(region));
        While::wrap(NewOp::like(self, ir).results(types).regions(regions).insert(ir))
    }
}

/// Where the condition is passed to the body, it is true there.
pub(super) fn propagate_condition(op: While, ir: &mut Ir) -> Rewrite {
    let mut receivers = op.receivers(ir, op.test(ir).condition(ir));
    receivers.retain(|arg| !arg.is_unused(ir));
    require(!receivers.is_empty())?;
    let known = Constant::bool(ir, true);
    receivers.into_iter().for_each(|arg| ir.replace_all_uses(arg, known));
    Some(())
}

/// In the body, a repeat of the loop's comparison is true, and its opposite is false.
pub(super) fn propagate_comparison(op: While, ir: &mut Ir) -> Rewrite {
    let test = ir.producer::<CmpI>(op.test(ir).condition(ir))?;
    let (predicate, mut changed) = (test.predicate(ir), None);
    for side in 0..2 {
        for arg in op.receivers(ir, test.operand(ir, side)) {
            let is_alike =
                |it: &CmpI| it.operand(ir, side) == arg && it.operand(ir, 1 - side) == test.operand(ir, 1 - side);
            for repeat in arg.users(ir).filter_map(|user| user.cast(ir)).filter(is_alike).collect::<Vec<_>>() {
                let holds = repeat.predicate(ir) == predicate;
                if holds || repeat.predicate(ir) == predicate.inverted() {
                    changed = Constant::of(holds).at(repeat.location(ir)).replace(repeat, ir);
                }
            }
        }
    }
    changed
}

/// A test that passes on its own arguments passes them in their own order.
pub(super) fn align_arguments(op: While, ir: &mut Ir) -> Rewrite {
    let (test, before, after) = (op.test(ir), block_of(op.before(ir), ir), block_of(op.after(ir), ir));
    let (passed, args) = (test.args(ir), before.args(ir));
    require(passed != args && passed.len() == args.len())?;
    // For each argument, where the test passes it.
    let mut positions = vec![None; args.len()];
    for (position, value) in passed.iter().enumerate() {
        require(value.argument_of(ir) == Some(before))?;
        positions[value.index(ir)] = Some(position);
    }
    let positions: Vec<usize> = positions.into_iter().collect::<Option<_>>()?;
    let args = args.to_vec();
    test.set_args(ir, &args);
    for &position in &positions {
        let old = after.arg(ir, position);
        let new = ir.add_arg(after, old.ty(ir), old.location(ir));
        ir.replace_all_uses(old, new);
    }
    ir.erase_args(after, |at| at < positions.len());
    let aligned = op.retyped(ir);
    for (at, position) in positions.into_iter().enumerate() {
        ir.replace_all_uses(op.results(ir)[position], aligned.results(ir)[at]);
    }
    ir.erase(op)
}

/// What runs just before the test, and only if the loop goes on, belongs to the body.
pub(super) fn sink_conditional(op: While, ir: &mut Ir) -> Rewrite {
    let (test, after) = (op.test(ir), block_of(op.after(ir), ir));
    let guarded = test.previous(ir)?.cast::<If>(ir).filter(|it| it.condition(ir) == test.condition(ir))?;
    let (work, otherwise) = (guarded.then_region(ir), guarded.else_region(ir));
    require(does_nothing(otherwise, ir))?;

    let (passed, before) = (test.args(ir).to_vec(), op.before(ir));
    for captured in work.captures(ir) {
        if captured.region(ir) == Some(before) {
            let arg = ir.add_arg(after, captured.ty(ir), captured.location(ir));
            ir.replace_uses_if(captured, arg, |operand, ir| is_inside(work, ir, operand));
            ir.push_operand(test, captured);
        }
    }
    for (at, value) in passed.iter().enumerate() {
        if value.defining_op(ir) == Some(*guarded) {
            ir.replace_all_uses(after.arg(ir, at), yielded(work, ir)[value.index(ir)]);
        }
    }
    ir.erase(end_of(work, ir));
    ir.inline_block(block_of(work, ir), Place::Start(after), &[]);
    ir.replace(guarded, Vec::from(yielded(otherwise, ir)));
    let results = op.retyped(ir).results(ir)[..passed.len()].to_vec();
    ir.replace(op, results)
}
