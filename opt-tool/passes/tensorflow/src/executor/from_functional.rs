//! Wraps the body of a function of one block in a graph of one island, unless it is a graph already.

use relit_core_dialects::func::{Func, Return};
use relit_ir::verify::verify_op;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Fetch, Graph, Island, Yield};

pub static PASS: Pass =
    pass!("tf-functional-to-executor-conversion", "Wrap each function's body in a graph of one island", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(body) = function.body(ir).only_block(ir) else { return Ok(()) };
    let ops: Vec<Op> = body.ops_before_terminator(ir).collect();
    let Some(end) = body.last_op(ir).and_then(|last| last.cast::<Return>(ir)) else { return Ok(()) };
    if matches!(ops[..], [only] if only.is::<Graph>(ir)) {
        return Ok(());
    }

    let (returned, types) = (end.operands(ir).to_vec(), end.operand_types(ir));
    ir.set_cursor(Place::Start(body));
    let graph = Graph::create(ir, &types);
    ir.set_cursor(Place::End(graph.body_block(ir)));
    let island = Island::create(ir, &types, &[]);
    // Without an output to fetch, only its control keeps the island alive.
    Fetch::new(if types.is_empty() { island.results(ir) } else { island.outputs(ir) }).insert(ir);
    ir.set_cursor(Place::End(island.body_block(ir)));
    ops.iter().for_each(|&op| ir.insert(op));
    Yield::new(returned).insert(ir);
    ir.set_operands(end, Vec::from(graph.results(ir)));
    // An op of another dialect may have to be directly in a function.
    ops.into_iter().filter(|&op| !tf::is_tf_op(op, ir)).try_for_each(|op| verify_op(ir, op))
}
