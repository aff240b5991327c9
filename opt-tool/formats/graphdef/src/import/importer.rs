//! The module that is being made, and the functions that it still needs.

use std::collections::VecDeque;
use std::rc::Rc;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::symbols::Visibility;
use relit_ir::{Attr, Build, Ir, Location, Map, Name, NamedAttr, Op, Place, Set, Type};
use relit_protobuf::MessageRef;

use super::attrs::attr_map;
use super::graph::{Body, Graph, Node};
use super::library::Library;
use super::locations::DebugInfo;
use super::{ImportOptions, Result};

/// How deep shape inference follows calls, and how many nodes of callees it may look at in all.
const MAX_CALL_DEPTH: usize = 32;
const MAX_TRIED_NODES: usize = 1 << 20;

pub struct Importer<'i, 'a> {
    pub ir: &'i mut Ir,
    pub module: Module,
    graph_def: MessageRef<'a>,
    pub(super) library: Library<'a>,
    pub(super) debug_info: DebugInfo<'a>,
    pub(super) producer: i64,
    /// The symbol of each function of the library that has been mentioned.
    symbols: Map<Name, Name>,
    taken: Set<Name>,
    /// The functions that are still to be added.
    queue: VecDeque<Name>,
    /// How many callees are being tried out for their result types. Such trials leave nothing in the module.
    trial_depth: usize,
    tried_nodes: usize,
    tried: Map<(Name, Vec<Type>), Option<Vec<Type>>>,
}

impl<'i, 'a> Importer<'i, 'a> {
    pub fn new(ir: &'i mut Ir, graph_def: MessageRef<'a>, options: ImportOptions<'a>) -> Result<Self> {
        let versions = graph_def.message("versions");
        let numbers = Attr::dictionary([
            NamedAttr::new("bad_consumers", Attr::array(versions.ints("bad_consumers").map(Attr::i32))),
            NamedAttr::new("min_consumer", Attr::i32(versions.int("min_consumer"))),
            NamedAttr::new("producer", Attr::i32(versions.int("producer"))),
        ]);
        ir.set_cursor_location(Location::unknown());
        let module = Module::new().annotate("tf.versions", numbers).detached(ir);
        ir.add_block(module.body(ir), &[]);
        Ok(Importer {
            ir,
            module,
            graph_def,
            library: Library::new(graph_def.message("library"), options)?,
            debug_info: DebugInfo::new(options.debug_info.unwrap_or(graph_def.message("debug_info"))),
            producer: versions.int("producer"),
            symbols: Map::new(),
            taken: Set::new(),
            queue: VecDeque::new(),
            trial_depth: 0,
            tried_nodes: 0,
            tried: Map::new(),
        })
    }

    /// The nodes of the graph itself.
    pub fn graph(&mut self) -> Result<Graph> {
        let mut graph = Graph::default();
        for def in self.graph_def.messages("node") {
            graph.add(self.library.read_node(def, "".into())?)?;
        }
        for (index, def) in self.graph_def.messages("node").enumerate() {
            graph.connect(index, def, &mut |graph, input| Ok(graph.port(input)))?;
        }
        Ok(graph)
    }

    /// That of a function of the library.
    pub fn body(&mut self, function: Name) -> Result<Rc<Body>> {
        self.library.body(function)
    }

