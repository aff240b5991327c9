//! Puts the nodes that only hand a value on, and the results of the function, on the TPU that the value is on.

use relit_analysis::placement::device_of;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{self as graph, Graph, Island, NextIterationSink, NextIterationSource};

use crate::marks::{self, ARG_DEVICE};

pub static PASS: Pass = pass!("tf-tpu-device-propagation", "Keep values that are only handed on where they are", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(graph) = only_graph(function, ir) else { return Ok(()) };
    let mut pending: Vec<Op> = graph.body_block(ir).ops_reversed(ir).collect();
    while let Some(node) = pending.pop() {
        let Some((op, device)) = op_of(node, ir).and_then(|op| Some((op, inherited_device(op, ir)?))) else { continue };
        ir.set_attr(op, tf::DEVICE, device);
        let source = op.cast::<NextIterationSink>(ir).and_then(|sink| sink.source(ir));
        source.into_iter().for_each(|source| ir.set_attr(source, tf::DEVICE, device));
        let users = source.map_or(node, View::op).users(ir);
        pending.extend(users.filter_map(|user| graph.body_block(ir).find_ancestor(ir, user)));
    }
    let function = function.function();
    let is_open = |index| function.result_attr(ir, index, ARG_DEVICE).and_then(Attr::as_str).is_none_or(str::is_empty);
    let fetched = graph.fetch(ir).fetches(ir).iter().take(graph.results(ir).len()).enumerate();
    let devices = fetched.filter_map(|(index, &value)| Some((index, Some(Attr::string(tpu_of(value, ir)?)))));
    let devices: Vec<_> = devices.filter(|&(index, _)| is_open(index)).collect();
    marks::set_on_results(function, ARG_DEVICE, devices, ir);
    Ok(())
}

/// The graph whose results the function does nothing but return.
fn only_graph(function: Func, ir: &Ir) -> Option<Graph> {
    let graph: Graph = function.body(ir).only_block(ir)?.first_op(ir)?.cast(ir)?;
    graph.next(ir).filter(|end| end.next(ir).is_none() && end.operands(ir) == graph.results(ir)).map(|_| graph)
}

/// The op that holds the node's attributes.
fn op_of(node: Op, ir: &Ir) -> Option<Op> {
    node.cast::<Island>(ir).map_or(Some(node), |island| island.wrapped_op(ir))
}

fn tpu_of(value: Value, ir: &Ir) -> Option<Name> {
    let device = match value.defining_op(ir) {
        Some(node) => device_of(op_of(node, ir)?, ir),
        None => marks::device_of_value(value, ir),
    };
    // The two ends of a back edge are one node, so they must agree.
    let sink = ir.producer::<NextIterationSource>(value).and_then(|source| source.sink(ir));
    device
        .filter(|device| marks::is_kind(device, "TPU") && sink.is_none_or(|sink| device_of(*sink, ir) == Some(*device)))
}

/// The TPU that all inputs of `op` are on, if it has no device and does no work.
fn inherited_device(op: Op, ir: &Ir) -> Option<Name> {
    let hands_on = op.is::<tf::Identity>(ir)
        || op.is::<tf::IdentityN>(ir)
        || op.is::<tf::Shape>(ir)
        || op.is::<graph::Enter>(ir)
        || op.is::<graph::Exit>(ir)
        || op.is::<graph::Merge>(ir)
        || op.is::<graph::Switch>(ir)
        || op
            .cast::<NextIterationSink>(ir)
            .and_then(|sink| sink.source(ir))
            .is_some_and(|it| device_of(*it, ir).is_none());
    require(hands_on && device_of(op, ir).is_none())?;
    let is_data = |&&value: &&Value| {
        let is_loop_condition = op.is::<graph::Switch>(ir) && ir.producer::<graph::LoopCond>(value).is_some();
        !graph::is_control(value, ir) && value.ty(ir) != graph::token_type() && !is_loop_condition
    };
    let mut devices = op.operands(ir).iter().filter(is_data).map(|&value| tpu_of(value, ir));
    let first = devices.next()??;
    devices.all(|device| device == Some(first)).then_some(first)
}
