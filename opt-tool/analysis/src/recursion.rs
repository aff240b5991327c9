//! Which functions can reach themselves.

use relit_rewrite::call_graph::CallGraph;
use relit_rewrite::prelude::*;

/// The functions in `root` that mention themselves, directly or through others.
pub fn recursive_functions(root: impl View, ir: &Ir) -> Set<Function> {
    let graph = CallGraph::of_references(ir, root);
    let is_cycle = |group: &Vec<Function>| group.len() > 1 || graph.callees(group[0]).any(|callee| callee == group[0]);
    graph.components().into_iter().filter(is_cycle).flatten().collect()
}
