//! Turns TensorFlow 1's control flow into functions: each loop frame becomes a `tf.While`, and the nodes between
//! switches and merges become a `tf.If` or a `tf.Case`.
//!
//! The outermost loops go first, then the outermost branches. What is nested has then moved into new functions, which
//! get their turn later.

mod branches;
mod conditions;
mod extract;
mod loops;

use std::collections::VecDeque;

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_rewrite::regions::sort_topologically;
use relit_tensorflow_dialects::tf_executor::{Graph, Island};

pub static PASS: Pass =
    pass!("tf-functionalize-control-flow", "Turn switches, merges and loop frames into tf.If and tf.While", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    functionalize(module, ir)
}

/// Where new functions go, and the graphs that are still to be looked at.
struct Functions {
    inserter: SymbolInserter,
    pending: VecDeque<Graph>,
}

pub fn functionalize(module: Module, ir: &mut Ir) -> Verdict {
    let mut functions = Functions { inserter: SymbolInserter::new(module), pending: module.walk(ir).into() };
    while let Some(graph) = functions.pending.pop_front() {
        if graph.body_block(ir).ops_before_terminator(ir).any(|node| !node.is::<Island>(ir)) {
            loops::replace_all(graph, &mut functions, ir)?;
            restore_order(graph, ir)?;
            branches::replace_all(graph, &mut functions, ir)?;
            restore_order(graph, ir)?;
        }
    }
    Ok(())
}

/// One node now stands for many, whose inputs and users may have been interleaved.
fn restore_order(graph: Graph, ir: &mut Ir) -> Verdict {
    let (mut is_closed, mut is_acyclic) = (true, true);
    for node in graph.body_block(ir).ops(ir) {
        for source in [node.operands(ir), &node.captures(ir)].concat().iter().filter_map(|it| it.defining_op(ir)) {
            is_closed &= !source.is_erased(ir);
            is_acyclic &= source != node;
        }
    }
    ensure!(graph, ir, is_closed, "has a branch or loop with a value that leaves it other than by a merge or an exit");
    is_acyclic &= sort_topologically(ir, graph.body_block(ir));
    ensure!(graph, ir, is_acyclic, "has a branch or loop that needs one of its own results");
    Ok(())
}

/// TensorFlow's name for a node.
fn node_name(node: Op, ir: &Ir) -> String {
    relit_graphdef::location_name(node.location(ir)).unwrap_or_else(|| node.name(ir).to_owned())
}
