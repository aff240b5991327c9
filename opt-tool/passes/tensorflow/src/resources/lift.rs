//! Replacing a resource with the values that it holds in turn, also across calls and functional control flow.

use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::{assign, held_type, is_resource, read};
use crate::analysis::callees;
use crate::edit::remove_identities;

/// The users of `resource` that [`forward_values`] cannot remove.
pub fn other_users(resource: Value, ir: &Ir) -> impl Iterator<Item = Op> {
    resource.users(ir).filter(move |user| {
        let is_plain_write = user.is::<tf::AssignVariableOp>(ir) && user.block(ir) == resource.block(ir);
        !is_plain_write && !user.is::<tf::ReadVariableOp>(ir)
    })
}

/// Erases the reads and writes of `resource`, which has no [`other_users`], and returns the last value written.
/// A read before the first write becomes `resource` itself, which takes the type that it held.
pub fn forward_values(resource: Value, ir: &mut Ir) -> Option<Value> {
    let (block, held) = (resource.block(ir)?, held_type(resource, ir)?);
    let mut users: Vec<(Op, Op)> =
        resource.users(ir).filter_map(|user| Some((block.find_ancestor(ir, user)?, user))).collect();
    users.sort_by(|a, b| b.0.is_before(ir, a.0).cmp(&a.0.is_before(ir, b.0)));
    ir.set_type(resource, held);
    let mut written = None;
    for (_, user) in users {
        if user.is::<tf::AssignVariableOp>(ir) {
            written = Some(user.operand(ir, 1));
            ir.erase(user);
        } else if user.is::<tf::ReadVariableOp>(ir) {
            let (old, new) = (user.result(ir), written.unwrap_or(resource));
            ir.cursor_before(user);
            let new = if tf::can_stand_for(ir, old, new) { new } else { tf::cast(ir, new, old.ty(ir)) };
            ir.replace(user, [new]);
        }
    }
    written
}

/// Makes the calls and functional control flow in a function pass values in place of resources, where they can.
pub struct Lifter {
    symbols: SymbolInserter,
    visited: Set<Function>,
}

impl Lifter {
    pub fn new(module: impl View) -> Lifter {
        Lifter { symbols: SymbolInserter::new(module), visited: Set::new() }
    }

    pub fn lift_within(&mut self, function: Function, ir: &mut Ir) {
        let Some(block) = function.body(ir).only_block(ir).filter(|_| self.visited.insert(function)) else { return };
        // An identity would hide which resource an op uses. TensorFlow removes those of other values with them.
        remove_identities(*function, ir, |_, _, _| true);
        for op in block.ops(ir).collect::<Vec<_>>() {
            if op.operands(ir).iter().any(|&operand| is_resource(operand, ir)) {
                self.lift(op, ir);
            }
        }
        for local in block.ops_of::<tf::MlirLocalVarOp>(ir) {
            remove_local(local, block, ir);
        }
    }

    fn lift(&mut self, op: Op, ir: &mut Ir) -> Rewrite {
        let callees = callees(op, ir).filter(|_| !op.is::<tf::BatchFunction>(ir))?;
        callees.functions.iter().for_each(|&function| self.lift_within(function, ir));
        let arguments = op.operands(ir)[callees.first_operand..].to_vec();
        let resources: Vec<usize> = (0..arguments.len()).filter(|&at| is_resource(arguments[at], ir)).collect();
        let body = op.cast::<tf::While>(ir).and_then(|it| it.body_function(ir)).map(|it| it.function());
        let is_distinct = resources.iter().map(|&at| arguments[at]).collect::<Set<_>>().len() == resources.len();
        let fits = |&function: &Function| can_lift(function, &arguments, &resources, body, ir);
        (is_distinct && callees.functions.iter().all(fits)).then_some(())?;

        let is_written = |function: &Function, at: usize| {
            function.args(ir)[at].users(ir).any(|user| user.is::<tf::AssignVariableOp>(ir))
        };
        let written: Vec<usize> =
            resources.iter().copied().filter(|&at| callees.functions.iter().any(|it| is_written(it, at))).collect();
        let mut copies = Map::new();
        for &function in &callees.functions {
            let role = match body {
                None => Role::Branch,
                Some(body) if body == function => Role::LoopBody,
                Some(_) => Role::LoopCondition,
            };
            let copy = self.copy_on_values(function, role, &resources, &written, ir)?;
            copies.insert(Attr::symbol(function.sym_name(ir)), copy);
        }

        // A variable that nothing looks at may not have a value yet, so it is not read.
        let is_needed = |at: usize| body.is_some() || copies.values().any(|copy| !copy.args(ir)[at].is_unused(ir));
        let unneeded: Set<usize> = resources.iter().copied().filter(|&at| !is_needed(at)).collect();
        ir.cursor_before(op);
        let (mut operands, mut results) = (op.operands(ir)[..callees.first_operand].to_vec(), op.result_types(ir));
        for (at, &argument) in arguments.iter().enumerate().filter(|(at, _)| !unneeded.contains(at)) {
            let held = held_type(argument, ir).filter(|_| is_resource(argument, ir));
            operands.push(held.map_or(argument, |ty| read(ir, argument, ty)));
            if let (Some(ty), Some(_)) = (held, body) {
                results[at] = ty;
            }
        }
        if body.is_none() {
            results.extend(written.iter().filter_map(|&at| held_type(arguments[at], ir)));
        }
        let mut attrs = op.attrs(ir).to_vec();
        for attr in &mut attrs {
            let renamed = |old: Attr| copies.get(&old).map_or(old, |copy| Attr::symbol(copy.sym_name(ir)));
            attr.value = match attr.value.read::<&[Attr]>() {
                Some(list) => Attr::array(list.iter().copied().map(renamed)),
                None => renamed(attr.value),
            };
        }
        copies.values().for_each(|copy| copy.erase_args(ir, |at| unneeded.contains(&at)));
        let new = NewOp::new(op.def(ir)).operands(operands).results(results).attrs(attrs).insert(ir);

        let (count, mut values) = (op.results(ir).len(), new.results(ir).to_vec());
        for (position, &at) in written.iter().enumerate() {
            assign(ir, arguments[at], values[if body.is_some() { at } else { count + position }]);
        }
        if body.is_some() {
            resources.iter().for_each(|&at| values[at] = arguments[at]);
        }
        ir.replace(op, &values[..count])
    }

