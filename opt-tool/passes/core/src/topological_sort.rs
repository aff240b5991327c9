//! Reorders the ops of each graph region so that, cycles apart, definitions come before uses.

use relit_rewrite::prelude::*;
use relit_rewrite::regions::sort_topologically;

pub static PASS: Pass =
    pass!("topological-sort", "Sort the ops of graph regions by their dependencies", run).titled("TopologicalSort");

fn run(root: Op, ir: &mut Ir, _: &PassContext) -> Verdict {
    let graphs = root.walk::<Op>(ir).into_iter().filter(|op| op.has(ir, Flags::GRAPH_REGION));
    for block in graphs.flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
        sort_topologically(ir, block);
    }
    Ok(())
}
