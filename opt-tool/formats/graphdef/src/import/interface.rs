//! Cutting a function out of a graph, between the tensors that are fed and those that are fetched.

use relit_ir::{Attr, Map, Name, NamedAttr, Set, Type, upstream_fault};
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use super::Result;
use super::graph::{Body, Graph, Node, Port};
use super::importer::Importer;
use super::types::{argument_type, declared_shape};

/// A tensor that becomes an argument. What is not given is what its node says.
#[derive(Clone)]
pub struct Feed {
    pub tensor: Name,
    pub element: Option<Type>,
    pub shape: Option<ShapeAttr>,
}

#[derive(Clone, Default)]
pub struct Interface {
    pub feeds: Vec<Feed>,
    pub fetches: Vec<Name>,
    /// Nodes to run for their effects.
    pub targets: Vec<Name>,
    /// Leaves out the nodes that no fetch or target needs.
    pub prunes: bool,
    /// Its feeds are the `_Arg` nodes of a function, or placeholders, which keep their types.
    pub is_declared: bool,
}

impl Feed {
    pub fn named(tensor: Name) -> Feed {
        Feed { tensor, element: None, shape: None }
    }

    pub fn typed(tensor: Name, ty: Type) -> Feed {
        Feed { tensor, element: Some(ty.element()), shape: Some(ShapeAttr::new(ty.shape())) }
    }
}

impl Interface {
    /// That of a graph with `_Arg` and `_Retval` nodes.
    pub(super) fn of_function(graph: &Graph) -> Result<Interface> {
        let in_order = |wanted: fn(&Node) -> bool| {
            let index = |node: &&Node| node.attr("index").and_then(Attr::as_i64);
            let mut nodes: Vec<&Node> = graph.nodes.iter().filter(|node| wanted(node)).collect();
            nodes.sort_by_key(index);
            match nodes.iter().zip(0..).find(|(node, place)| index(node) != Some(*place)) {
                Some((node, place)) => Err(node.blame(format_args!("its index should be {place}"))),
                None => Ok(nodes.into_iter().map(|node| node.name).collect::<Vec<_>>()),
            }
        };
        let feeds = in_order(Node::is_argument)?.into_iter().map(Feed::named).collect();
        Ok(Interface { feeds, fetches: in_order(Node::is_result)?, is_declared: true, ..Interface::default() })
    }

    /// The attribute in which a function keeps these names.
    pub fn entry_function(&self) -> NamedAttr {
        let feeds: Vec<Name> = self.feeds.iter().map(|feed| feed.tensor).collect();
        let entry = |(key, names): (&str, &Vec<Name>)| {
            NamedAttr::new(key, Attr::string(names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(",")))
        };
        let lists = [("inputs", &feeds), ("outputs", &self.fetches), ("control_outputs", &self.targets)];
        NamedAttr::new("tf.entry_function", Attr::dictionary(lists.map(entry)))
    }
}

impl Importer<'_, '_> {
    /// Fills in the side that `interface` leaves open. Each output of a node that has inputs and no user is fetched,
    /// and the placeholders that the fetches need are fed.
    pub(super) fn guess_interface(&mut self, graph: &Graph, mut interface: Interface) -> Result<Interface> {
        if interface.fetches.is_empty() && interface.targets.is_empty() {
            let used: Set<usize> = graph.nodes.iter().flat_map(Node::sources).collect();
            let ends =
                graph.nodes.iter().enumerate().filter(|(at, node)| !used.contains(at) && !node.inputs.is_empty());
            // V1 control flow leaves such ends behind: a branch's pivot, and the exits of a loop's other variables.
            let follows_switch = |node: &Node| node.sources().any(|it| graph.nodes[it].kind() == "Switch");
            let (leftovers, mut ends): (Vec<_>, Vec<_>) =
                ends.map(|(_, node)| node).partition(|node| follows_switch(node) && node.kind() != "Merge");
            if ends.is_empty() {
                ends.extend(leftovers.into_iter().filter(|node| node.kind() == "Exit"));
            }
            if ends.is_empty() {
                return Err("no node is plainly an output; name some with --tf-output-arrays".into());
            }
            for node in ends {
                match self.library.outputs(node)?.types.len() {
                    0 => interface.targets.push(node.name),
                    count if count == 1 || node.kind() == "Merge" => interface.fetches.push(node.name),
                    count => interface.fetches.extend((0..count).map(|at| Name::from(format!("{}:{at}", node.name)))),
                }
            }
        }
        if interface.feeds.is_empty() {
            let ends = interface.fetches.iter().chain(&interface.targets).filter_map(|it| graph.port(it.as_bytes()));
            let needed = graph.nodes.iter().zip(graph.needed_by(ends.map(|port| port.node)));
            let placeholders = needed.filter(|&(node, is_needed)| is_needed && node.is_placeholder());
            (interface.feeds, interface.is_declared) =
                (placeholders.map(|(it, _)| Feed::named(it.name)).collect(), true);
        }
        Ok(Interface { prunes: true, ..interface })
    }