    /// A private copy of `function` that takes the values of `resources` and, by its role, returns their last values.
    fn copy_on_values(
        &mut self,
        function: Function,
        role: Role,
        resources: &[usize],
        written: &[usize],
        ir: &mut Ir,
    ) -> Option<Function> {
        let copy: Function = ir.clone_detached(*function, &mut Mapping::new()).cast(ir)?;
        ir.set_attr(copy, "sym_name", format!("{}_resource_lifted", function.sym_name(ir)).as_str());
        ir.set_visibility(copy, Visibility::Private);
        self.symbols.insert(ir, copy, None);
        let (end, mut result_attrs) = (copy.body(ir).terminator(ir)?, copy.result_dictionaries(ir));
        for &at in resources {
            let (argument, held) = (copy.args(ir)[at], held_type(copy.args(ir)[at], ir)?);
            let mut last = forward_values(argument, ir).unwrap_or(argument);
            if last.ty(ir) != held {
                last = ir.at(Place::Before(end), |ir| tf::cast(ir, last, held));
            }
            match role {
                Role::LoopBody => ir.set_operand(end, at, last),
                Role::Branch if written.contains(&at) => {
                    ir.push_operand(end, last);
                    result_attrs.push(Attr::dictionary([]));
                }
                _ => {}
            }
        }
        copy.update_signature(ir);
        copy.set_dictionaries(ir, "res_attrs", result_attrs);
        Some(copy)
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// Also a plain callee.
    Branch,
    LoopBody,
    LoopCondition,
}

/// Whether `function` only reads and writes the resources among `arguments`, or passes them on as a loop's `body`.
fn can_lift(function: Function, arguments: &[Value], resources: &[usize], body: Option<Function>, ir: &Ir) -> bool {
    let Some(end) = function.body(ir).only_block(ir).and_then(|block| block.terminator(ir)) else { return false };
    let is_plain = |&at: &usize| {
        let (argument, is_body) = (function.args(ir)[at], body == Some(function));
        let is_carried = end.operands(ir).get(at) == Some(&argument);
        let writes = argument.users(ir).any(|user| user.is::<tf::AssignVariableOp>(ir));
        held_type(argument, ir).is_some_and(|held| Some(held) == held_type(arguments[at], ir))
            && other_users(argument, ir).count() == usize::from(is_body)
            && if is_body { is_carried } else { body.is_none() || !writes }
    };
    function.args(ir).len() == arguments.len() && resources.iter().all(is_plain)
}

/// Erases a local variable that is only read and written, and written first.
fn remove_local(local: tf::MlirLocalVarOp, block: Block, ir: &mut Ir) {
    let resource = local.result(ir);
    let users = resource.users(ir).filter_map(|user| block.find_ancestor(ir, user));
    let first = users.reduce(|a, b| if b.is_before(ir, a) { b } else { a });
    let is_written_first = first.is_none_or(|first| first.is::<tf::AssignVariableOp>(ir));
    if is_written_first && other_users(resource, ir).next().is_none() && held_type(resource, ir).is_some() {
        forward_values(resource, ir);
        ir.erase(local);
    }
}
