//! Lets the rounds of a `tf.While` overlap. A round waits for all control outputs of the one before, so those are
//! replaced with a loop value for each group of resources, which orders just the ops on that group.

mod chains;

use chains::{Chain, Planner};
use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, While};
use relit_tensorflow_dialects::tf_executor::{self, Graph, Island, is_control};

pub static PASS: Pass<Options> = pass!(
    "tf-executor-convert-control-to-data-outputs",
    "Replace the control outputs of loop bodies with a value for each group of resources",
    run
);

options! {
    pub struct Options {
        /// Let ops on different devices overlap if they touch only variables that have a part on each
        composite_tpuexecute_side_effects: bool,
    }
}

/// A body and a condition that serve only each other's loops.
struct Loop {
    body: Function,
    condition: Function,
    callers: Vec<While>,
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let graphs = tf_executor::exportable_graphs(module, ir)?;
    let graphs: Map<Function, Graph> = graphs.into_iter().filter_map(|it| Some((it.enclosing(ir)?, it))).collect();
    let loops = loops(module, ir);
    let mut planner = Planner::new(module, &loops, cx.composite_tpuexecute_side_effects, ir);
    let plans: Vec<_> = loops.iter().filter_map(|it| Some((it, planner.chains(it.body, graphs[&it.body])?))).collect();
    // Callers come last, since they are among the islands of other bodies' chains.
    for (Loop { body, condition, .. }, chains) in &plans {
        add_chains(*body, graphs[body], chains, ir);
        add_arguments(*condition, chains.len(), ir);
    }
    for (Loop { callers, .. }, chains) in plans.iter().filter(|(_, chains)| !chains.is_empty()) {
        callers.iter().for_each(|&caller| start_chains(caller, chains.len(), ir));
    }
    Ok(())
}

fn loops(module: Module, ir: &Ir) -> Vec<Loop> {
    let users = users_of_functions(module, ir);
    let parts = |op: While| Some(((op.body_function(ir)?.function(), op.cond_function(ir)?.function()), op));
    let all = crate::grouped(module.walk(ir).into_iter().filter_map(parts));
    let mut loops: Vec<Loop> =
        all.into_iter().map(|((body, condition), callers)| Loop { body, condition, callers }).collect();
    loops.retain(|it| [it.body, it.condition].iter().all(|function| users[function].len() == it.callers.len()));
    loops
}

fn token_type() -> Type {
    Type::tensor(&[], Type::i32())
}

fn add_arguments(function: Function, count: usize, ir: &mut Ir) -> Vec<Value> {
    let entry = function.entry(ir).expect("the function has a graph");
    let args = (0..count).map(|_| ir.add_arg(entry, token_type(), function.location(ir))).collect();
    function.set_signature(ir, entry.arg_types(ir), function.outputs(ir));
    args
}

fn identity(token: Value, controls: &[Value], ir: &mut Ir) -> Island {
    let op = tf::Identity::new(token).result(token_type()).detached(ir);
    Island::around(ir, *op, controls)
}

fn add_chains(body: Function, graph: Graph, chains: &[Chain], ir: &mut Ir) {
    let (fetch, tokens) = (graph.fetch(ir), add_arguments(body, chains.len(), ir));
    let (controls, mut fetched): (Vec<Value>, Vec<Value>) =
        fetch.fetches(ir).iter().partition(|&&it| is_control(it, ir));
    let first = graph.children(ir).next().expect("a graph has a fetch");
    ir.cursor_before(first);
    let sources: Vec<Value> = tokens.iter().map(|&token| identity(token, &[], ir).control(ir)).collect();
    ir.set_cursor(Place::Before(*fetch));
    for ((chain, token), source) in chains.iter().zip(tokens).zip(sources) {
        chain.members.iter().for_each(|&member| ir.push_operand(member, source));
        let awaited: Vec<Value> = chain.awaited.iter().map(|island| island.control(ir)).collect();
        fetched.push(identity(token, &awaited, ir).outputs(ir)[0]);
    }
    fetch.set_fetches(ir, &fetched);
    erase_barriers(controls, ir);

    let (old, types) = (graph.results(ir).len(), [graph.result_types(ir), vec![token_type(); chains.len()]].concat());
    ir.cursor_before(graph);
    let new = Graph::new().results(types).regions([ir.take_region(graph.body(ir))]).insert(ir);
    ir.replace(graph, Vec::from(&new.results(ir)[..old]));
    let end = new.next(ir).expect("the function returns");
    ir.set_operands(end, [end.operands(ir), &new.results(ir)[old..]].concat());
    body.update_signature(ir);
}

/// Erases the `tf.NoOp`s that only gathered these control outputs.
fn erase_barriers(mut controls: Vec<Value>, ir: &mut Ir) {
    while let Some(control) = controls.pop() {
        let barrier = control.defining_op(ir).filter(|&node| !node.is_erased(ir) && chains::is_barrier(node, ir));
        if let Some(barrier) = barrier.filter(|barrier| barrier.is_unused(ir)) {
            controls.extend(barrier.operands(ir));
            ir.erase(barrier);
        }
    }
}

fn start_chains(caller: While, count: usize, ir: &mut Ir) {
    let island = caller.enclosing::<Island>(ir).expect("each op is in an island");
    ir.cursor_before(island);
    let start = tf::Const::of(Attr::i32(1)).detached(ir);
    let start = Island::around(ir, *start, &[]).outputs(ir)[0];
    let types = [caller.result_types(ir), vec![token_type(); count]].concat();
    let new = NewOp::like(caller, ir).operands(vec![start; count]).results(types).detached(ir);
    let new = Island::around(ir, new, &Vec::from(island.control_inputs(ir)));
    ir.replace(island, [&new.outputs(ir)[..island.outputs(ir).len()], &[new.control(ir)]].concat());
}
