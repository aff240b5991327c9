//! Gives the state that a model's functions use its values from the checkpoint.
//!
//! A variable becomes a global tensor, and an argument of each function that uses it. What cannot be one stays a node,
//! and an initializer sets it: a table, a reference that is written, and a variable that a callee finds by its name.

use relit_graphdef::import::{Body, Graph, Importer, Node, Port, Result};
use relit_ir::{Attr, Map, Name, NamedAttr, Set, Type};
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use crate::checkpoint::Checkpoint;
use crate::exports::add_global;
use crate::restore::{Restored, Saved};

/// What makes two nodes the same variable: the container and the shared name.
type Identity = (Name, Name);

pub struct Variables<'a> {
    checkpoint: Checkpoint<'a>,
    restored: Map<Identity, Restored>,
    /// Those that cannot be global tensors.
    staying: Set<Identity>,
    globals: Map<Identity, (Name, Type)>,
    /// The initializer of those that stay.
    setup: Graph,
    is_set_up: Set<Identity>,
    targets: Vec<usize>,
}

fn identity(node: &Node) -> Identity {
    let text = |name| node.attr(name).and_then(Attr::as_name).filter(|text| !text.is_empty());
    (text("container").unwrap_or("".into()), text("shared_name").unwrap_or(node.name))
}

fn is_reference(node: &Node) -> bool {
    matches!(node.kind(), "Variable" | "VariableV2")
}

fn is_variable(node: &Node) -> bool {
    is_reference(node) || node.kind() == "VarHandleOp"
}

fn kept_nodes(body: &Body) -> impl Iterator<Item = (usize, &Node)> {
    body.graph.nodes.iter().enumerate().filter(|&(index, _)| body.is_kept[index])
}

fn held_type(node: &Node) -> Result<Type> {
    let shape = node.attr("shape").and_then(Attr::read::<ShapeAttr>);
    // The oldest variables say `[]` for any shape.
    let shape =
        shape.map(|shape| if node.kind() == "Variable" && shape.dims() == Some(&[]) { ShapeAttr(None) } else { shape });
    let ty = shape.zip(node.attr("dtype").and_then(Attr::as_type)).map(|(shape, element)| shape.tensor(element));
    ty.ok_or_else(|| node.blame("it lacks a shape or a dtype"))
}

