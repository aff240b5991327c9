//! Replaces each island that wraps a `tf_device.parallel_execute` with an island for each of its regions.
//! Every island must wrap one op.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::ParallelExecute;
use relit_tensorflow_dialects::tf_executor::Island;

use super::expansion::{self, Options};

pub static PASS: Pass<Options> =
    pass!("tf-parallel-execute-to-islands", "Give each parallel region its own island", run);

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if let Some(island) = function.walk::<Island>(ir).into_iter().find(|island| island.wrapped_op(ir).is_none()) {
        return Err(island.plain_error(ir, "tf_executor.island must perfectly wrap a single op"));
    }
    for (group, (island, op)) in expansion::wrapping::<ParallelExecute>(function, ir).into_iter().enumerate() {
        let mut parts = Vec::new();
        for (branch, region) in op.regions(ir).to_vec().into_iter().enumerate() {
            let part = expansion::island_from(ir.take_region(region), island, ir);
            if !cx.legacy_graph_export {
                let is_shared = group > 0
                    && upstream_fault!(
                        ir,
                        "one-parallel-group",
                        "The regions of different parallel executions count as side by side, and lose their order"
                    );
                let group = if is_shared { 0 } else { group };
                expansion::mark_branch(part, *op, &format!("p{group}:{branch}"), ir);
            }
            parts.push(part);
        }
        let outputs: Vec<Value> = parts.iter().flat_map(|part| part.outputs(ir)).copied().collect();
        expansion::replace(island, &parts, &outputs, ir, cx);
    }
    Ok(())
}
