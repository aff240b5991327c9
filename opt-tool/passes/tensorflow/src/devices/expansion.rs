//! What the passes share that expand one island into an island for each replica or parallel region.

use relit_analysis::PARALLEL_IDS;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, Yield};

use crate::executor::islands::split;

options! {
    pub struct Options {
        /// Keep islands whole; if false, split them into an island for each op, whose control edges a later pass computes
        legacy_graph_export: bool = true,
    }
}

/// Each island that wraps just a `V`, with that `V`.
pub fn wrapping<V: View>(function: Func, ir: &Ir) -> Vec<(Island, V)> {
    function
        .walk::<Island>(ir)
        .into_iter()
        .filter_map(|island| Some((island, island.wrapped_op(ir)?.cast(ir)?)))
        .collect()
}

/// Makes an island before `original`, with its control inputs, out of the one block of `body`, which it takes.
pub fn island_from(body: Region, original: Island, ir: &mut Ir) -> Island {
    let end = body.terminator(ir).expect("the body ends in a return");
    ir.cursor_before(end);
    let end = Yield::new(end.operands(ir)).insert(ir);
    end.next(ir).and_then(|old| ir.erase(old));
    ir.cursor_before(original);
    let results = end.operand_types(ir);
    Island::new(original.control_inputs(ir))
        .results(results)
        .result(original.control(ir).ty(ir))
        .regions([body])
        .insert(ir)
}

/// Notes on the ops of `island` that they are in `branch`, inside the branches that `source` was in.
pub fn mark_branch(island: Island, source: Op, branch: &str, ir: &mut Ir) {
    let ids = source.read::<&str>(ir, PARALLEL_IDS).map_or(branch.to_owned(), |outer| format!("{outer},{branch}"));
    for op in island.body_block(ir).ops_of::<Op>(ir) {
        ir.set_attr(op, PARALLEL_IDS, ids.as_str());
    }
}

/// Replaces `original` with `parts`, whose results give its `outputs`. Whatever waited for it waits for them all.
/// Unless the export is the legacy one, the parts are then split into an island for each op.
pub fn replace(original: Island, parts: &[Island], outputs: &[Value], ir: &mut Ir, options: &Options) {
    let controls: Vec<Value> = parts.iter().map(|part| part.control(ir)).collect();
    if !original.control(ir).is_unused(ir) {
        ir.cursor_before(original);
        let sink = Island::create(ir, &[], &controls);
        ir.at(Place::End(sink.body_block(ir)), |ir| Yield::new([]).insert(ir));
        ir.replace_all_uses(original.control(ir), sink.control(ir));
    }
    for (index, &output) in outputs.iter().enumerate() {
        ir.replace_all_uses(original.outputs(ir)[index], output);
    }
    let graph = original.enclosing::<Graph>(ir);
    ir.erase(original);
    if !options.legacy_graph_export {
        split(&parts.iter().copied().filter(|part| part.children(ir).nth(1).is_some()).collect::<Vec<_>>(), ir);
    } else if let Some(graph) = graph {
        // Each part must still run, and in a legacy graph only an edge makes it.
        for part in parts {
            if part.is_unused(ir) {
                ir.push_operand(graph.fetch(ir), part.control(ir));
            }
        }
    }
}
