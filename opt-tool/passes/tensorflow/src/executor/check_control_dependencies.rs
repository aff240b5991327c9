//! Warns of each path of control edges between two ops whose side effects need no order.
//!
//! A path may lead through `NoOp`s and identities, which only gather edges.

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Island, exportable_graphs};

pub static PASS: Pass =
    pass!("tf-executor-check-control-dependencies", "Warn of control edges that no side effect needs", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // A test that expects this error still gets the IR. Any other run fails at its end.
    let graphs = exportable_graphs(module, ir).unwrap_or_else(|error| {
        ir.report(error.then(module.error(ir, "not suitable for checking control dependencies")));
        Vec::new()
    });
    let effects = SideEffects::new(ir, module);
    for graph in graphs {
        let targets =
            graph.body_block(ir).ops_of::<Island>(ir).into_iter().rev().filter(|&island| !only_gathers(island, ir));
        for (number, path) in targets.flat_map(|target| needless_paths(target, &effects, ir)).enumerate() {
            for (position, node) in path.iter().enumerate() {
                let role = match position {
                    0 => "source",
                    _ if position + 1 == path.len() => "target",
                    _ => "intermediate",
                };
                let message = format!("unexpected control dependency path: path {number}, node {position} ({role})");
                ir.report(node.diagnostic(ir, Severity::Warning, message));
            }
        }
    }
    Ok(())
}

fn only_gathers(island: Island, ir: &Ir) -> bool {
    island
        .wrapped_op(ir)
        .is_some_and(|op| op.is::<tf::NoOp>(ir) || op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir))
}

/// One path from each source that `target` need not follow.
fn needless_paths(target: Island, effects: &SideEffects, ir: &Ir) -> Vec<Vec<Op>> {
    let inputs = |island: Island| {
        island.control_inputs(ir).iter().rev().filter_map(move |&it| Some((ir.producer(it)?, *island)))
    };
    let (mut pending, mut next_of, mut paths): (Vec<(Island, Op)>, _, _) =
        (inputs(target).collect(), Map::new(), Vec::new());
    while let Some((island, next)) = pending.pop() {
        if next_of.try_insert(*island, next).is_err() {
            continue;
        }
        if only_gathers(island, ir) {
            pending.extend(inputs(island));
        } else if !effects.predecessors(*target).contains(&island) {
            paths.push(std::iter::successors(Some(*island), |node| next_of.get(node).copied()).collect());
        }
    }
    paths
}
