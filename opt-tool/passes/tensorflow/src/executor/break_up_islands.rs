//! Splits each island into an island for each op, with the control edges that keep its meaning.
//!
//! Ops are ordered as their side effects demand. Those that start the island wait for its control inputs, and
//! whatever used the island waits for the ops that end it. The graph waits for its stateful control flow.

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island};

use super::islands::{bypass_outputs, fill_empty, inner_ops, isolate, only_graph};

pub static PASS: Pass = pass!("tf-executor-break-up-islands", "Give each op its own island, with control edges", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let effects = SideEffects::new(ir, module);
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        let Some(graph) = only_graph(function, ir)? else { continue };
        let mut new_controls = Map::new();
        for island in graph.body_block(ir).ops_of::<Island>(ir).into_iter().rev() {
            if inner_ops(island, ir).is_empty() {
                fill_empty(island, ir);
            } else if island.wrapped_op(ir).is_none() {
                break_up(island, &effects, &mut new_controls, ir)?;
            }
        }
        for node in graph.body_block(ir).ops_of::<Op>(ir) {
            let Some(controls) = new_controls.remove(&node) else { continue };
            let mut awaited: Set<Option<Op>> =
                node.operands(ir).iter().map(|operand| operand.defining_op(ir)).collect();
            for control in controls.into_iter().rev() {
                if awaited.insert(control.defining_op(ir)) {
                    ir.push_operand(node, control);
                }
            }
        }
        fetch_stateful_control_flow(graph, ir);
    }
    Ok(())
}

/// Makes the graph wait for the effects of its stateful control flow.
fn fetch_stateful_control_flow(graph: Graph, ir: &mut Ir) {
    let fetched: Set<Value> = graph.fetch(ir).operands(ir).iter().copied().collect();
    for island in graph.body_block(ir).ops_of::<Island>(ir) {
        let control = island.control(ir);
        if island.wrapped_op(ir).is_some_and(|op| is_stateful_control_flow(op, ir)) && !fetched.contains(&control) {
            ir.push_operand(graph.fetch(ir), control);
        }
    }
}

/// When such an op is lowered to V1 control flow, using its results does not wait for its effects.
fn is_stateful_control_flow(op: Op, ir: &Ir) -> bool {
    op.cast::<tf::Functional>(ir).is_some_and(|op| !op.is_stateless(ir))
}

/// At most one control that stands for all of `controls`: that of a new `NoOp` if there are several.
fn gathered(controls: &[Value], ir: &mut Ir) -> Vec<Value> {
    if controls.len() > 1 {
        vec![isolate(*tf::NoOp::new().detached(ir), controls, ir).control(ir)]
    } else {
        controls.to_vec()
    }
}

/// What an island waits for: its control inputs, and the islands whose outputs it yields as they are.
fn start_controls(island: Island, ir: &Ir) -> Result<Vec<Value>, Diagnostic> {
    let mut controls = island.control_inputs(ir).to_vec();
    let producers = island.yield_op(ir).operands(ir).iter().filter_map(|value| value.defining_op(ir));
    for producer in producers.filter(|producer| producer.parent(ir) != Some(*island)) {
        let refusal = || producer.plain_error(ir, "fetching non-island as dependency");
        controls.push(producer.cast::<Island>(ir).ok_or_else(refusal)?.control(ir));
    }
    Ok(controls)
}

fn break_up(island: Island, effects: &SideEffects, new_controls: &mut Map<Op, Vec<Value>>, ir: &mut Ir) -> Verdict {
    let (ops, body) = (inner_ops(island, ir), island.body_block(ir));
    let (mut is_awaited, mut is_start) = (Set::new(), Vec::new());
    for &op in &ops {
        let producers: Vec<Op> = op
            .operands(ir)
            .iter()
            .filter_map(|it| it.defining_op(ir))
            .filter(|it| it.block(ir) == Some(body))
            .collect();
        is_start
            .push((producers.is_empty() || is_stateful_control_flow(op, ir)) && effects.predecessors(op).is_empty());
        is_awaited.extend(producers.into_iter().filter(|&producer| !is_stateful_control_flow(producer, ir)));
        is_awaited.extend(effects.predecessors(op));
    }

    ir.cursor_before(island);
    let start = gathered(&start_controls(island, ir)?, ir);
    let mut control_of: Map<Op, Value> = Map::new();
    for (&op, is_start) in ops.iter().zip(is_start) {
        let controls = match is_start {
            true => start.clone(),
            false => effects.predecessors(op).iter().map(|before| control_of[before]).collect(),
        };
        control_of.insert(op, isolate(op, &controls, ir).control(ir));
    }
    let ends: Vec<Value> = ops.iter().filter(|op| !is_awaited.contains(*op)).map(|op| control_of[op]).collect();
    let end = gathered(&ends, ir)[0];

    let graph = island.block(ir);
    for user in island.outputs(ir).iter().flat_map(|output| output.users(ir)) {
        let node = graph.and_then(|graph| graph.find_ancestor(ir, user));
        if let Some(node) = node {
            new_controls.entry(node).or_default().push(end);
        }
    }
    bypass_outputs(island, ir);
    ir.replace_all_uses(island.control(ir), end);
    ir.erase(island);
    Ok(())
}
