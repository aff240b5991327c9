//! The nodes between switches and merges as a `tf.If` or a `tf.Case`.
//!
//! Nodes under one predicate that edges join make one conditional. So no node is copied, and two conditionals on
//! one predicate stay apart if one needs the other.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{ControlTrigger, Graph, Merge, is_control, split_operands};

use super::conditions::{Conditions, Outcome, is_switch};
use super::extract::{Part, control_of, dereferenced, distinct, in_island, refuse_references, substitute};
use super::{Functions, node_name};

#[derive(Default)]
struct Conditional {
    /// In the order of the graph.
    nodes: Vec<Op>,
    merges: Vec<Merge>,
}

pub fn replace_all(graph: Graph, functions: &mut Functions, ir: &mut Ir) -> Verdict {
    let (conditions, fetch) = (Conditions::of(graph, ir)?, graph.fetch(ir));
    for trigger in graph.body_block(ir).ops_of::<ControlTrigger>(ir) {
        // It fires on dead inputs too. With none that can be dead, it only waits.
        ensure!(trigger, ir, conditions.of_node(*trigger, ir).is_none(), "waits for a node that only one branch runs");
        ir.cursor_before(trigger);
        let waiter = in_island(tf::NoOp::new(), &Vec::from(trigger.operands(ir)), ir);
        ir.replace(trigger, [waiter.control(ir)]);
    }
    let is_always_alive = fetch.operands(ir).iter().all(|&value| conditions.outermost(value).is_none());
    ensure!(fetch, ir, is_always_alive, "takes a value that only one branch computes");
    let nodes: Vec<Op> = graph.body_block(ir).ops_before_terminator(ir).collect();
    let is_outer_switch = |&node: &Op| is_switch(node, ir) && conditions.of_node(node, ir).is_none();
    let switches: Vec<Op> = nodes.iter().copied().filter(is_outer_switch).collect();
    switches.iter().try_for_each(|&switch| refuse_references(switch, ir))?;
    for conditional in conditionals(&nodes, &conditions, ir) {
        // Without a merge, nothing can fetch what the nodes compute.
        if !conditional.merges.is_empty() {
            ir.cursor_before(fetch);
            conditional.replace(&conditions, functions, ir);
        }
        conditional.nodes.iter().rev().for_each(|&node| _ = ir.erase(node));
    }
    for switch in switches {
        // Its control fires whichever way it goes.
        if !control_of(switch, ir).is_unused(ir) {
            ir.cursor_before(switch);
            let (data, controls) = (split_operands(switch, ir).0.to_vec(), split_operands(switch, ir).1.to_vec());
            let after_inputs = in_island(tf::IdentityN::new(&data).results(ir.types_of(&data)), &controls, ir);
            ir.replace_all_uses(control_of(switch, ir), after_inputs.control(ir));
        }
        ir.erase(switch);
    }
    Ok(())
}

fn inputs(node: Op, ir: &Ir) -> Vec<Value> {
    [node.operands(ir), &node.captures(ir)].concat()
}

/// The connected groups of conditional nodes, each with the merges that end it.
fn conditionals(nodes: &[Op], conditions: &Conditions, ir: &Ir) -> Vec<Conditional> {
    let is_inner = |node: Op| conditions.of_node(node, ir).is_some();
    let (mut groups, mut conditionals) = (Map::<Op, usize>::new(), Vec::<Conditional>::new());
    let members: Set<Op> = nodes.iter().copied().filter(|&node| is_inner(node) || node.is::<Merge>(ir)).collect();
    for &node in nodes.iter().filter(|node| members.contains(*node)) {
        if !groups.contains_key(&node) {
            let mut pending = vec![node];
            while let Some(member) = pending.pop() {
                if groups.try_insert(member, conditionals.len()).is_ok() {
                    let sources = inputs(member, ir).into_iter().filter_map(|input| input.defining_op(ir));
                    pending.extend(sources.filter(|&source| members.contains(&source) && is_inner(source)));
                    let users = member.users(ir).filter_map(|user| member.block(ir)?.find_ancestor(ir, user));
                    pending.extend(users.filter(|_| is_inner(member)));
                }
            }
            conditionals.push(Conditional::default());
        }
        let conditional = &mut conditionals[groups[&node]];
        if is_inner(node) { conditional.nodes.push(node) } else { conditional.merges.push(Merge::wrap(node)) }
    }
    conditionals
}

