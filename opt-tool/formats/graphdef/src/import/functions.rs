//! A body as a function that holds one executor graph.

use relit_core_dialects::func::{Func, Return};
use relit_ir::{Attr, Block, Build, Function, Ir, Location, Map, Name, NamedAttr, Op, Place, Type, Value};
use relit_tensorflow_dialects::tf_executor::{self, Fetch, NextIterationSource};

use super::Result;
use super::facts::Known;
use super::graph::{Body, Node, Port};
use super::importer::{Importer, with_dialect_prefix};
use super::interface::invalid_output;
use super::order::Edges;

/// What has been made of a body so far.
pub struct Scope<'b> {
    pub body: &'b Body,
    /// That of the graph.
    pub block: Block,
    /// The data results of each node.
    pub outputs: Vec<Vec<Value>>,
    /// The control result of each node. An argument has none.
    pub controls: Vec<Option<Value>>,
    /// The first half of each `NextIteration` node, which its `Merge` reads before the node's turn has come.
    pub sources: Map<usize, NextIterationSource>,
    pub known: Known,
    ranks: Vec<usize>,
}

impl Scope<'_> {
    pub fn value(&self, port: Port) -> Result<Value> {
        let value = self.outputs[port.node].get(port.index);
        value.copied().ok_or_else(|| invalid_output(&self.body.graph.nodes[port.node], port.index))
    }

    /// The control results of some nodes, each once and in TensorFlow's order.
    pub fn controls_of(&self, nodes: &[usize]) -> Vec<Value> {
        let mut nodes = nodes.to_vec();
        nodes.sort_unstable_by_key(|&node| self.ranks[node]);
        nodes.dedup();
        nodes.into_iter().filter_map(|node| self.controls[node]).collect()
    }
}

/// What an argument or a result takes over from the node that stands for it.
fn boundary_attrs(node: &Node) -> Attr {
    let is_kept = |attr: &NamedAttr| {
        let is_in_type = matches!(attr.name.as_str(), "_output_shapes" | "_handle_dtypes" | "_handle_shapes");
        (node.is_argument() || node.is_result()) && attr.name.starts_with('_') && !is_in_type
    };
    let device = (!node.device.is_empty()).then(|| NamedAttr::new("device", Attr::string(node.device)));
    Attr::dictionary(node.attrs.iter().copied().filter(is_kept).chain(device).map(with_dialect_prefix))
}

impl Importer<'_, '_> {
    /// A function that is in no module yet, whose arguments have the types `inputs`.
    pub(super) fn make_function(&mut self, name: Name, body: &Body, inputs: &[Type]) -> Result<Func> {
        let (edges, nodes, ir) = (Edges::of(body), &body.graph.nodes, &mut *self.ir);
        ir.set_cursor_location(Location::unknown());
        let (block, outer) = (ir.new_block(&[]), ir.new_block(inputs));
        let mut scope = Scope {
            body,
            block,
            outputs: vec![Vec::new(); nodes.len()],
            controls: vec![None; nodes.len()],
            sources: Map::new(),
            known: Known::default(),
            ranks: edges.ranks()?,
        };
        let mut is_boundary = vec![false; nodes.len()];
        for (&(node, _), &arg) in body.args.iter().zip(outer.args(ir)) {
            (scope.outputs[node], is_boundary[node]) = (vec![arg], true);
        }
        body.results.iter().filter_map(|&(_, node)| node).for_each(|node| is_boundary[node] = true);
        for node in edges.schedule().into_iter().filter(|&node| !is_boundary[node]) {
            self.add_node(node, &mut scope).map_err(|why| nodes[node].blame(why))?;
        }
        assemble(name, &scope, outer, self.ir)
    }
}

/// Ends the graph's block with its fetch, and puts the graph in a function whose block is `outer`.
fn assemble(name: Name, scope: &Scope, outer: Block, ir: &mut Ir) -> Result<Func> {
    let (body, nodes) = (scope.body, &scope.body.graph.nodes);
    let results: Vec<Value> = body.results.iter().map(|&(port, _)| scope.value(port)).collect::<Result<_>>()?;
    let targets = match body.function.is_empty() {
        true => body.targets.iter().filter_map(|&node| scope.controls[node]).collect(),
        false => scope.controls_of(&body.targets),
    };
    let types = ir.types_of(&results);
    ir.set_cursor_location(Location::unknown());
    ir.set_cursor(Place::End(scope.block));
    Fetch::new([results, targets].concat()).insert(ir);
    ir.set_cursor(Place::End(outer));
    let graph = tf_executor::Graph::new().results(&types).insert(ir);
    ir.move_block(scope.block, graph.body(ir), None);
    Return::new(Op::results(*graph, ir)).insert(ir);

    let function = Func::declare(name, Type::function(outer.arg_types(ir), types)).detached(ir);
    ir.move_block(outer, function.body(ir), None);
    let args = body.args.iter().map(|&(node, _)| boundary_attrs(&nodes[node]));
    let results =
        body.results.iter().map(|(_, node)| node.map_or(Attr::dictionary([]), |it| boundary_attrs(&nodes[it])));
    function.function().set_dictionaries(ir, Function::ARG_ATTRS, args.collect());
    function.function().set_dictionaries(ir, Function::RESULT_ATTRS, results.collect());
    Ok(function)
}
