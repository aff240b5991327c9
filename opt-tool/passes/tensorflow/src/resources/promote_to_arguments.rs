//! Makes a function take the first value of each variable that it reads, and return the last of each that it writes.
//!
//! An argument whose variable is written names its result in `tf.aliasing_output`.

use std::collections::BTreeSet;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_rewrite::prelude::*;

use super::lift::{Lifter, forward_values, other_users};
use super::promote_handles::{check_signature_is_free, initialized_handles, only_block, promote};
use super::{RESOURCE_NAME, held_type, is_resource};
use crate::analysis::users_of_functions;

pub static PASS: Pass = pass!("tf-promote-resources-to-args", "Turn variables into arguments and results", run)
    .with_options(&[PassOption::list("functions", "The functions to change; by default, main")]);

fn run(module: Module, ir: &mut Ir, context: &PassContext) -> Verdict {
    let mut names = context.list("functions");
    if names.is_empty() {
        names.push("main");
    }
    let mut lifter = Lifter::new(module);
    for name in names {
        if let Some(function) = ir.lookup_symbol(*module, name.into()).and_then(|symbol| symbol.cast(ir)) {
            let block = only_block(function, ir)?;
            lifter.lift_within(function, ir);
            let end = check(function, block, ir)?;
            check_signature_is_free(function, block, &users_of_functions(module, ir), ir)?;
            replace_resources(function, block, end, ir);
        }
    }
    Ok(())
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
    function.set_dictionaries(ir, "arg_attrs", arg_attrs);
    function.set_dictionaries(ir, "res_attrs", result_attrs);
    function.erase_args(ir, |index| unneeded[index]);
}
