//! The ops with regions.

use relit_ir::control_flow::{Edge, LoopLike, RegionBranch};
use relit_ir::have_compatible_shapes;
use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::regions::{drop_results, wrapped_op};
use relit_tensorflow_dialects::{tf, tf_type};

use super::{ControlNode, While};

pub(super) const INLINING: Inlining = Inlining {
    into: |destination, _, ir| destination.parent(ir).is_some_and(|parent| parent.is::<While>(ir)),
    ..Inlining::ANYTHING
};

/// One of the regions runs, and is given no values.
pub(super) const ALTERNATIVES: RegionBranch = RegionBranch::new(|op, ir, from, _| {
    if from != op {
        return [Edge::leave(ir, from, op)].into_iter().collect();
    }
    let regions = op.regions(ir).iter().filter(|region| !region.is_empty(ir));
    regions.map(|&region| Edge::enter(ir, op, region).without_values()).collect()
});

impl ControlNode {
    /// The one op inside, if the node has just that and yields exactly its results.
    pub fn wrapped(self, ir: &Ir) -> Option<Op> {
        wrapped_op(ir, self.body(ir))
    }
}

pub(super) fn verify_control_node(node: ControlNode, ir: &Ir) -> Verdict {
    ensure!(node, ir, node.body(ir).args(ir).is_empty(), "expects body without any arguments");
    let Some(end) = node.body(ir).terminator(ir) else { return Ok(()) };
    let (yielded, results) = (end.operand_types(ir), ir.types_of(node.outputs(ir)));
    let (given, wanted) = (yielded.len(), results.len());
    ensure!(end, ir, given == wanted, "has {given} operand, but control_node returns {wanted}");
    for (index, (given, wanted)) in yielded.iter().zip(&results).enumerate() {
        ensure!(end, ir, given == wanted, "operand #{index} type mismatch control_node results");
    }
    Ok(())
}

pub(super) fn verify_while(op: While, ir: &Ir) -> Verdict {
    let counts_match = op.operands(ir).len() == op.results(ir).len();
    ensure!(op, ir, counts_match, "number of operands does not match number of results");
    let (tested, updated) = (op.cond(ir).args(ir), op.body(ir).args(ir));
    ensure!(
        op,
        ir,
        tested.len() == updated.len(),
        "number of arguments in condition function does not match number of arguments in body function"
    );
    let fit = tested.iter().zip(updated).all(|(a, b)| have_compatible_shapes(&[a.ty(ir), b.ty(ir)]));
    ensure!(op, ir, fit, "condition function's argument type does not match body function's argument type");
    Ok(())
}

/// Only constants leave a loop: what its regions capture has to be passed in again when they become functions.
pub(super) const LOOP: LoopLike = LoopLike { regions: &[1], is_defined_outside: |_, _, _| false };

/// A loop does not carry what it only passes through, or what nothing reads.
pub(super) fn drop_idle_loop_values(op: While, ir: &mut Ir) -> Rewrite {
    let (cond, body) = (op.cond(ir).entry(ir)?, op.body(ir).entry(ir)?);
    let (end, count) = (body.terminator(ir)?, op.operands(ir).len());
    if body.args(ir).len() != count || end.operands(ir).len() != count {
        return None;
    }
    let (mut changed, mut is_idle) = (false, Vec::new());
    let carriers = |ir: &Ir, index: usize| [body.arg(ir, index), cond.arg(ir, index), op.results(ir)[index]];
    for index in 0..count {
        let (initial, [in_body, in_cond, result]) = (op.operand(ir, index), carriers(ir, index));
        if end.operand(ir, index) == in_body && !orders_effects(in_body, ir) {
            changed = true;
            ir.replace_all_uses(in_body, initial);
            ir.replace_all_uses(in_cond, initial);
            if result.ty(ir) == initial.ty(ir) {
                ir.replace_all_uses(result, initial);
            }
        }
        is_idle.push(carriers(ir, index).iter().all(|value| value.is_unused(ir)));
    }
    if !changed && !is_idle.contains(&true) {
        return None;
    }
    // Nothing uses an idle result, so any value will do in its place.
    let bypasses: Vec<_> = op.operands(ir).iter().zip(&is_idle).map(|(&it, &idle)| idle.then_some(it)).collect();
    [*op, end].into_iter().for_each(|op| ir.erase_operands(op, |index| is_idle[index]));
    [cond, body].into_iter().for_each(|block| ir.erase_args(block, |index| is_idle[index]));
    drop_results(ir, *op, &bypasses)
}

/// A resource that the loop may change stays an operand, which orders the loop among the resource's other users.
fn orders_effects(value: Value, ir: &Ir) -> bool {
    let only_reads = |user: Op| user.has(ir, Flags::TERMINATOR) || user.is::<tf::ReadVariableOp>(ir);
    tf_type::is_resource(value.ty(ir)) && !value.users(ir).all(only_reads)
}

impl super::CustomTf {
    /// The op in a wrapper that has just one, on the wrapper's own operands.
    pub fn wrapped(self, ir: &Ir) -> Option<Op> {
        let block = self.body(ir).only_block(ir)?;
        let (inner, end) = (block.first_op(ir)?, block.terminator(ir)?);
        let is_alone = inner.next(ir) == Some(end) && inner.operands(ir) == block.args(ir);
        (is_alone && end.operands(ir) == inner.results(ir)).then_some(inner)
    }
}
