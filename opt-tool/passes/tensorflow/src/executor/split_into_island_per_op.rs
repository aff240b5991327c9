//! Splits the one island of a graph into an island for each op, with no control edges.
//! `--tf-executor-update-control-dependencies` then adds those that are needed.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::Island;

use super::islands::{only_graph, set_control_inputs, split};

pub static PASS: Pass =
    pass!("tf-executor-split-into-island-per-op", "Give each op of a one-island graph its own island", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(graph) = only_graph(function.function(), ir)? else { return Ok(()) };
    let fetch = *graph.fetch(ir);
    let island = fetch.previous(ir).filter(|only| only.previous(ir).is_none()).and_then(|op| op.cast::<Island>(ir));
    let island = island.ok_or_else(|| {
        graph.plain_error(ir, "expected graph op to contain only a single island_op and a single fetch_op")
    })?;

    set_control_inputs(fetch, &[], ir);
    split(&[island], ir);
    Ok(())
}
