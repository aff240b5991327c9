//! The nodes of a function's graph, and the edges between them.

use std::collections::BTreeSet;

use relit_ir::{Diagnostic, Function, Ir, Map, Op, Value};
use relit_protobuf::Message;
use relit_tensorflow_dialects::tf_executor::{Graph, Island, NextIterationSink, NextIterationSource, split_operands};

use super::names::{Names, node_name};
use super::node::{AttrSelection, Node, data_operands, location_name, refusal};

/// Spells the inputs that read the data results of an op, given its node and how many it has.
pub type Outputs<'a> = &'a mut dyn FnMut(Op, &Node, usize) -> Option<Vec<String>>;

pub struct Body {
    pub nodes: Vec<Message>,
    /// The input that reads each result of the function.
    pub results: Vec<String>,
    /// The nodes that the graph fetches the control of.
    pub targets: BTreeSet<String>,
}

/// How an input names each value: a data result by its output, and a control result by its node.
struct Sources(Map<Value, String>);

impl Sources {
    fn of(&self, value: Value, ir: &Ir) -> Result<String, Diagnostic> {
        self.0.get(&value).cloned().ok_or_else(|| match value.defining_op(ir) {
            Some(op) => {
                let why = "a function must name the outputs that it uses, and those of this op are not known";
                refusal(wrapped(op, ir), why, ir)
            }
            None => Diagnostic::error(value.location(ir), "this value is not an argument of the function"),
        })
    }

    fn of_all<T: FromIterator<String>>(&self, values: &[Value], ir: &Ir) -> Result<T, Diagnostic> {
        values.iter().map(|&value| self.of(value, ir)).collect()
    }
}

/// The op that a member of a graph stands for.
fn wrapped(member: Op, ir: &Ir) -> Op {
    member.cast::<Island>(ir).and_then(|island| island.wrapped_op(ir)).unwrap_or(member)
}

/// Exports the graph of `function`. `args` are the inputs that read its arguments, and `names` those already taken.
pub fn body(
    function: Function,
    args: &[String],
    mut names: Names,
    outputs: Outputs,
    ir: &Ir,
) -> Result<Body, Diagnostic> {
    let block = function.body(ir).only_block(ir).filter(|block| block.ops(ir).count() == 2);
    let parts = block.and_then(|block| Some((block.first_op(ir)?.cast::<Graph>(ir)?, block.last_op(ir)?)));
    let (graph, end) = parts.ok_or_else(|| refusal(*function, "it is not a single tf_executor.graph", ir))?;
    let mut sources = Sources(function.args(ir).iter().copied().zip(args.iter().cloned()).collect());
    // With the function's name in them, repeated names still differ once functions are inlined.
    let separator = node_name(&format!("_{}_", function.sym_name(ir)));

    let mut nodes = Vec::new();
    for member in graph.body_block(ir).ops_before_terminator(ir).filter(|op| !op.is::<NextIterationSource>(ir)) {
        let op = wrapped(member, ir);
        let wanted = location_name(op.location(ir)).unwrap_or_else(|| op.name(ir).to_owned());
        let node = Node::of(op, &names.unique(&node_name(&wanted), &separator), AttrSelection::All, ir)?;
        // The two halves of a loop's back edge are one node.
        let source = member.cast::<NextIterationSink>(ir).and_then(|sink| sink.source(ir));
        let results = source.map_or(member, |source| *source).results(ir);
        let count = if source.is_some() { 1 } else { results.len().saturating_sub(1) };
        sources.0.extend(results.iter().copied().zip(outputs(op, &node, count).unwrap_or_default()));
        sources.0.extend(results.last().map(|&control| (control, node.name.clone())));
        nodes.push((member, op, node));
    }

    let connect = |(member, op, mut node): (Op, Op, Node)| {
        let controls: BTreeSet<String> = sources.of_all(split_operands(member, ir).1, ir)?;
        node.inputs = sources.of_all(data_operands(op, ir), ir)?;
        node.inputs.extend(controls.iter().map(|name| format!("^{name}")));
        Ok(node.into_message())
    };
    let (fetched, targets) = split_operands(*graph.fetch(ir), ir);
    let inside = |&value: &Value| if value.defining_op(ir) == Some(*graph) { fetched[value.index(ir)] } else { value };
    Ok(Body {
        nodes: nodes.into_iter().map(connect).collect::<Result<_, Diagnostic>>()?,
        results: sources.of_all(&end.operands(ir).iter().map(inside).collect::<Vec<_>>(), ir)?,
        targets: sources.of_all(targets, ir)?,
    })
}