    pub fn cut(&mut self, mut graph: Graph, interface: &Interface) -> Result<Body> {
        let (mut args, mut fed) = (Vec::new(), Map::new());
        for feed in &interface.feeds {
            let port = graph.port(feed.tensor.as_bytes());
            let port = port.ok_or_else(|| format!("Input {} was not found in graph", feed.tensor))?;
            let (node, ty) = self.add_argument(&mut graph, port, feed, interface.is_declared)?;
            if fed.insert(port, Port { node, index: 0 }).is_some() {
                return Err(format!("the tensor '{}' is fed twice", feed.tensor));
            }
            args.push((node, ty));
        }
        let standing_for = |port: Port| fed.get(&port).copied().unwrap_or(port);
        graph.nodes.iter_mut().flat_map(|node| &mut node.inputs).for_each(|input| *input = standing_for(*input));

        let mut results = Vec::new();
        for fetch in &interface.fetches {
            let port = graph.port(fetch.as_bytes()).ok_or_else(|| format!("Output {fetch} was not found in graph"))?;
            let node = &graph.nodes[port.node];
            results.push(match node.inputs[..] {
                [returned] if node.is_result() => (returned, Some(port.node)),
                _ => (standing_for(port), None),
            });
        }
        if Set::<&Name>::from_iter(&interface.targets).len() < interface.targets.len() {
            return Err("Control outputs must be unique".into());
        }
        let target =
            |name: &Name| graph.find(name.as_bytes()).ok_or_else(|| format!("Control output '{name}' is missing"));
        let targets: Vec<usize> = interface.targets.iter().map(target).collect::<Result<_>>()?;

        let ends = results.iter().map(|(port, node)| node.unwrap_or(port.node));
        let roots = args.iter().map(|&(node, _)| node).chain(ends).chain(targets.iter().copied());
        let is_kept = if interface.prunes { graph.needed_by(roots) } else { vec![true; graph.nodes.len()] };
        Ok(Body { graph, is_kept, args, results, targets, function: "".into() })
    }

    /// The node that stands for a fed tensor: its own, cut from its inputs, or a new one if that has other outputs.
    fn add_argument(&mut self, graph: &mut Graph, port: Port, feed: &Feed, is_declared: bool) -> Result<(usize, Type)> {
        let node = &mut graph.nodes[port.node];
        let outputs = match (self.library.outputs(node), feed.element) {
            (Ok(outputs), _) => outputs.types,
            // A node that is cut away need not be known.
            (Err(_), Some(element)) if port.index == 0 => vec![element],
            (Err(why), _) => return Err(why),
        };
        let own = outputs.get(port.index).ok_or_else(|| invalid_output(node, port.index))?;
        let element = feed.element.unwrap_or(tf_type::drop_ref(*own));
        let ty = match &feed.shape {
            Some(shape) => shape.tensor(element),
            None if !is_declared && upstream_fault!(self.ir, "scalar-feeds", "a feed without a shape is a scalar") => {
                Type::tensor(&[], element)
            }
            None if node.is_argument() => argument_type(&node.attrs, element),
            None => {
                let declared = declared_shape(node.kind(), &node.attrs, port.index, self.producer);
                let noted = || node.attr("_output_shapes")?.as_array()?.get(port.index)?.read();
                declared.or_else(noted).unwrap_or(ShapeAttr(None)).tensor(element)
            }
        };
        if outputs.len() == 1 {
            (node.inputs, node.controls) = Default::default();
            return Ok((port.node, ty));
        }
        let argument = Node::new(format!("{}_{}", node.name, port.index), "Placeholder", []);
        Ok((graph.add_renamed(argument), ty))
    }
}

pub fn invalid_output(node: &Node, index: usize) -> String {
    format!("Invalid output index {index} specified for node: {}", node.name)
}
