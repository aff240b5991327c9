//! The form that a GraphDef needs: each function is one graph, whose islands each wrap one op.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use super::{Graph, Island};

/// The graph of each function.
pub fn exportable_graphs(module: Module, ir: &Ir) -> Result<Vec<Graph>, Diagnostic> {
    module.walk::<Function>(ir).into_iter().map(|function| exportable_graph(function, ir)).collect()
}

fn exportable_graph(function: Function, ir: &Ir) -> Result<Graph, Diagnostic> {
    let refuse = |op: Op, why| {
        op.plain_error(ir, format_args!("functions must be of a single Graph with single op Islands: {why}"))
    };
    let first = function.body(ir).only_block(ir).and_then(|body| body.first_op(ir));
    let first = first.ok_or_else(|| refuse(*function, "only single block functions are supported"))?;
    let graph =
        first.cast::<Graph>(ir).ok_or_else(|| refuse(first, "first op in function is not a tf_executor.graph"))?;
    if graph.next(ir).is_some_and(|next| next.next(ir).is_some()) {
        return Err(refuse(*function, "function does not only contain a single tf_executor.graph"));
    }
    match graph.body_block(ir).ops_of::<Island>(ir).into_iter().find(|island| island.wrapped_op(ir).is_none()) {
        Some(island) => Err(refuse(*island, "tf_executor.island must perfectly wrap a single op")),
        None => Ok(graph),
    }
}
