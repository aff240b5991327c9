//! Erases the nodes of a graph that nothing fetched depends on, but for those that must run.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Fetch, Graph, Island, NextIterationSource};

use super::islands::input_nodes;

pub static PASS: Pass<Options> = pass!("tf-executor-graph-pruning", "Erase the nodes that no fetch depends on", run);

options! {
    pub struct Options {
        /// Names of ops to keep, with all that they depend on
        ops_to_preserve: Vec<String>,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    // A V1 graph that was imported without feeds and fetches would lose everything.
    if function.sym_name(ir) == "main" && !function.has_attr(ir, "tf.entry_function") {
        return Ok(());
    }
    for graph in function.walk::<Graph>(ir) {
        prune(graph, ir, &cx.ops_to_preserve);
    }
    Ok(())
}

fn prune(graph: Graph, ir: &mut Ir, preserved: &[String]) {
    let must_stay = |op: Op| {
        preserved.iter().any(|name| name == op.name(ir))
            || op.def(ir).effects.iter().any(|effect| effect.resource == "MustExecute")
    };
    let is_root = |node: &Op| {
        node.is::<Fetch>(ir) || must_stay(*node) || node.is::<Island>(ir) && node.walk(ir).into_iter().any(must_stay)
    };
    let body = graph.body_block(ir);
    let mut pending: Vec<Op> = body.ops(ir).filter(is_root).collect();
    let mut needed: Set<Op> = pending.iter().copied().collect();
    while let Some(node) = pending.pop() {
        // A loop's back edge is a source that depends on its sink.
        let sink = node.cast::<NextIterationSource>(ir).and_then(|source| source.sink(ir));
        pending.extend(input_nodes(node, body, ir).chain(sink.map(View::op)).filter(|&input| needed.insert(input)));
    }
    for node in body.ops_reversed(ir).filter(|node| !needed.contains(node)).collect::<Vec<_>>() {
        ir.erase(node);
    }
}
