//! Copying some nodes of a graph into a function of their own.

use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{Fetch, Graph, Island, is_control};
use relit_tensorflow_dialects::{tf, tf_type};

use super::Functions;

/// The part of a graph that is to be a function.
#[derive(Default)]
pub struct Part {
    /// In the order of the graph.
    pub nodes: Vec<Op>,
    /// For each argument its type, and the values that it stands for.
    pub args: Vec<(Type, Vec<Value>)>,
    /// The results, and then the controls to wait for.
    pub fetches: Vec<Value>,
}

impl Part {
    pub fn is_stateless(&self, ir: &Ir) -> bool {
        let mut ops = self.nodes.iter().flat_map(|node| node.walk::<Op>(ir));
        !ops.any(|op| op.dialect_name(ir) != "tf_executor" && tf::may_have_side_effects(op, ir))
    }

    /// Adds the function. It does not wait for the controls of nodes that stay outside.
    pub fn extract(&self, name: String, functions: &mut Functions, ir: &mut Ir) -> Name {
        let inputs: Vec<Type> = self.args.iter().map(|&(ty, _)| ty).collect();
        let function = Func::declare(name, Type::function([], [])).detached(ir);
        let (entry, block) = (ir.add_block(function.body(ir), &inputs), ir.new_block(&[]));
        let mut copies = Mapping::new();
        for ((_, values), &arg) in self.args.iter().zip(entry.args(ir)) {
            values.iter().for_each(|&value| copies.insert(value, arg));
        }
        let graph = ir.at(Place::End(block), |ir| {
            self.nodes.iter().for_each(|&node| _ = ir.clone_op(node, &mut copies));
            let fetch = Fetch::new(copies.values(&self.fetches)).insert(ir);
            for node in block.ops_of::<Op>(ir) {
                let is_outer = |&value: &Value| is_control(value, ir) && value.block(ir) != Some(block);
                let is_dropped: Vec<bool> = node.operands(ir).iter().map(is_outer).collect();
                ir.erase_operands(node, |index| is_dropped[index]);
            }
            let results = relit_tensorflow_dialects::tf_executor::split_operands(*fetch, ir).0;
            let outputs = ir.types_of(results);
            ir.set_cursor(Place::End(entry));
            let graph = Graph::new().results(outputs).insert(ir);
            ir.move_block(block, graph.body(ir), None);
            Return::new(Op::results(*graph, ir)).insert(ir);
            graph
        });
        function.function().update_signature(ir);
        ir.set_visibility(function, Visibility::Private);
        functions.pending.push_back(graph);
        functions.inserter.insert(ir, function, None)
    }
}

/// Makes an op in an island of its own at the cursor.
pub fn in_island(new: impl Build, controls: &[Value], ir: &mut Ir) -> Island {
    let op = new.untyped().detached(ir);
    Island::around(ir, op, controls)
}

/// The tensor that `value` is, or that it refers to.
pub fn dereferenced(value: Value, ir: &mut Ir) -> Value {
    match tf_type::drop_ref(value.ty(ir)) {
        plain if plain == value.ty(ir) => value,
        plain => in_island(tf::Identity::new(value).result(plain), &[], ir).outputs(ir)[0],
    }
}

/// Makes the users of `old` use `new`, through an identity if its type differs.
pub fn substitute(old: Value, mut new: Value, ir: &mut Ir) {
    if old.ty(ir) != new.ty(ir) && !old.is_unused(ir) {
        new = in_island(tf::Identity::new(new).result(old.ty(ir)), &[], ir).outputs(ir)[0];
    }
    ir.replace_all_uses(old, new);
}

/// A function cannot pass on a reference.
pub fn refuse_references(node: Op, ir: &Ir) -> Verdict {
    let is_plain = !node.result_types(ir).into_iter().any(tf_type::is_ref);
    ensure!(node, ir, is_plain, "passes on a reference, which a function cannot take; use resource variables");
    Ok(())
}

pub fn control_of(node: Op, ir: &Ir) -> Value {
    *node.results(ir).last().expect("a node has a control result")
}

/// Each value once, in order.
pub fn distinct(values: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut seen = Set::new();
    values.into_iter().filter(|&value| seen.insert(value)).collect()
}