impl Conditional {
    fn replace(&self, conditions: &Conditions, functions: &mut Functions, ir: &mut Ir) {
        let first = *self.merges[0];
        let outcome = conditions.outermost(first.operand(ir, 0)).expect("a merge takes the values of branches");
        let switches = self.switches(conditions, ir);
        let (args, controls) = self.outer_values(conditions, &switches, ir);
        ir.set_cursor_location(first.location(ir));
        let indexed: Vec<Merge> = self.merges.iter().copied().filter(|it| !it.value_index(ir).is_unused(ir)).collect();
        let mut parts: Vec<Part> = (0..outcome.count)
            .map(|index| self.branch(Outcome { index, ..outcome }, &args, &indexed, conditions, ir))
            .collect();

        let is_stateless = parts.iter().all(|part| part.is_stateless(ir));
        let stem = node_name(first, ir).replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let is_if = switches[0].is::<relit_tensorflow_dialects::tf_executor::Switch>(ir);
        let name = |index: usize| {
            if is_if { format!("{stem}_{}", ["else", "then"][index]) } else { format!("{stem}_{index}") }
        };
        let branches: Vec<Name> =
            parts.iter().enumerate().map(|(at, part)| part.extract(name(at), functions, ir)).collect();
        let index_nodes = parts.iter_mut().flat_map(|part| part.nodes.split_off(part.nodes.len() - indexed.len()));
        index_nodes.collect::<Vec<_>>().into_iter().for_each(|node| _ = ir.erase(node));

        let selector = switches[0].operand(ir, 1);
        let inputs: Vec<Value> = args.iter().map(|&(value, _)| dereferenced(value, ir)).collect();
        let new = match branches[..] {
            [otherwise, then] if is_if => tf::If::new(selector, &inputs)
                .then_branch(then)
                .else_branch(otherwise)
                .is_stateless(is_stateless)
                .untyped(),
            _ => {
                let symbols = Attr::array(branches.into_iter().map(Attr::symbol));
                tf::Case::new(selector, &inputs).branches(symbols).is_stateless(is_stateless).untyped()
            }
        };
        let outputs = self.merges.iter().map(|it| it.output(ir)).chain(indexed.iter().map(|it| it.value_index(ir)));
        let outputs: Vec<Value> = outputs.collect();
        let island = in_island(new.results(ir.types_of(&outputs)), &controls, ir);
        for (index, old) in outputs.into_iter().enumerate() {
            substitute(old, island.outputs(ir)[index], ir);
        }
        for &merge in &self.merges {
            ir.replace_all_uses(merge.control(ir), island.control(ir));
            ir.erase(merge);
        }
    }

    fn inputs(&self, ir: &Ir) -> Vec<Value> {
        distinct(self.nodes.iter().copied().chain(self.merges.iter().map(|it| **it)).flat_map(|it| inputs(it, ir)))
    }

    /// The switches that start it.
    fn switches(&self, conditions: &Conditions, ir: &Ir) -> Vec<Op> {
        let outputs = self.inputs(ir).into_iter().filter(|&input| conditions.outermost(input).is_some());
        outputs.filter_map(|it| it.defining_op(ir)).filter(|&source| conditions.of_node(source, ir).is_none()).collect()
    }

    /// Each tensor that it takes, with the outputs of switches that stand for that, and the controls that it waits for.
    fn outer_values(
        &self,
        conditions: &Conditions,
        switches: &[Op],
        ir: &Ir,
    ) -> (Vec<(Value, Vec<Value>)>, Vec<Value>) {
        let outer = self.inputs(ir).into_iter().filter(|&input| conditions.outermost(input).is_none());
        let of_switches = switches.iter().flat_map(|&it| [&[it.operand(ir, 0)], split_operands(it, ir).1].concat());
        let (controls, data): (Vec<_>, Vec<_>) =
            distinct(of_switches.chain(outer)).into_iter().partition(|&it| is_control(it, ir));
        let mut aliases: Map<Value, Vec<Value>> = data.iter().map(|&value| (value, vec![value])).collect();
        for switch in switches {
            let outputs = &switch.results(ir)[..switch.results(ir).len() - 1];
            aliases.entry(switch.operand(ir, 0)).or_default().extend(outputs);
        }
        (data.into_iter().map(|value| (value, aliases.remove(&value).unwrap_or_default())).collect(), controls)
    }

    /// Its last nodes are new: for each of the `indexed` merges, the constant that says which input it takes.
    fn branch(
        &self,
        outcome: Outcome,
        args: &[(Value, Vec<Value>)],
        indexed: &[Merge],
        conditions: &Conditions,
        ir: &mut Ir,
    ) -> Part {
        let is_own = |value: &Value| conditions.outermost(*value) == Some(outcome);
        let mut nodes: Vec<Op> =
            self.nodes.iter().copied().filter(|&it| conditions.of_node(it, ir) == Some(outcome)).collect();
        let taken = self.merges.iter().flat_map(|merge| merge.operands(ir).iter().copied().filter(is_own));
        let (controls, mut results): (Vec<_>, Vec<_>) = taken.partition(|&value| is_control(value, ir));
        for merge in indexed {
            let position = merge.operands(ir).iter().position(is_own).unwrap_or(0);
            let constant = in_island(tf::Const::of(Attr::i32(position as i64)), &[], ir);
            nodes.push(*constant);
            results.push(constant.outputs(ir)[0]);
        }
        let plain = |value: Value| relit_tensorflow_dialects::tf_type::drop_ref(value.ty(ir));
        let args = args.iter().map(|(value, aliases)| (plain(*value), aliases.clone())).collect();
        Part { nodes, args, fetches: [results, distinct(controls)].concat() }
    }
}
