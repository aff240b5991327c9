//! The ops with regions.

use relit_ir::control_flow::{Edge, RegionBranch};
use relit_ir::have_compatible_shapes;
use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;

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
        let block = self.body(ir).only_block(ir)?;
        let (inner, end) = (block.first_op(ir)?, block.last_op(ir)?);
        (inner.next(ir) == Some(end) && inner.results(ir) == end.operands(ir)).then_some(inner)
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
