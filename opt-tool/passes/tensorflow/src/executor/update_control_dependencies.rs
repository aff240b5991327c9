//! Replaces the control inputs of every island and fetch with just those that side effects call for.
//! In V1 control flow an edge also says which branch or loop a node is in, so such a graph is refused.

use relit_analysis::{PARALLEL_IDS, SideEffects, parallel_ids};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Fetch, Island, exportable_graphs};

use super::islands::set_control_inputs;

pub static PASS: Pass =
    pass!("tf-executor-update-control-dependencies", "Recompute control inputs from side effects", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let nodes: Vec<Op> =
        exportable_graphs(module, ir)?.into_iter().flat_map(|graph| graph.body_block(ir).ops(ir)).collect();
    if let Some(node) = nodes.iter().find(|node| !node.is::<Island>(ir) && !node.is::<Fetch>(ir)) {
        return Err(node.error(ir, "is V1 control flow, whose control edges do not follow from side effects"));
    }
    for &node in &nodes {
        if parallel_ids(ir, node).is_none() {
            return Err(node.plain_error(ir, format_args!("Malformed {PARALLEL_IDS} attribute")));
        }
    }
    let effects = SideEffects::new(ir, module);
    for node in nodes {
        let earlier = effects.predecessors(node).iter().filter_map(|before| before.cast::<Island>(ir));
        set_control_inputs(node, &earlier.map(|island| island.control(ir)).collect::<Vec<_>>(), ir);
    }
    Ok(())
}
