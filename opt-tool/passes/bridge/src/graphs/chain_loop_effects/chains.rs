//! Which ops of a loop's body must stay in order from one round to the next.

use relit_analysis::placement::device_of;
use relit_analysis::{Collector, Origins, Resource};
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, is_control};
use relit_tensorflow_dialects::{tf, tf_type};

use super::Loop;
use crate::marks;

/// The ops on some resources, none of which any other op touches.
#[derive(Default)]
pub struct Chain {
    pub members: Vec<Island>,
    /// Those that the next round waits for.
    pub awaited: Vec<Island>,
}

/// A resource, and the device if only its part of the resource is meant.
type Part = (Resource, Option<Name>);

pub struct Planner<'a> {
    ir: &'a Ir,
    collector: Collector<'a>,
    /// The arguments of bodies that are variables with a part on each device.
    composite: Set<Value>,
}

pub fn is_barrier(node: Op, ir: &Ir) -> bool {
    node.cast::<Island>(ir).and_then(|island| island.wrapped_op(ir)).is_some_and(|op| op.is::<tf::NoOp>(ir))
}

impl<'a> Planner<'a> {
    pub fn new(module: Module, loops: &[Loop], splits_composites: bool, ir: &'a Ir) -> Planner<'a> {
        let composite = if splits_composites { composite_arguments(loops, ir) } else { Set::new() };
        Planner { ir, collector: Collector::new(ir, *module), composite }
    }

    /// `None` if the body has no control outputs, or an op that may touch anything.
    pub fn chains(&mut self, body: Function, graph: Graph) -> Option<Vec<Chain>> {
        let ir = self.ir;
        require(graph.fetch(ir).fetches(ir).iter().any(|&fetched| is_control(fetched, ir)))?;
        let accesses = self.accesses(body, graph)?;
        let mut groups = Groups::default();
        let firsts: Vec<usize> = accesses.iter().map(|(_, parts)| groups.join(parts)).collect();
        let grouped =
            crate::grouped(firsts.into_iter().zip(&accesses).map(|(at, (island, _))| (groups.root(at), *island)));
        let chain_of =
            grouped.iter().zip(0..).flat_map(|((_, members), at)| members.iter().map(move |it| (**it, at))).collect();
        let awaited = awaited(graph, &chain_of, ir);
        let chain = |(_, members): (usize, Vec<Island>)| Chain {
            awaited: members.iter().copied().filter(|member| awaited.contains(&**member)).collect(),
            members,
        };
        Some(grouped.into_iter().map(chain).collect())
    }

    /// What each island touches that outlives a round.
    fn accesses(&mut self, body: Function, graph: Graph) -> Option<Vec<(Island, Vec<Part>)>> {
        let ir = self.ir;
        self.collector.enter(body);
        let fresh = body.walk::<tf::UniqueResourceAllocation>(ir).into_iter().flat_map(|op| op.results(ir));
        let mut fresh: Set<Resource> = fresh.flat_map(|&handle| self.collector.resources_of(handle)).collect();
        fresh.remove(&Resource::Unknown);
        let (mut all, mut unsplit) = (Vec::new(), Set::new());
        for island in graph.body_block(ir).ops_of::<Island>(ir) {
            let op = island.wrapped_op(ir)?;
            let mut resources: Vec<Resource> = self.collector.accesses(op).into_keys().collect();
            if op.is::<tf::While>(ir)
                && resources.len() > 1
                && resources[0] == Resource::Unknown
                && upstream_fault!(
                    ir,
                    "inner-loop-effects",
                    "The unknown effects of an inner loop are not ordered between rounds of the outer"
                )
            {
                resources.remove(0);
            }
            // Only a control output makes such an op run.
            let must_run = resources.is_empty()
                && op.effects(ir).is_some_and(|all| all.iter().any(|it| it.resource == "MustExecute"));
            require(!must_run && !resources.contains(&Resource::Unknown))?;
            resources.retain(|resource| !fresh.contains(resource));
            let device = self.device_of_parts(op);
            unsplit.extend(resources.iter().copied().filter(|_| device.is_none()));
            all.extend((!resources.is_empty()).then_some((island, resources, device)));
        }
        if upstream_fault!(
            ir,
            "composite-rounds-race",
            "An op on all parts of a variable overlaps the next round's op on one part"
        ) {
            unsplit.clear();
        }
        let parts = |resources: Vec<Resource>, device: Option<Name>| {
            resources.into_iter().map(|resource| (resource, device.filter(|_| !unsplit.contains(&resource)))).collect()
        };
        Some(all.into_iter().map(|(island, resources, device)| (island, parts(resources, device))).collect())
    }

    /// The device of `op`, if it touches only that device's parts of variables.
    fn device_of_parts(&self, op: Op) -> Option<Name> {
        let ir = self.ir;
        require(op.is::<tf::TPUExecuteAndUpdateVariables>(ir) || op.is::<tf::AssignVariableOp>(ir))?;
        let mut handles = op.operands(ir).iter().filter(|operand| tf_type::is_resource(operand.ty(ir))).peekable();
        require(
            handles.peek().is_some() && handles.all(|&it| self.composite.contains(&Origins::default().of(ir, it))),
        )?;
        device_of(op, ir)
    }
}

/// The arguments that every caller gives a composite variable, itself or as an argument of an outer loop.
fn composite_arguments(loops: &[Loop], ir: &Ir) -> Set<Value> {
    let (mut composite, mut origins) = (Set::new(), Origins::default());
    loop {
        let known = composite.len();
        for Loop { body, callers, .. } in loops {
            for &arg in body.args(ir) {
                let mut given =
                    callers.iter().filter_map(|it| it.input(ir).get(arg.index(ir))).map(|&it| origins.of(ir, it));
                if given.all(|it| composite.contains(&it) || marks::arg_attr(it, "tf._composite_device", ir).is_some())
                {
                    composite.insert(arg);
                }
            }
        }
        if composite.len() == known {
            return composite;
        }
    }
}

/// The members that the end of a round waited for, unless a later member of their own chain already does.
fn awaited(graph: Graph, chain_of: &Map<Op, usize>, ir: &Ir) -> Set<Op> {
    let fetch = *graph.fetch(ir);
    // The nodes that a control output leads to directly or through barriers, and those that it leads to in any way.
    let (mut direct, mut needed) = (Set::from([fetch]), Set::from([fetch]));
    // For each needed node, a chain whose end is sure to wait for it.
    let (mut covered_by, mut awaited) = (Map::new(), Set::new());
    for node in graph.body_block(ir).ops_reversed(ir).skip(1) {
        let is_waiting = |operand: relit_ir::Use| operand.user(ir) != fetch || is_control(operand.value(ir), ir);
        let uses = node.results(ir).iter().flat_map(|result| result.uses(ir)).filter(|&operand| is_waiting(operand));
        let users = uses.filter_map(|operand| graph.body_block(ir).find_ancestor(ir, operand.user(ir)));
        let users: Vec<Op> = users.filter(|user| needed.contains(user)).collect();
        if users.is_empty() {
            continue;
        }
        needed.insert(node);
        let (own, is_direct) = (chain_of.get(&node).copied(), users.iter().any(|user| direct.contains(user)));
        let mut covering = users.iter().filter_map(|user| covered_by.get(user).copied());
        let chain = match own {
            Some(own) => {
                awaited.extend((is_direct || !covering.any(|chain| chain == own)).then_some(node));
                Some(own)
            }
            None => covering.next(),
        };
        covered_by.extend(chain.map(|chain| (node, chain)));
        direct.extend((is_direct && is_barrier(node, ir)).then_some(node));
    }
    awaited
}

/// Disjoint sets of parts.
#[derive(Default)]
struct Groups {
    numbers: Map<Part, usize>,
    parents: Vec<usize>,
}

impl Groups {
    /// Puts `parts` into one set, and returns the number of a member.
    fn join(&mut self, parts: &[Part]) -> usize {
        let mut roots = Vec::new();
        for &part in parts {
            let number = *self.numbers.entry(part).or_insert(self.parents.len());
            self.parents.extend((number == self.parents.len()).then_some(number));
            roots.push(self.root(number));
        }
        let oldest = *roots.iter().min().expect("the op touches a resource");
        roots.into_iter().for_each(|root| self.parents[root] = oldest);
        oldest
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