    /// The `FunctionDef`s of the library, by name.
    pub fn functions(&self) -> &Map<Name, MessageRef<'a>> {
        &self.library.functions
    }

    /// The element type of each of a node's inputs, as its op wants it.
    pub fn input_types(&mut self, node: &Node) -> Result<Vec<Type>> {
        let signature = self.library.signature(node.op).map_err(|why| node.blame(why))?;
        let members = super::signature::Members::of(&signature.inputs, &signature.complete_attrs(node));
        Ok(members.map_err(|why| node.blame(why))?.types)
    }

    /// `wanted`, or that and a number. No function of the library will get the same.
    pub fn unique_symbol(&mut self, wanted: Name) -> Name {
        let mut candidates = [wanted].into_iter().chain((0..).map(|number| format!("{wanted}_{number}").into()));
        candidates.find(|&name| self.taken.insert(name)).expect("there are more numbers than names")
    }

    /// Adds a public function to the module.
    pub fn add_function(&mut self, name: Name, body: &Body, attrs: &[NamedAttr]) -> Result<Func> {
        self.taken.insert(name);
        let types: Vec<Type> = body.args.iter().map(|&(_, ty)| ty).collect();
        let function = self.make_function(name, body, &types)?;
        self.ir.add_attrs(function, attrs.iter().copied());
        self.ir.move_op(function, Place::End(self.module.body_block(self.ir)));
        Ok(function)
    }

    /// The symbol that a function of the library will have. As in TensorFlow, that is its name and a number.
    pub fn mention(&mut self, function: Name) -> Result<Name> {
        self.library.function(function)?;
        if let Some(&symbol) = self.symbols.get(&function).or((self.trial_depth > 0).then_some(&function)) {
            return Ok(symbol);
        }
        let mut candidates = (0..).map(|number| Name::from(format!("{function}{number}")));
        let symbol = candidates.find(|name| !self.library.functions.contains_key(name) && self.taken.insert(*name));
        let symbol = symbol.expect("there are more numbers than names");
        self.symbols.insert(function, symbol);
        // A gradient comes before its function.
        if let Some(&gradient) = self.library.gradients.get(&function) {
            stacker::maybe_grow(1 << 16, 1 << 20, || self.mention(gradient))?;
        }
        self.queue.push_back(function);
        Ok(symbol)
    }

    /// Adds the functions that have been mentioned, and those that they mention.
    pub fn finish(mut self) -> Result<Op> {
        while let Some(name) = self.queue.pop_front() {
            let body = self.library.body(name)?;
            let added =
                self.function_attrs(name).and_then(|attrs| self.add_function(self.symbols[&name], &body, &attrs));
            let function = added.map_err(|why| format!("function '{name}': {why}"))?;
            self.ir.set_visibility(function, Visibility::Private);
        }
        Ok(*self.module)
    }

    fn function_attrs(&self, name: Name) -> Result<Vec<NamedAttr>> {
        let def = self.library.function(name)?;
        let mut attrs: Vec<_> = attr_map(def, &self.library.options)?.into_iter().map(with_dialect_prefix).collect();
        if self.library.options.keeps_original_names {
            attrs.push(NamedAttr::new("tf._original_func_name", Attr::string(name)));
        }
        if def.message("signature").flag("is_stateful") {
            attrs.push(NamedAttr::new("tf.signature.is_stateful", Attr::unit()));
        }
        let gradient = self.library.gradients.get(&name);
        attrs.extend(gradient.map(|gradient| NamedAttr::new("tf.gradient", Attr::symbol(self.symbols[gradient]))));
        Ok(attrs)
    }

    /// What a function returns for arguments of these types. `None` if that cannot be found out.
    pub(super) fn try_call(&mut self, function: Name, args: Vec<Type>) -> Option<Vec<Type>> {
        let key = (function, args);
        if let Some(known) = self.tried.get(&key) {
            return known.clone();
        }
        let body = self.library.body(function).ok().filter(|body| body.args.len() == key.1.len())?;
        if self.trial_depth == MAX_CALL_DEPTH || self.tried_nodes > MAX_TRIED_NODES {
            return None;
        }
        // A recursive call finds this entry.
        self.tried.insert(key.clone(), None);
        self.tried_nodes += body.graph.nodes.len();
        self.trial_depth += 1;
        let trial = self.make_function(function, &body, &key.1).ok();
        self.trial_depth -= 1;
        let results = trial.map(|trial| trial.function().outputs(self.ir).to_vec());
        trial.and_then(|trial| self.ir.erase(trial));
        self.tried.insert(key, results.clone());
        results
    }
}

/// The attributes of a function, and of its arguments and results, need a dialect.
pub fn with_dialect_prefix(attr: NamedAttr) -> NamedAttr {
    NamedAttr::new(format!("tf.{}", attr.name), attr.value)
}