impl<'a> Variables<'a> {
    /// `restored` goes by the nodes of `graph`, from which all `bodies` are cut.
    pub fn new<'b>(
        importer: &mut Importer,
        checkpoint: Checkpoint<'a>,
        graph: &Graph,
        restored: Map<usize, Restored>,
        bodies: impl Iterator<Item = &'b Body>,
    ) -> Result<Variables<'a>> {
        let mut staying = Set::new();
        for body in bodies {
            for (_, node) in kept_nodes(body) {
                let source = |port: &Port| &body.graph.nodes[port.node];
                if node.inputs.iter().map(source).any(is_reference) {
                    let taken = node.inputs.iter().zip(importer.input_types(node)?);
                    staying
                        .extend(taken.filter(|&(_, ty)| tf_type::is_ref(ty)).map(|(port, _)| identity(source(port))));
                }
            }
        }
        for def in importer.functions().values().flat_map(|function| function.messages("node_def")) {
            if def.string("op") == b"VarHandleOp" {
                let text = |name| def.entry("attr", name).map_or("".into(), |value| value.name("s"));
                staying.insert((text("container"), text("shared_name")));
            }
        }
        let mut restored = Vec::from_iter(restored);
        restored.sort_by_key(|&(node, _)| node);
        let restored = restored.into_iter().map(|(node, it)| (identity(&graph.nodes[node]), it)).collect();
        let (globals, setup, is_set_up, targets) = Default::default();
        let mut variables = Variables { checkpoint, restored, staying, globals, setup, is_set_up, targets };
        // No body need mention a variable that only callees find.
        for node in graph.nodes.iter().filter(|node| node.kind() == "VarHandleOp") {
            if variables.staying.contains(&identity(node)) {
                variables.set_up(node, graph)?;
            }
        }
        Ok(variables)
    }

    /// Makes the variables of `body` its last arguments. Returns the global tensor of each.
    pub fn lift(&mut self, body: &mut Body, importer: &mut Importer) -> Result<Vec<Name>> {
        let fed: Set<usize> = body.args.iter().map(|&(node, _)| node).collect();
        let nodes: Vec<usize> = kept_nodes(body).map(|(index, _)| index).filter(|index| !fed.contains(index)).collect();
        let (mut symbols, mut arguments, mut replaced) = (Vec::new(), Map::new(), Map::new());
        for index in nodes {
            let node = &body.graph.nodes[index];
            if !is_variable(node) || self.staying.contains(&identity(node)) {
                self.set_up(node, &body.graph)?;
                continue;
            }
            let ((symbol, held), reads) = (self.global(node, importer)?, is_reference(node));
            let handle = *arguments.entry(symbol).or_insert_with(|| {
                let argument = body.graph.add_renamed(Node::new(symbol, "Placeholder", []));
                body.is_kept.push(true);
                body.args.push((argument, Type::tensor(&[], tf_type::resource(&[held]))));
                symbols.push(symbol);
                Port { node: argument, index: 0 }
            });
            if reads {
                let node = &mut body.graph.nodes[index];
                (node.op, node.inputs) = ("ReadVariableOp".into(), vec![handle]);
                node.attrs = vec![NamedAttr::new("dtype", held.element())];
            } else {
                replaced.insert(index, handle);
            }
        }
        body.replace_nodes(&replaced);
        Ok(symbols)
    }

    fn value(&mut self, saved: &Saved) -> Result<Attr> {
        self.checkpoint.tensor(saved.name, saved.slice.as_ref())
    }

    /// The symbol and the type of the global tensor for a variable. One that is not restored has no value.
    fn global(&mut self, node: &Node, importer: &mut Importer) -> Result<(Name, Type)> {
        if let Some(&known) = self.globals.get(&identity(node)) {
            return Ok(known);
        }
        let value = match self.restored.get(&identity(node)) {
            Some(Restored::Variable(saved)) => Some(self.value(&saved.clone())?),
            Some(Restored::Otherwise(by)) => return Err(restored_otherwise(node, *by)),
            _ => None,
        };
        let (symbol, ty) = (importer.unique_symbol(identity(node).1), held_type(node)?);
        add_global(symbol, ty, value, importer.module, importer.ir)?;
        self.globals.insert(identity(node), (symbol, ty));
        Ok((symbol, ty))
    }

    /// If `node` holds state that is restored, adds the nodes that do so to the initializer.
    fn set_up(&mut self, node: &Node, graph: &Graph) -> Result<()> {
        let Some(restored) = self.restored.get(&identity(node)) else { return Ok(()) };
        let (op, saved) = match restored {
            Restored::Variable(value) if is_reference(node) => ("Assign", vec![("T", value.clone())]),
            Restored::Variable(value) => ("AssignVariableOp", vec![("dtype", value.clone())]),
            Restored::Table { keys, values } => {
                ("LookupTableImportV2", vec![("Tin", keys.clone()), ("Tout", values.clone())])
            }
            Restored::Otherwise(by) => return Err(restored_otherwise(node, *by)),
        };
        if !self.is_set_up.insert(identity(node)) {
            return Ok(());
        }
        let mut setter = Node::new(format!("{}/restore", node.name), op, []);
        let mut state = Node { controls: Vec::new(), ..node.clone() };
        // A dense table takes the keys that mark its free places as constants.
        for input in &mut state.inputs {
            let source = &graph.nodes[input.node];
            input.node = self.setup.add_renamed(Node { controls: Vec::new(), ..source.clone() });
            if !source.inputs.is_empty() {
                return Err(node.blame("it cannot be restored, since its inputs are not constants"));
            }
        }
        setter.inputs.push(Port { node: self.setup.add_renamed(state), index: 0 });
        for (type_attr, saved) in saved {
            let value = self.value(&saved)?;
            let element = value.ty().map_or(Type::none(), Type::element);
            let constant =
                Node::new(saved.name, "Const", [NamedAttr::new("dtype", element), NamedAttr::new("value", value)]);
            setter.inputs.push(Port { node: self.setup.add_renamed(constant), index: 0 });
            setter.set_attr(type_attr, element);
        }
        self.targets.push(self.setup.add_renamed(setter));
        Ok(())
    }

    /// The initializer of the state that is no global tensor, if there is any.
    pub fn into_initializer(self) -> Option<Body> {
        (!self.targets.is_empty()).then(|| Body { targets: self.targets, ..Body::whole(self.setup) })
    }
}

fn restored_otherwise(node: &Node, by: Name) -> String {
    node.blame(format_args!(
        "the node '{by}' restores it in a way that cannot be followed; --savedmodel-signaturedefs-to-mlir-lite keeps that"
    ))
}
