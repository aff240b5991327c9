//! Replaces each read of an immutable global tensor with its value, and stops passing its handle around.
//!
//! A handle is followed into calls and loops. A function's argument can be frozen only if every caller passes the
//! same global tensor for it.

use std::collections::BTreeMap;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::{GlobalTensor, has_semantics};

use super::bound_inputs;
use crate::analysis::{callees, users_of_functions};
use crate::edit;

pub static PASS: Pass =
    pass!("tf-saved-model-freeze-global-tensors", "Replace immutable global tensors with constants", run).with_options(
        &[PassOption::flag("allow-mutable-tensors", false, "Leave mutable global tensors, rather than fail")],
    );

/// Each value that is the handle of a global tensor, with that tensor's op.
type Handles = BTreeMap<Value, Op>;

fn run(module: Module, ir: &mut Ir, cx: &PassContext) -> Verdict {
    if !has_semantics(*module, ir) {
        return Ok(());
    }
    let (allows_mutable, mut handles) = (cx.flag("allow-mutable-tensors"), Handles::new());
    for (arg, global) in
        bound_inputs::functions(module, ir).into_iter().flat_map(|it| bound_inputs::bound::<GlobalTensor>(it, ir))
    {
        ensure!(
            global,
            ir,
            allows_mutable || !global.is_mutable(ir),
            "is not immutable, try removing mutable variables in your model"
        );
        if !global.is_mutable(ir) && global.value(ir).is_some() {
            handles.insert(arg, *global);
        }
    }
    follow(&mut handles, ir)?;
    check_callers(module, &handles, ir)?;
    for (&handle, &global) in &handles {
        replace_reads(handle, GlobalTensor::wrap(global), ir);
    }
    erase_handles(module, &handles, ir);

    for &global in handles.values() {
        ir.erase(global);
    }
    let is_done = allows_mutable || module.body_block(ir).ops_of::<GlobalTensor>(ir).is_empty();
    if is_done { Ok(()) } else { Err(module.plain_error(ir, "could not freeze all global tensors in the module")) }
}

fn refusal(user: Op, ir: &Ir) -> Diagnostic {
    user.plain_error(ir, "could not rewrite use of immutable bound input")
}

/// The callee of a plain or batched call, and the operand that is its first argument.
fn sole_callee(op: Op, ir: &Ir) -> Option<(Function, usize)> {
    let callees = callees(op, ir).filter(|_| op.callee_ref(ir).is_some() || op.is::<tf::BatchFunction>(ir))?;
    Some((*callees.functions.first()?, callees.first_operand))
}

/// The handles that operand `index` of `user` becomes. `None` for a use that cannot be rewritten.
fn successors(user: Op, index: usize, ir: &Ir) -> Option<Vec<Value>> {
    if user.is::<tf::ReadVariableOp>(ir) {
        Some(Vec::new())
    } else if user.is::<tf::Identity>(ir) {
        Some(user.results(ir).to_vec())
    } else if let Some(op) = user.cast::<tf::WhileRegion>(ir) {
        let carried = op.body(ir).args(ir)[index];
        (op.body_yield(ir).operand(ir, index) == carried)
            .then(|| vec![op.cond(ir).args(ir)[index], carried, op.results(ir)[index]])
    } else if let Some(op) =
        user.parent(ir).and_then(|parent| parent.cast::<tf::WhileRegion>(ir)).filter(|_| user.is::<tf::Yield>(ir))
    {
        let position = if user == *op.cond_yield(ir) { index.checked_sub(1)? } else { index };
        (user.block(ir)?.args(ir).get(position) == Some(&user.operand(ir, index))).then(Vec::new)
    } else {
        let (callee, first) = sole_callee(user, ir)?;
        Some(vec![*callee.args(ir).get(index.checked_sub(first)?)?])
    }
}

fn follow(handles: &mut Handles, ir: &Ir) -> Verdict {
    let mut pending: Vec<(Value, Op)> = handles.iter().map(|(&handle, &global)| (handle, global)).collect();
    while let Some((handle, global)) = pending.pop() {
        for operand in handle.uses(ir) {
            let user = operand.user(ir);
            for next in successors(user, operand.index(ir), ir).ok_or_else(|| refusal(user, ir))? {
                match handles.insert(next, global) {
                    None => pending.push((next, global)),
                    Some(other) if other != global => return Err(refusal(user, ir)),
                    Some(_) => {}
                }
            }
        }
    }
    Ok(())
}

/// Every user of a function with a frozen argument is a call that passes that global tensor.
fn check_callers(module: Module, handles: &Handles, ir: &Ir) -> Verdict {
    let users = users_of_functions(module, ir);
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        for (index, global) in
            function.args(ir).iter().enumerate().filter_map(|(index, arg)| Some((index, handles.get(arg)?)))
        {
            let passed = |user: Op| handles.get(user.operands(ir).get(sole_callee(user, ir)?.1 + index)?);
            let is_initializer = |user: Op| user.parent(ir) == Some(*module);
            if let Some(&user) = users
                .get(&function)
                .into_iter()
                .flatten()
                .find(|&&it| !is_initializer(it) && passed(it) != Some(global))
            {
                return Err(refusal(user, ir));
            }
        }
    }
    Ok(())
}

fn replace_reads(handle: Value, global: GlobalTensor, ir: &mut Ir) {
    let reads: Vec<Op> = handle.users(ir).filter(|user| user.is::<tf::ReadVariableOp>(ir)).collect();
    let Some(value) = global.value(ir) else { return };
    for read in reads {
        ir.cursor_before(read);
        let constant = tf::Const::of(value).at(global.location(ir)).value(ir);
        ir.replace(read, [constant]);
    }
}

fn erase_handles(module: Module, handles: &Handles, ir: &mut Ir) {
    for op in module.walk_preorder::<Op>(ir) {
        let frozen = |values: &[Value]| -> Set<usize> {
            (0..values.len()).filter(|&at| handles.contains_key(&values[at])).collect()
        };
        let unwanted =
            op.cast::<Function>(ir).map_or_else(|| frozen(op.operands(ir)), |function| frozen(function.args(ir)));
        if unwanted.is_empty() {
            continue;
        }
        let is_unwanted = |index| unwanted.contains(&index);
        if let Some(function) = op.cast::<Function>(ir) {
            edit::erase_arguments(function, ir, is_unwanted);
        } else if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
            edit::erase_carried(op, ir, is_unwanted);
        } else if op.is::<tf::Identity>(ir) {
            ir.erase(op);
        } else {
            edit::erase_operands(op, ir, is_unwanted);
        }
    }
}
