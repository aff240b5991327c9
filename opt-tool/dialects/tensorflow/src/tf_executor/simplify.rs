//! Graphs and islands that need not be there.

use super::*;
use crate::regions::lone_terminator;

/// A graph of at most one island is the ops of that island.
pub fn trivial_graph(graph: Graph, ir: &mut Ir) -> Rewrite {
    let fetch = *graph.fetch(ir);
    let mut results = split_operands(fetch, ir).0.to_vec();
    if let Some(node) = fetch.previous(ir) {
        let island = node.cast::<Island>(ir).filter(|island| island.previous(ir).is_none())?;
        for result in results.iter_mut().filter(|result| result.defining_op(ir) == Some(node)) {
            *result = island.yield_op(ir).fetches(ir)[result.index(ir)];
        }
        let ops: Vec<Op> = island.body_block(ir).ops_before_terminator(ir).collect();
        ops.into_iter().for_each(|op| ir.move_op(op, Place::Before(*graph)));
    }
    ir.replace(graph, results)
}

/// An empty island that only waits for one control input is that input.
pub fn forwarded_control(island: Island, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let ([input], []) = (island.control_inputs(ir), island.outputs(ir)) else { return None };
    lone_terminator(ir, island.body(ir)).map(|_| (*input).into())
}

/// An empty island that waits for nothing is the one value that it yields, or nothing at all.
pub fn empty_island(island: Island, ir: &mut Ir) -> Rewrite {
    match *lone_terminator(ir, island.body(ir))?.operands(ir) {
        [] => idle_control(*island, ir),
        [value] if island.operands(ir).is_empty() && island.control(ir).is_unused(ir) => {
            ir.replace_all_uses(island.result(ir), value);
            ir.erase(island)
        }
        _ => None,
    }
}

/// Nothing need wait for an op that waits for nothing and does nothing.
pub fn idle_control(op: Op, ir: &mut Ir) -> Rewrite {
    require(op.operands(ir).is_empty())?;
    let control = op.result(ir);
    while let Some(operand) = control.uses(ir).take(1).last() {
        let position = operand.index(ir);
        ir.erase_operands(operand.user(ir), |index| index == position);
    }
    ir.erase(op)
}
