//! Nodes and edges: what lies between the messages and the IR.

use relit_ir::{Attr, Map, Name, NamedAttr, Type};
use relit_protobuf::MessageRef;

use super::attrs::attr_map;
use super::{ImportOptions, Result};

/// One output of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Port {
    pub node: usize,
    pub index: usize,
}

#[derive(Clone)]
pub struct Node {
    pub name: Name,
    /// An op of TensorFlow, or a function of the library.
    pub op: Name,
    pub device: Name,
    pub attrs: Vec<NamedAttr>,
    pub inputs: Vec<Port>,
    /// The nodes that it waits for.
    pub controls: Vec<usize>,
    /// The nodes that it was made from, each with its function.
    pub origins: Vec<(Name, Name)>,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    by_name: Map<Name, usize>,
}

/// A graph as the body of a function.
pub struct Body {
    pub graph: Graph,
    /// Whether each node is part of it.
    pub is_kept: Vec<bool>,
    /// The node that stands for each argument, and its type.
    pub args: Vec<(usize, Type)>,
    /// Each result, and the `_Retval` node that stands for it, if any.
    pub results: Vec<(Port, Option<usize>)>,
    /// The nodes that must run.
    pub targets: Vec<usize>,
    /// Its name in the library, or empty.
    pub function: Name,
}

impl Body {
    /// All of a graph, without arguments, results or targets.
    pub fn whole(graph: Graph) -> Body {
        let (args, results, targets) = Default::default();
        Body { is_kept: vec![true; graph.nodes.len()], graph, args, results, targets, function: "".into() }
    }

    /// Leaves out some nodes that have one output and need not run, each for another tensor.
    pub fn replace_nodes(&mut self, replaced: &Map<usize, Port>) {
        replaced.keys().for_each(|&node| self.is_kept[node] = false);
        let inputs = self.graph.nodes.iter_mut().flat_map(|node| &mut node.inputs);
        for port in inputs.chain(self.results.iter_mut().map(|(port, _)| port)) {
            *port = replaced.get(&port.node).copied().unwrap_or(*port);
        }
        self.graph.nodes.iter_mut().for_each(|node| node.controls.retain(|it| !replaced.contains_key(it)));
    }
}

impl Node {
    pub fn new(name: impl Into<Name>, op: &str, attrs: impl Into<Vec<NamedAttr>>) -> Node {
        let (inputs, controls, origins) = Default::default();
        Node { name: name.into(), op: op.into(), device: "".into(), attrs: attrs.into(), inputs, controls, origins }
    }

    /// A `NodeDef`, without its edges.
    pub(super) fn read(def: MessageRef, options: &ImportOptions) -> Result<Node> {
        let name = def.name("name");
        let attrs = attr_map(def, options).map_err(|why| format!("node '{name}': {why}"))?;
        let origins = def.message("experimental_debug_info");
        let functions = origins.strings("original_func_names").chain(std::iter::repeat(&[][..])).map(Name::new);
        let origins = origins.strings("original_node_names").map(Name::new).zip(functions).collect();
        let (op, device) = (def.name("op"), def.name("device"));
        Ok(Node { name, op, device, attrs, inputs: Vec::new(), controls: Vec::new(), origins })
    }

    pub fn attr(&self, name: &str) -> Option<Attr> {
        NamedAttr::find(&self.attrs, name)
    }

    pub fn set_attr(&mut self, name: &str, value: impl Into<Attr>) {
        self.attrs.retain(|attr| attr.name != name);
        self.attrs.push(NamedAttr::new(name, value));
    }

    /// Its op, without the `Ref` of a control flow op that passes on a reference.
    pub fn kind(&self) -> &'static str {
        match self.op.as_str().strip_prefix("Ref") {
            Some(kind @ ("Switch" | "Merge" | "Enter" | "Exit" | "NextIteration")) => kind,
            _ => self.op.as_str(),
        }
    }

    pub fn is_argument(&self) -> bool {
        matches!(self.kind(), "_Arg" | "_DeviceArg")
    }

    pub fn is_result(&self) -> bool {
        matches!(self.kind(), "_Retval" | "_DeviceRetval")
    }

    pub fn is_placeholder(&self) -> bool {
        matches!(self.kind(), "Placeholder" | "PlaceholderV2")
    }

    /// The node of each input and control.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().map(|port| port.node).chain(self.controls.iter().copied())
    }

    pub fn blame(&self, why: impl std::fmt::Display) -> String {
        format!("node '{}' ({}): {why}", self.name, self.op)
    }
}

impl Graph {
    pub fn add(&mut self, node: Node) -> Result<usize> {
        if node.name.is_empty() || self.by_name.insert(node.name, self.nodes.len()).is_some() {
            return Err(node.blame("each node must have a name of its own"));
        }
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    /// Adds a node under its name, or under that with underscores after it.
    pub fn add_renamed(&mut self, mut node: Node) -> usize {
        while self.by_name.contains_key(&node.name) {
            node.name = format!("{}_", node.name).into();
        }
        self.by_name.insert(node.name, self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn find(&self, name: &[u8]) -> Option<usize> {
        self.by_name.get(&Name::new(name)).copied()
    }

    /// The tensor called `node` or `node:index`. Whether the node has that output is not checked.
    pub fn port(&self, name: &[u8]) -> Option<Port> {
        let mut parts = name.rsplitn(2, |&byte| byte == b':');
        let index = parts.next().and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        let (node, index) = parts.next().zip(index).unwrap_or((name, 0));
        Some(Port { node: self.find(node)?, index })
    }

    /// Gives a node the edges of its `NodeDef`. `port` finds the source of a data input.
    pub(super) fn connect(
        &mut self,
        node: usize,
        def: MessageRef,
        port: &mut impl FnMut(&Graph, &[u8]) -> Result<Option<Port>>,
    ) -> Result<()> {
        let (mut inputs, mut controls) = (Vec::new(), Vec::new());
        for input in def.strings("input") {
            let unknown = || self.nodes[node].blame(format_args!("its input '{}' is unknown", input.escape_ascii()));
            match input.strip_prefix(b"^") {
                Some(name) => controls.push(self.find(name).ok_or_else(unknown)?),
                None => inputs.push(port(self, input)?.ok_or_else(unknown)?),
            }
        }
        (self.nodes[node].inputs, self.nodes[node].controls) = (inputs, controls);
        Ok(())
    }

    /// Marks `roots` and all that they depend on.
    pub fn needed_by(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let (mut is_needed, mut pending) = (vec![false; self.nodes.len()], Vec::from_iter(roots));
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_needed[node], true) {
                pending.extend(self.nodes[node].sources());
            }
        }
        is_needed
    }
}
