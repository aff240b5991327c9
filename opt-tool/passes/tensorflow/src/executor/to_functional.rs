//! Replaces each graph with the ops of its islands, in order. Any other node, such as a switch, is an error.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Graph, Island};

use super::islands::{bypass_outputs, inner_ops};

pub static PASS: Pass =
    pass!("tf-executor-to-functional-conversion", "Replace graphs with the ops of their islands", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    function.walk::<Graph>(ir).into_iter().try_for_each(|graph| dissolve(graph, ir))
}

fn dissolve(graph: Graph, ir: &mut Ir) -> Verdict {
    let body = graph.body_block(ir);
    if let Some(other) = body.ops_before_terminator(ir).find(|node| !node.is::<Island>(ir)) {
        return Err(
            other.error(ir, "is not supported for lifting out of tf_executor.graph, expected tf_executor.island")
        );
    }
    for island in body.ops_of::<Island>(ir) {
        inner_ops(island, ir).into_iter().for_each(|op| ir.move_op(op, Place::Before(*graph)));
        bypass_outputs(island, ir);
    }
    let fetched = graph.fetch(ir).operands(ir)[..graph.results(ir).len()].to_vec();
    ir.replace(graph, fetched);
    Ok(())
}
