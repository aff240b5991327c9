//! What a node's op may name: the functions of the graph's library, custom ops and TensorFlow's own.

use std::rc::Rc;

use relit_ir::{Attr, Map, Name, NamedAttr, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf::registry::Registered;
use relit_tensorflow_dialects::tf_type::ShapeAttr;

use super::attrs::attr_map;
use super::graph::{Body, Graph, Node, Port};
use super::signature::{Members, Signature};
use super::types::argument_type;
use super::{ImportOptions, Result};

pub struct Library<'a> {
    pub options: ImportOptions<'a>,
    pub functions: Map<Name, MessageRef<'a>>,
    pub gradients: Map<Name, Name>,
    custom_ops: Map<Name, MessageRef<'a>>,
    signatures: Map<Name, Rc<Signature>>,
    bodies: Map<Name, Rc<Body>>,
}

impl<'a> Library<'a> {
    pub fn new(library: MessageRef<'a>, options: ImportOptions<'a>) -> Result<Library<'a>> {
        let mut functions = Map::<Name, MessageRef>::new();
        for function in library.messages("function") {
            let name = function.message("signature").name("name");
            if functions.insert(name, function).is_some_and(|other| other != function) {
                return Err(format!("the library has two functions called '{name}'"));
            }
        }
        let gradients = library.messages("gradient").map(|it| (it.name("function_name"), it.name("gradient_func")));
        Ok(Library {
            options,
            functions,
            gradients: gradients.collect(),
            custom_ops: options.custom_ops.iter().map(|&def| (def.name("name"), def)).collect(),
            signatures: Map::new(),
            bodies: Map::new(),
        })
    }

    pub fn function(&self, name: Name) -> Result<MessageRef<'a>> {
        self.functions.get(&name).copied().ok_or_else(|| format!("the library has no function '{name}'"))
    }

    pub fn signature(&mut self, op: Name) -> Result<Rc<Signature>> {
        if let Some(known) = self.signatures.get(&op) {
            return Ok(known.clone());
        }
        let signature = match (self.functions.get(&op), Registered::find(&op), self.custom_ops.get(&op)) {
            (Some(function), ..) => Signature::of_op_def(function.message("signature"))?,
            (_, Some(registered), _) => Signature::of_registered(registered),
            (_, _, Some(&def)) => Signature::of_op_def(def)?,
            _ => return Err(format!("Op type not registered '{op}'; --tf-custom-opdefs can declare it")),
        };
        Ok(self.signatures.entry(op).or_insert(Rc::new(signature)).clone())
    }

    pub fn outputs(&mut self, node: &Node) -> Result<Members> {
        let signature = self.signature(node.op).map_err(|why| node.blame(why))?;
        Members::of(&signature.outputs, &signature.complete_attrs(node)).map_err(|why| node.blame(why))
    }

    /// A node of the function called `function`, or of the graph if that is empty.
    pub fn read_node(&mut self, def: MessageRef, function: Name) -> Result<Node> {
        let mut node = Node::read(def, &self.options)?;
        if self.options.converts_legacy_inputs && node.op == "LegacyFedInput" && !def.has("input") {
            let dtype = node.attr("output_types").and_then(|types| types.as_array()?.first().copied());
            (node.op, node.attrs) = ("Placeholder".into(), Vec::from_iter(dtype.map(|it| NamedAttr::new("dtype", it))));
        }
        if self.options.names_resources && node.attr("shared_name").and_then(Attr::as_str).is_none_or(str::is_empty) {
            let may_share = |it: Rc<Signature>| it.attrs.iter().any(|(name, _)| *name == "use_node_name_sharing");
            if matches!(node.kind(), "Variable" | "VariableV2" | "BatchFunction") {
                node.set_attr("shared_name", Attr::string(node.name));
            } else if self.signature(node.op).is_ok_and(may_share) {
                node.set_attr("shared_name", Attr::string(super::locations::qualified(node.name, function)));
            }
        }
        Ok(node)
    }

    pub fn body(&mut self, name: Name) -> Result<Rc<Body>> {
        if !self.bodies.contains_key(&name) {
            let body = self.read_body(name, self.function(name)?).map_err(|why| format!("function '{name}': {why}"))?;
            self.bodies.insert(name, Rc::new(body));
        }
        Ok(self.bodies[&name].clone())
    }

    fn read_body(&mut self, name: Name, function: MessageRef) -> Result<Body> {
        let (signature, mut graph) = (self.signature(name)?, Graph::default());
        let args = self.add_arguments(function, &signature, &mut graph)?;
        for def in function.messages("node_def") {
            graph.add(self.read_node(def, name)?)?;
        }
        let mut outputs = Map::new();
        let mut port = |graph: &Graph, input: &[u8]| self.function_port(graph, input, &mut outputs);
        for (index, def) in function.messages("node_def").enumerate() {
            graph.connect(args.len() + index, def, &mut port)?;
        }
        let returned: Map<_, _> = function.messages("ret").map(|it| (it.name("key"), it.string("value"))).collect();
        let mut results = Vec::new();
        for output in &signature.outputs {
            let found = returned.get(&output.name).map(|input| port(&graph, input)).transpose()?.flatten();
            results.push((found.ok_or_else(|| format!("it does not return its result '{}'", output.name))?, None));
        }
        let target = |entry: MessageRef| {
            graph.find(entry.string("value")).ok_or_else(|| format!("it has no node '{}' to run", entry.name("value")))
        };
        let targets = function.messages("control_ret").map(target).collect::<Result<_>>()?;
        Ok(Body { args, results, targets, function: name, ..Body::whole(graph) })
    }

    /// Adds an `_Arg` node for each argument.
    fn add_arguments(
        &self,
        function: MessageRef,
        signature: &Signature,
        graph: &mut Graph,
    ) -> Result<Vec<(usize, Type)>> {
        let members = Members::of(&signature.inputs, &[]).map_err(|why| format!("it is generic: {why}"))?;
        let by_index = |field| Map::<_, _>::from_iter(function.messages(field).map(|entry| (entry.int("key"), entry)));
        let (attrs, ids) = (by_index("arg_attr"), by_index("resource_arg_unique_id"));
        let listed = function.entry("attr", "_input_shapes").map(|it| super::attrs::attr(it, &self.options));
        let shapes = listed.transpose()?.map(|shapes| shapes.read::<Vec<ShapeAttr>>().unwrap_or_default());
        if shapes.as_ref().is_some_and(|shapes| !shapes.is_empty() && shapes.len() != members.types.len()) {
            return Err("its '_input_shapes' are not one for each argument".into());
        }
        let mut args = Vec::new();
        for (index, (input, &element)) in signature.inputs.iter().zip(&members.types).enumerate() {
            let own = attrs.get(&(index as i64)).map(|entry| attr_map(entry.message("value"), &self.options));
            let mut node = Node::new(input.name, "_Arg", own.transpose()?.unwrap_or_default());
            node.set_attr("T", element);
            if let Some(id) = ids.get(&(index as i64)) {
                node.set_attr("_resource_arg_unique_id", Attr::i64(id.int("value")));
            }
            let ty = match &shapes {
                Some(shapes) => shapes.get(index).map_or(Type::unranked_tensor(element), |it| it.tensor(element)),
                None => argument_type(&node.attrs, element),
            };
            args.push((graph.add(node)?, ty));
        }
        Ok(args)
    }

    /// In a function an input is an argument's name, or `node:output:index`. `outputs` keeps what has been worked out.
    fn function_port(
        &mut self,
        graph: &Graph,
        input: &[u8],
        outputs: &mut Map<usize, Members>,
    ) -> Result<Option<Port>> {
        let mut parts = input.split(|&byte| byte == b':');
        let Some(node) = parts.next().and_then(|name| graph.find(name)) else { return Ok(None) };
        let source = &graph.nodes[node];
        let Some(output) = parts.next().filter(|_| !source.is_argument()) else {
            return Ok(source.is_argument().then_some(Port { node, index: 0 }));
        };
        if !outputs.contains_key(&node) {
            outputs.insert(node, self.outputs(source)?);
        }
        let group = self.signature(source.op)?.outputs.iter().position(|group| group.name.as_bytes() == output);
        let within = parts.next().map_or(Some(0), |digits| str::from_utf8(digits).ok()?.parse::<usize>().ok());
        let lengths = &outputs[&node].lengths;
        let found = group.zip(within).filter(|&(group, within)| within < lengths[group]);
        Ok(found.map(|(group, within)| Port { node, index: lengths[..group].iter().sum::<usize>() + within }))
    }
}
