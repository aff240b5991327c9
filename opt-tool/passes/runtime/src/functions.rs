//! What these passes ask about the functions of a module, and how they add one.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::call_graph::{CallGraph, own_ops, referenced_functions};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

/// The functions with bodies that are directly in `module`.
pub fn defined_in(module: Module, ir: &Ir) -> Vec<Function> {
    let functions = module.children(ir).filter_map(|op| op.cast(ir)).map(Func::function);
    functions.filter(|function| !function.is_declaration(ir)).collect()
}

/// Each `V` in those functions, with its function.
pub fn ops_in<V: View>(module: Module, ir: &Ir) -> Vec<(Function, V)> {
    let ops_of = |function: Function| function.body(ir).walk_preorder(ir).into_iter().map(move |op| (function, op));
    defined_in(module, ir).into_iter().flat_map(ops_of).collect()
}

/// The ops that mention each symbol of `module`, each once.
pub fn users_by_name(module: Module, ir: &Ir) -> Map<Name, Vec<Op>> {
    let mut users: Map<Name, Vec<Op>> = Map::new();
    for op in module.walk::<Op>(ir) {
        op.for_each_symbol_ref(ir, &mut |reference| {
            let Some(known) = reference.as_symbol().map(|name| users.entry(name).or_default()) else { return };
            known.extend((known.last() != Some(&op)).then_some(op));
        });
    }
    users
}

/// `roots` and all functions that they mention, at any remove.
pub fn reachable_from(graph: &CallGraph, roots: impl IntoIterator<Item = Function>) -> Set<Function> {
    let (mut reached, mut pending) = (Set::new(), Vec::from_iter(roots));
    while let Some(function) = pending.pop() {
        if reached.insert(function) {
            pending.extend(graph.callees(function));
        }
    }
    reached
}

/// The functions that run once, when the model is loaded.
pub fn initializers(module: Module, ir: &Ir) -> Vec<Function> {
    let functions = SessionInitializer::of_module(*module, ir).map(|initializer| initializer.functions(ir));
    functions.into_iter().flatten().map(Func::function).collect()
}

/// The functions that may run after that.
pub fn serving(graph: &CallGraph, initializers: &[Function], ir: &Ir) -> Set<Function> {
    let loading = reachable_from(graph, initializers.iter().copied());
    let is_entry = |it: &Function| !loading.contains(it) || it.is_public(ir) && !initializers.contains(it);
    reachable_from(graph, graph.functions().iter().copied().filter(is_entry))
}

/// Whether `op` calls one function in place, and nothing more.
pub fn is_call(op: Op, ir: &Ir) -> bool {
    op.is::<tf::PartitionedCall>(ir)
        || op.is::<tf::StatefulPartitionedCall>(ir)
        || op.is::<tf::LegacyCall>(ir)
        || op.is::<func::Call>(ir)
}

/// Whether all that `op` does is to run the functions that it names.
pub fn is_control_flow(op: Op, ir: &Ir) -> bool {
    is_call(op, ir) || op.is::<tf::If>(ir) || op.is::<tf::While>(ir) || op.is::<tf::Case>(ir)
}

/// Which ops have no side effects, directly or through functions, but for those of some harmless ops.
pub struct Quiet {
    functions: Set<Function>,
    is_harmless: fn(Op, &Ir) -> bool,
}

impl Quiet {
    pub fn new(module: Module, ir: &Ir, is_harmless: fn(Op, &Ir) -> bool) -> Quiet {
        let mut quiet = Quiet { functions: Set::new(), is_harmless };
        for group in CallGraph::of_references(ir, module).components() {
            quiet.functions.extend(&group);
            let mut ops = group.iter().flat_map(|&function| own_ops(ir, function).into_iter().skip(1));
            if !ops.all(|op| quiet.contains(op, ir)) {
                group.iter().for_each(|function| _ = quiet.functions.remove(function));
            }
        }
        quiet
    }

    pub fn contains(&self, op: Op, ir: &Ir) -> bool {
        if !is_control_flow(op, ir) || op.read(ir, "is_stateless") == Some(true) {
            return !tf::may_have_side_effects(op, ir) || (self.is_harmless)(op, ir);
        }
        let callees = referenced_functions(ir, op);
        !callees.is_empty() && callees.iter().all(|callee| self.functions.contains(callee))
    }
}

/// Adds a function at `place`, under `name` if that is free. `body` gets the arguments, and ends with a terminator,
/// whose operands give the result types.
pub fn add(
    ir: &mut Ir,
    symbols: &mut SymbolInserter,
    (name, place): (String, Place),
    inputs: &[Type],
    body: impl FnOnce(&mut Ir, &[Value]) -> Op,
) -> Function {
    let function = Func::declare(name, Type::function(inputs, [])).detached(ir).function();
    symbols.insert(ir, function, Some(place));
    let entry = ir.add_block(function.body(ir), inputs);
    let args = entry.args(ir).to_vec();
    let end = ir.at(Place::End(entry), |ir| body(ir, &args));
    function.set_signature(ir, inputs, end.operand_types(ir));
    function
}
