//! Makes a function take the first value of each variable that it reads, and return the last of each that it writes.
//!
//! An argument whose variable is written names its result in `tf.aliasing_output`.

use std::collections::BTreeSet;

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::edit::standing_for;

use super::lift::{callees_first, lift_into};
use super::promote_handles::{check_signature_is_free, initialized_handles, only_block, promote, variable_of};
use super::{RESOURCE_NAME, held_type, is_resource};

pub static PASS: Pass<Options> =
    pass!("tf-promote-resources-to-args", "Turn variables into arguments and results", run);

options! {
    pub struct Options {
        /// The functions to change; by default, main
        functions: Vec<String>,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut names: Vec<&str> = cx.functions.iter().map(String::as_str).collect();
    if let Some(name) = names.iter().find(|&&name| ir.lookup_symbol(*module, name.into()).is_none()) {
        return Err(module.error(ir, format!("has no function '{name}'")));
    }
    if names.is_empty() {
        names.push("main");
    }
    for name in names {
        if let Some(function) = ir.lookup_symbol(*module, name.into()).and_then(|symbol| symbol.cast(ir)) {
            let block = only_block(function, ir)?;
            merge_handles(block, ir);
            check_handles_are_only_ones(function, block, ir)?;
            lift_into(function, module, ir)?;
            let end = check(function, block, ir)?;
            check_signature_is_free(function, block, &users_of_functions(module, ir), ir)?;
            replace_resources(function, block, end, ir);
        }
    }
    Ok(())
}

/// Refuses a variable that a region or callee finds by its name, where it would miss what the function has written.
fn check_handles_are_only_ones(function: Function, block: Block, ir: &Ir) -> Verdict {
    let promoted: Set<_> = initialized_handles(block, ir).into_iter().map(|handle| variable_of(handle, ir)).collect();
    let handles = callees_first(&[function], ir, |_, _| true).into_iter().flat_map(|it| it.walk::<tf::VarHandleOp>(ir));
    for handle in handles.filter(|handle| handle.block(ir) != Some(block)) {
        let name = function.sym_name(ir);
        ensure!(
            handle,
            ir,
            !promoted.contains(&variable_of(handle, ir)),
            "names a variable that '{name}' would pass by value"
        );
    }
    Ok(())
}

/// Lifting takes different handles to be different variables.
fn merge_handles(block: Block, ir: &mut Ir) {
    let mut firsts = Map::new();
    for handle in initialized_handles(block, ir) {
        let variable = (variable_of(handle, ir), handle.result_type(ir));
        let first = *firsts.entry(variable).or_insert(*handle);
        if first != *handle {
            ir.replace(handle, [first.result(ir)]);
        }
    }
}

/// The users of `resource` that [`forward_values`] cannot remove.
fn other_users(resource: Value, ir: &Ir) -> impl Iterator<Item = Op> {
    resource.users(ir).filter(move |user| {
        let is_plain_write = user.is::<tf::AssignVariableOp>(ir) && user.block(ir) == resource.block(ir);
        !is_plain_write && !user.is::<tf::ReadVariableOp>(ir)
    })
}

/// Erases the reads and writes of `resource`, which has no [`other_users`], and returns the last value written.
/// A read before the first write becomes `resource` itself, which takes the type that it held.
fn forward_values(resource: Value, ir: &mut Ir) -> Option<Value> {
    let (block, held) = (resource.block(ir)?, held_type(resource, ir)?);
    let mut users: Vec<(Op, Op)> =
        resource.users(ir).filter_map(|user| Some((block.find_ancestor(ir, user)?, user))).collect();
    users.sort_by(|a, b| b.0.is_before(ir, a.0).cmp(&a.0.is_before(ir, b.0)));
    ir.set_type(resource, held);
    let mut written = None;
    for (_, user) in users {
        if let Some(write) = user.cast::<tf::AssignVariableOp>(ir) {
            written = Some(write.value(ir));
            ir.erase(user);
        } else {
            ir.cursor_before(user);
            let value = standing_for(user.result(ir), written.unwrap_or(resource), ir);
            ir.replace(user, [value]);
        }
    }
    written
}

fn check(function: Function, block: Block, ir: &Ir) -> Result<Return, Diagnostic> {
    let unsupported = |resource: Value| {
        let names: BTreeSet<&str> = other_users(resource, ir).map(|user| user.name(ir)).collect();
        let names = Vec::from_iter(names).join(", ");
        (!names.is_empty()).then(|| format!("to be 'tf.ReadVariableOp' or 'tf.AssignVariableOp', got [{names}]"))
    };
    for handle in initialized_handles(block, ir) {
        if let Some(users) = unsupported(handle.result(ir)) {
            return Err(handle.error(ir, format_args!("expects users {users}")));
        }
    }
    let refuse = |message: String| Err(function.plain_error(ir, message));
    let Some(end) = block.last_op(ir).and_then(|op| op.cast(ir)) else {
        return refuse(format!("expects function '{}' to have a MLIR ReturnOp", function.sym_name(ir)));
    };
    for (index, &argument) in block.args(ir).iter().enumerate().filter(|&(_, &it)| is_resource(it, ir)) {
        if held_type(argument, ir).is_none() {
            let ty = argument.ty(ir).element();
            return refuse(format!("expects resource type of argument {index} to have one subtype, got '{ty}'"));
        } else if let Some(users) = unsupported(argument) {
            return refuse(format!("expects users of resource argument {index} {users}"));
        }
    }
    Ok(end)
}

fn replace_resources(function: Function, block: Block, end: Return, ir: &mut Ir) {
    let given = block.args(ir).len();
    promote(function, block, ir);
    let resources: Vec<Value> = block.args(ir).iter().copied().filter(|&it| is_resource(it, ir)).collect();
    let (mut arg_attrs, mut result_attrs) = (function.arg_dictionaries(ir), function.result_dictionaries(ir));
    let mut written = Vec::new();
    for &resource in &resources {
        if let Some(last) = forward_values(resource, ir) {
            written.push((resource.index(ir), end.operands(ir).len()));
            ir.push_operand(end, last);
        }
    }

    // A variable that came from a handle needs no argument if its first value is never used.
    let unneeded: Vec<bool> = block.args(ir).iter().map(|it| it.index(ir) >= given && it.is_unused(ir)).collect();
    for (argument, result) in written {
        let attrs: &[NamedAttr] = arg_attrs[argument].read().unwrap_or_default();
        let name = attrs.iter().copied().filter(|attr| unneeded[argument] && attr.name == RESOURCE_NAME);
        result_attrs.push(Attr::dictionary(name));
        let alias = NamedAttr::new("tf.aliasing_output", Attr::i64(result as i64));
        let others = attrs.iter().copied().filter(|attr| attr.name != alias.name);
        arg_attrs[argument] = Attr::dictionary(others.chain([alias]));
    }
    function.update_signature(ir);
    function.set_dictionaries(ir, Function::ARG_ATTRS, arg_attrs);
    function.set_dictionaries(ir, Function::RESULT_ATTRS, result_attrs);
    function.erase_args(ir, |index| unneeded[index]);
}
