//! Keeps one node of a graph for each variable or table that several nodes name.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island};

pub static PASS: Pass = pass!("quant-merge-duplicate-resource-ops", "Merge the nodes that name one resource", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for graph in function.walk::<Graph>(ir) {
        let mut first: Map<(&str, &str), (Island, Op)> = Map::new();
        for island in graph.body_block(ir).ops_of::<Island>(ir) {
            let Some(op) = island.wrapped_op(ir).filter(|&op| names_resource(op, ir)) else { continue };
            let Some(name) = op.read::<&str>(ir, "shared_name").filter(|name| !name.is_empty()) else { continue };
            let container = op.read(ir, "container").unwrap_or_default();
            let (kept, kept_op) = *first.entry((container, name)).or_insert((island, op));
            if kept_op.name(ir) != op.name(ir) || kept_op.result_types(ir) != op.result_types(ir) {
                let message = "This op has the same `shared_name` but different type with another resource op";
                return Err(op.plain_error(ir, message));
            }
            // The users of a node with control inputs must still wait for those.
            if *kept != *island && island.control_inputs(ir).is_empty() {
                ir.replace_with_op(island, kept);
            }
        }
    }
    Ok(())
}

fn names_resource(op: Op, ir: &Ir) -> bool {
    op.is::<tf::VarHandleOp>(ir) || op.is::<tf::HashTableV2>(ir) || op.is::<tf::MutableHashTableV2>(ir)
}
