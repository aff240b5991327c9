//! Merges islands into as few as possible.
//!
//! An island joins the latest node that it depends on, or the earliest that depends on it, if that is an island.
//! No other node then lies between them on any path, so no cycle can arise. In V1 control flow an island runs only if
//! all its inputs are live, so islands join only if they run under the same conditions.

use std::collections::VecDeque;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, Switch, SwitchN, Yield, split_operands};

use super::islands::{inner_ops, input_nodes};

pub static PASS: Pass = pass!("tf-executor-island-coarsening", "Merge islands into as few as possible", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for graph in function.walk::<Graph>(ir) {
        let is_conditional = graph.children(ir).any(|node| node.is::<Switch>(ir) || node.is::<SwitchN>(ir))
            && !upstream_fault!(
                ir,
                "coarsen-across-switch",
                "An island joins one that runs in only one branch of V1 control flow"
            );
        if !is_conditional {
            gather_fetches(graph, ir);
        }
        let mut groups = Groups::new(graph.body_block(ir), is_conditional, ir);
        groups.coarsen();
        for (place, members) in groups.members.iter().enumerate().filter(|(_, members)| members.len() > 1) {
            let islands: Vec<Island> = members.iter().map(|&member| Island::wrap(groups.nodes[member])).collect();
            merge(&islands, groups.nodes[place], ir);
        }
    }
    Ok(())
}

/// Passes all that is fetched through one island, which islands that have nothing else in common can then join.
fn gather_fetches(graph: Graph, ir: &mut Ir) {
    let fetch = *graph.fetch(ir);
    let (data, controls) = split_operands(fetch, ir);
    let (data, controls) = (data.to_vec(), controls.to_vec());
    ir.cursor_before(fetch);
    let island = Island::create(ir, &ir.types_of(&data), &controls);
    ir.at(Place::End(island.body_block(ir)), |ir| Yield::new(data).insert(ir));
    ir.set_operands(fetch, Vec::from(if controls.is_empty() { island.outputs(ir) } else { island.results(ir) }));
}

/// For each node, the results of control flow that decide whether it runs.
fn conditions(nodes: &[Op], position: &Map<Op, usize>, ir: &Ir) -> Vec<Vec<Value>> {
    /// An island with more is a condition of its own, which keeps the lists short.
    const MOST: usize = 16;
    let mut all: Vec<Vec<Value>> = Vec::new();
    for node in nodes {
        let mut own = Vec::new();
        for input in node.operands(ir).iter().copied().chain(node.captures(ir)) {
            match input.defining_op(ir).and_then(|producer| Some((producer, *position.get(&producer)?))) {
                Some((producer, at)) if producer.is::<Island>(ir) => own.extend(&all[at]),
                Some(_) => own.push(input),
                None => {}
            }
        }
        own.sort_unstable();
        own.dedup();
        all.push(if own.len() > MOST { node.results(ir).last().into_iter().copied().collect() } else { own });
    }
    all
}

/// Nodes go by their position in the graph, and a group by the position that its island will have.
struct Groups {
    nodes: Vec<Op>,
    inputs: Vec<Vec<usize>>,
    users: Vec<Vec<usize>>,
    group_of: Vec<usize>,
    /// Empty if every node runs.
    conditions: Vec<Vec<Value>>,
    /// In the order in which they will run. Empty for a node that is no island, or that has joined another group.
    members: Vec<VecDeque<usize>>,
}

impl Groups {
    fn new(graph: Block, is_conditional: bool, ir: &Ir) -> Groups {
        let nodes: Vec<Op> = graph.ops(ir).collect();
        let position: Map<Op, usize> = nodes.iter().copied().zip(0..).collect();
        let inputs: Vec<Vec<usize>> =
            nodes.iter().map(|&node| input_nodes(node, graph, ir).map(|it| position[&it]).collect()).collect();
        let mut users = vec![Vec::new(); nodes.len()];
        for (user, inputs) in inputs.iter().enumerate() {
            inputs.iter().for_each(|&input| users[input].push(user));
        }
        let members = nodes
            .iter()
            .enumerate()
            .map(|(at, node)| node.is::<Island>(ir).then_some(at).into_iter().collect())
            .collect();
        let conditions = if is_conditional { conditions(&nodes, &position, ir) } else { Vec::new() };
        Groups { group_of: (0..nodes.len()).collect(), conditions, nodes, inputs, users, members }
    }

    /// The other groups and nodes that `edges` lead to from `group`.
    fn neighbours(&self, group: usize, edges: &[Vec<usize>]) -> impl Iterator<Item = usize> {
        self.members[group]
            .iter()
            .flat_map(|&member| &edges[member])
            .map(|&node| self.group_of[node])
            .filter(move |&other| other != group)
    }

    fn coarsen(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for group in (0..self.nodes.len()).rev() {
                let earliest = self.neighbours(group, &self.users).min();
                changed |= self.join(group, earliest);
            }
            for group in 0..self.nodes.len() {
                let latest = self.neighbours(group, &self.inputs).max();
                changed |= self.join(group, latest);
            }
        }
    }

    fn join(&mut self, group: usize, target: Option<usize>) -> bool {
        let can_join = |&target: &usize| {
            !self.members[target].is_empty() && self.conditions.get(target) == self.conditions.get(group)
        };
        let Some(target) = target.filter(can_join) else { return false };
        let joining = std::mem::take(&mut self.members[group]);
        joining.iter().for_each(|&member| self.group_of[member] = target);
        if target < group {
            self.members[target].extend(joining);
        } else {
            joining.into_iter().rev().for_each(|member| self.members[target].push_front(member));
        }
        true
    }
}

/// Replaces `islands` with one island just before `place`.
fn merge(islands: &[Island], place: Op, ir: &mut Ir) {
    let members: Set<Op> = islands.iter().map(|island| island.op()).collect();
    let graph = place.block(ir);
    let is_inside = |op: Op, ir: &Ir| {
        graph.and_then(|graph| graph.find_ancestor(ir, op)).is_some_and(|node| members.contains(&node))
    };
    let mut seen = Set::new();
    let controls = islands.iter().flat_map(|island| island.control_inputs(ir)).copied();
    let controls: Vec<Value> =
        controls.filter(|&it| !it.defining_op(ir).is_some_and(|op| members.contains(&op)) && seen.insert(it)).collect();

    let (mut outputs, mut yielded) = (Vec::new(), Vec::new());
    for island in islands {
        for index in 0..island.outputs(ir).len() {
            let (output, inner) = (island.outputs(ir)[index], island.yield_op(ir).operand(ir, index));
            ir.replace_uses_if(output, inner, |operand, ir| is_inside(operand.user(ir), ir));
            if !output.is_unused(ir) {
                outputs.push(output);
                yielded.push(inner);
            }
        }
    }

    ir.cursor_before(place);
    let merged = Island::create(ir, &ir.types_of(&yielded), &controls);
    ir.set_cursor(Place::End(merged.body_block(ir)));
    for &island in islands {
        inner_ops(island, ir).into_iter().for_each(|op| ir.insert(op));
    }
    Yield::new(yielded).insert(ir);
    for (index, output) in outputs.into_iter().enumerate() {
        ir.replace_all_uses(output, merged.outputs(ir)[index]);
    }
    for &island in islands.iter().rev() {
        ir.erase(island);
        ir.replace_all_uses(island.control(ir), merged.control(ir));
    }
}
