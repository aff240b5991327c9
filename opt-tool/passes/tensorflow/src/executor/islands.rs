//! What several passes do to islands.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, split_operands};

/// The graph that must be all that the first block of `function` does. `None` for a declaration.
pub fn only_graph(function: Function, ir: &Ir) -> Result<Option<Graph>, Diagnostic> {
    let Some(body) = function.entry(ir) else { return Ok(None) };
    let first = body.first_op(ir).filter(|_| body.ops(ir).take(3).count() == 2);
    let refusal = || function.plain_error(ir, "expected function to contain only a graph_op");
    first.and_then(|op| op.cast(ir)).map(Some).ok_or_else(refusal)
}

/// The ops of an island, without its yield.
pub fn inner_ops(island: Island, ir: &Ir) -> Vec<Op> {
    island.body_block(ir).ops_before_terminator(ir).collect()
}

/// Gives an island without ops the one op that a node needs: a `NoOp`, or an identity of what it yields.
/// One that yields anything but TensorFlow's tensors has no such op, and stays empty.
pub fn fill_empty(island: Island, ir: &mut Ir) {
    let end = island.yield_op(ir);
    let values = end.operands(ir).to_vec();
    if !values.iter().all(|value| relit_tensorflow_dialects::tf_type::is_valid_tensor(value.ty(ir))) {
        return;
    }
    let node = match values[..] {
        [] => tf::NoOp::new().untyped(),
        [value] => tf::Identity::new(value).untyped(),
        _ => tf::IdentityN::new(&values).untyped(),
    };
    ir.cursor_before(end);
    let node = node.at(island.location(ir)).results(ir.types_of(&values)).insert(ir);
    ir.set_operands(end, Vec::from(node.results(ir)));
}

/// Moves `op` into an island of its own at the cursor, whose outputs take over its uses.
pub fn isolate(op: Op, control_inputs: &[Value], ir: &mut Ir) -> Island {
    let island = Island::around(ir, op, control_inputs);
    let end = *island.yield_op(ir);
    for index in 0..op.results(ir).len() {
        ir.replace_uses_if(op.results(ir)[index], island.outputs(ir)[index], |operand, ir| operand.user(ir) != end);
    }
    island
}

/// Gives each op of these islands an island of its own. Their control edges are dropped, to be computed anew.
pub fn split(islands: &[Island], ir: &mut Ir) {
    let mut emptied = Vec::new();
    for &island in islands {
        let ops = inner_ops(island, ir);
        if ops.is_empty() {
            fill_empty(island, ir);
        } else if island.wrapped_op(ir).is_none() {
            ir.cursor_before(island);
            for op in ops {
                isolate(op, &[], ir);
            }
            bypass_outputs(island, ir);
            emptied.push(island);
        }
    }
    // One node may wait for very many of them, so it loses them all at once.
    let dropped: Set<Value> = emptied.iter().map(|island| island.control(ir)).collect();
    let (mut waiting, mut seen): (Vec<Op>, _) = (emptied.iter().flat_map(|it| it.users(ir)).collect(), Set::new());
    waiting.retain(|&node| seen.insert(node));
    for node in waiting {
        let is_dropped: Vec<bool> = node.operands(ir).iter().map(|operand| dropped.contains(operand)).collect();
        ir.erase_operands(node, |index| is_dropped[index]);
    }
    emptied.into_iter().for_each(|island| _ = ir.erase(island));
}

/// Makes the users of an island's outputs use what it yields.
pub fn bypass_outputs(island: Island, ir: &mut Ir) {
    for (output, yielded) in island.outputs(ir).to_vec().into_iter().zip(island.yield_op(ir).operands(ir).to_vec()) {
        ir.replace_all_uses(output, yielded);
    }
}

/// Gives a node of a graph these control inputs in place of its own.
pub fn set_control_inputs(node: Op, controls: &[Value], ir: &mut Ir) {
    let first = split_operands(node, ir).0.len();
    ir.splice_operands(node, first..node.operands(ir).len(), controls);
}

/// The node of `graph` that defines each value that `node` uses, directly or inside.
pub fn input_nodes(node: Op, graph: Block, ir: &Ir) -> impl Iterator<Item = Op> {
    let values = node.operands(ir).iter().copied().chain(node.captures(ir));
    values.filter_map(|value| value.defining_op(ir)).filter(move |producer| producer.block(ir) == Some(graph))
}
