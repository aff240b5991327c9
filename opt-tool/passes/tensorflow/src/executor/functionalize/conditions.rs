//! Under which outcomes of which switches each value of a graph is alive.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, Merge, Switch, SwitchN, split_operands};

use super::extract::control_of;
use super::node_name;

/// One output of the switches on one selector.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub selector: Value,
    /// For a predicate, 1 if it is true.
    pub index: usize,
    pub count: usize,
}

/// The outcomes under which something is alive, outermost first.
type Path = Vec<Outcome>;

pub struct Conditions(Map<Value, Path>);

pub fn is_switch(node: Op, ir: &Ir) -> bool {
    node.is::<Switch>(ir) || node.is::<SwitchN>(ir)
}

impl Conditions {
    pub fn of(graph: Graph, ir: &Ir) -> Result<Conditions, Diagnostic> {
        let mut conditions = Conditions(Map::new());
        for node in graph.body_block(ir).ops_before_terminator(ir) {
            let path = if node.is::<Merge>(ir) {
                conditions.after_merge(node, ir)?
            } else {
                conditions.of_inputs(node, ir)?
            };
            if !path.is_empty() {
                conditions.0.extend(node.results(ir).iter().map(|&result| (result, path.clone())));
            }
            if is_switch(node, ir) {
                let (selector, count) = (behind_identities(node.operand(ir, 1), ir), node.results(ir).len() - 1);
                for (index, &output) in node.results(ir)[..count].iter().enumerate() {
                    conditions.0.insert(output, [&path[..], &[Outcome { selector, index, count }]].concat());
                }
            }
        }
        Ok(conditions)
    }

    fn path(&self, value: Value) -> &[Outcome] {
        self.0.get(&value).map_or(&[], Vec::as_slice)
    }

    /// `None` for a value that is always alive.
    pub fn outermost(&self, value: Value) -> Option<Outcome> {
        self.path(value).first().copied()
    }

    /// That under which the node as a whole runs.
    pub fn of_node(&self, node: Op, ir: &Ir) -> Option<Outcome> {
        self.outermost(control_of(node, ir))
    }

    /// A node runs if all its inputs are alive. The path of each must start the longest.
    fn of_inputs(&self, node: Op, ir: &Ir) -> Result<Path, Diagnostic> {
        let mut longest: &[Outcome] = &[];
        for path in node.operands(ir).iter().copied().chain(node.captures(ir)).map(|input| self.path(input)) {
            if path.starts_with(longest) {
                longest = path;
            } else if !longest.starts_with(path) {
                return Err(incompatible(node, [longest, path], ir));
            }
        }
        Ok(longest.to_vec())
    }

    /// A merge has one input for each outcome of one selector, and ends that branch.
    fn after_merge(&self, merge: Op, ir: &Ir) -> Result<Path, Diagnostic> {
        let (data, controls) = split_operands(merge, ir);
        let mut paths: Vec<&[Outcome]> = data.iter().map(|&input| self.path(input)).collect();
        paths.sort_by_key(|path| path.last().map(|last| last.index));
        let joins = |(&first, outer): (&Outcome, &[Outcome])| {
            let expected = (0..first.count).map(|index| [outer, &[Outcome { index, ..first }]].concat());
            let fits_controls =
                controls.iter().map(|&it| self.path(it)).all(|it| outer.starts_with(it) || paths.contains(&it));
            (expected.eq(paths.iter().copied()) && fits_controls).then(|| outer.to_vec())
        };
        let outer = paths[0].split_last().and_then(joins);
        outer.ok_or_else(|| merge.error(ir, "must have one input from each output of switches on one predicate"))
    }
}

/// TensorFlow gives its switches a copy of the predicate.
fn behind_identities(mut value: Value, ir: &Ir) -> Value {
    let identity = |value| ir.producer::<Island>(value)?.wrapped_op(ir)?.cast::<tf::Identity>(ir);
    while let Some(input) =
        identity(value).map(|it| it.input(ir)).filter(|it| it.ty(ir).element() == value.ty(ir).element())
    {
        value = input;
    }
    value
}

fn incompatible(node: Op, mut paths: [&[Outcome]; 2], ir: &Ir) -> Diagnostic {
    let outcome = |it: &Outcome| {
        let source = it.selector.defining_op(ir).map_or("argument".to_owned(), |source| node_name(source, ir));
        let branch = if it.count == 2 { ["else", "then"][it.index].to_owned() } else { it.index.to_string() };
        format!("s({source}:{},{branch})", it.selector.index(ir))
    };
    paths.sort_by_key(|path| std::cmp::Reverse(path.last().map(|last| last.index)));
    let [a, b] = paths.map(|path| path.iter().map(outcome).collect::<Vec<_>>().join(", "));
    let problem = format!("Graph contains node with inputs predicated on incompatible predicates: {{{a}}} and {{{b}}}");
    // The message names the node, so a location that is only its name says nothing.
    let location = node.self_and_ancestors(ir).map(|op| op.location(ir)).find(|it| it.file_position().is_some());
    Diagnostic::error(
        location.unwrap_or(Location::unknown()),
        format!("{problem}\n\tfor node {{{{node {}}}}}", node_name(node, ir)),
    )
}
