//! What the graph's restore op would put into each variable and table, found by following its nodes without running it.

use relit_graphdef::import::{Graph, Importer, Node, Port, Result};
use relit_ir::{Attr, AttrKind, Map, Name};
use relit_tensorflow_dialects::tf_type::FuncAttr;

use crate::checkpoint::Slice;

/// How deep the restore op may call, and how many nodes it may run.
const MAX_CALL_DEPTH: usize = 16;
const MAX_NODES: usize = 1 << 22;

/// A tensor of the checkpoint.
#[derive(Clone)]
pub struct Saved {
    pub name: Name,
    pub slice: Option<Slice>,
}

pub enum Restored {
    Variable(Saved),
    Table {
        keys: Saved,
        values: Saved,
    },
    /// This node sets it in some other way.
    Otherwise(Name),
}

/// Where a value comes from.
#[derive(Clone)]
enum Origin {
    /// A node of the graph itself that holds state.
    State(usize),
    Constant(Attr),
    Saved(Saved),
    Unknown,
}

/// By the node that holds the state.
pub fn trace(importer: &mut Importer, graph: &Graph, restore_op: Name) -> Result<Map<usize, Restored>> {
    let root = graph.port(restore_op.as_bytes()).ok_or_else(|| format!("the restore op '{restore_op}' is missing"))?;
    let mut tracer = Tracer { importer, restored: Map::new(), budget: MAX_NODES };
    tracer.visit(&Frame { graph, args: None }, &graph.needed_by([root.node]), 0)?;
    Ok(tracer.restored)
}

struct Tracer<'t, 'i, 'a> {
    importer: &'t mut Importer<'i, 'a>,
    restored: Map<usize, Restored>,
    budget: usize,
}

/// The graph itself, or a function with the origin of each of its first nodes, which are its arguments.
struct Frame<'g> {
    graph: &'g Graph,
    args: Option<Vec<Origin>>,
}

impl Tracer<'_, '_, '_> {
    fn visit(&mut self, frame: &Frame, runs: &[bool], depth: usize) -> Result<()> {
        self.budget = self.budget.saturating_sub(runs.len());
        if depth > MAX_CALL_DEPTH || self.budget == 0 {
            return Err("the restore op makes too many calls".into());
        }
        for node in frame.graph.nodes.iter().zip(runs).filter(|(_, runs)| **runs).map(|(node, _)| node) {
            let origins: Vec<Origin> = node.inputs.iter().map(|&input| frame.origin(input)).collect();
            if let Some(callee) = self.callee(node) {
                let body = self.importer.body(callee)?;
                let args = Some(origins.into_iter().take(body.args.len()).collect());
                self.visit(&Frame { graph: &body.graph, args }, &body.is_kept, depth + 1)?;
                continue;
            }
            let (state, restored) = match (node.kind(), &origins[..]) {
                ("AssignVariableOp" | "Assign", [Origin::State(state), Origin::Saved(value)]) => {
                    (state, Restored::Variable(value.clone()))
                }
                ("LookupTableImportV2", [Origin::State(state), Origin::Saved(keys), Origin::Saved(values)]) => {
                    (state, Restored::Table { keys: keys.clone(), values: values.clone() })
                }
                ("RestoreV2", _) => continue,
                (_, [Origin::State(state), _, ..]) => (state, Restored::Otherwise(node.name)),
                _ => continue,
            };
            self.restored.insert(*state, restored);
        }
        Ok(())
    }

    fn callee(&self, node: &Node) -> Option<Name> {
        match node.kind() {
            "PartitionedCall" | "StatefulPartitionedCall" => Some(node.attr("f")?.read::<FuncAttr>()?.name),
            _ => self.importer.functions().contains_key(&node.op).then_some(node.op),
        }
    }
}

impl Frame<'_> {
    /// The node behind any identities. A cycle of those ends anywhere.
    fn source(&self, mut port: Port) -> Port {
        for _ in 0..self.graph.nodes.len().min(64) {
            match (self.graph.nodes[port.node].kind(), &self.graph.nodes[port.node].inputs[..]) {
                ("Identity", &[input]) => port = input,
                _ => break,
            }
        }
        port
    }

    fn origin(&self, port: Port) -> Origin {
        let port = self.source(port);
        let node = &self.graph.nodes[port.node];
        match &self.args {
            Some(args) if port.node < args.len() => args[port.node].clone(),
            _ if node.kind() == "Const" => node.attr("value").map_or(Origin::Unknown, Origin::Constant),
            _ if node.kind() == "RestoreV2" => self.saved(node, port.index).map_or(Origin::Unknown, Origin::Saved),
            None if !node.is_placeholder() => Origin::State(port.node),
            _ => Origin::Unknown,
        }
    }

    /// What output `index` of a `RestoreV2` reads.
    fn saved(&self, restore: &Node, index: usize) -> Option<Saved> {
        let string = |input: usize| {
            let port = self.source(*restore.inputs.get(input)?);
            relit_ir::require(self.graph.nodes[port.node].kind() != "RestoreV2")?;
            let Origin::Constant(list) = self.origin(port) else { return None };
            let AttrKind::DenseStrings { strings, .. } = list.kind() else { return None };
            strings.get(if strings.len() == 1 { 0 } else { index }).copied()
        };
        let slice = string(2)?;
        Some(Saved { name: string(1)?, slice: if slice.is_empty() { None } else { Some(Slice::parse(&slice)?) } })
    }
}
