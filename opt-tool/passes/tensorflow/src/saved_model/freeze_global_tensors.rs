//! Replaces each read of an immutable global tensor with its value, and stops passing its handle around.
//!
//! A handle is followed into calls, `tf.If` and loops. A function's argument can be frozen only if every caller passes the
//! same global tensor for it.

use std::collections::BTreeMap;

use relit_analysis::{Callees, callees, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::edit;
use relit_tensorflow_dialects::tf_saved_model::{GlobalTensor, has_semantics};

use super::bound_inputs;

pub static PASS: Pass<Options> =
    pass!("tf-saved-model-freeze-global-tensors", "Replace immutable global tensors with constants", run);

options! {
    pub struct Options {
        /// Leave mutable global tensors, rather than fail
        allow_mutable_tensors: bool,
    }
}

const INPUT_SHAPES: &str = "tf._input_shapes";

/// Each value that is the handle of a global tensor, with that tensor's op.
type Handles = BTreeMap<Value, Op>;

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if !has_semantics(*module, ir) {
        return Ok(());
    }
    let (allows_mutable, mut handles) = (cx.allow_mutable_tensors, Handles::new());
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

/// The functions that a call, `tf.If` or `tf.While` passes its operands to.
fn receivers(op: Op, ir: &Ir) -> Option<Callees> {
    callees(op, ir).filter(|_| !op.is::<tf::Case>(ir))
}

/// The handles that operand `index` of `user` becomes. `None` for a use that cannot be rewritten.
fn successors(user: Op, index: usize, ir: &Ir) -> Option<Vec<Value>> {
    if user.is::<tf::ReadVariableOp>(ir) {
        Some(Vec::new())
    } else if let Some(op) = user.cast::<tf::While>(ir) {
        let (cond, body) = (op.cond_function(ir)?.function(), op.body_function(ir)?.function());
        let carried = *body.args(ir).get(index)?;
        (body.body(ir).terminator(ir)?.operands(ir).get(index) == Some(&carried)).then_some(vec![
            *cond.args(ir).get(index)?,
            carried,
            op.results(ir)[index],
        ])
    } else if user.is::<Return>(ir) {
        // Only the body of a `tf.While` may return a handle, which `check_callers` sees to.
        let function = user.parent(ir)?.cast::<Function>(ir).filter(|it| !it.is_public(ir))?;
        (function.args(ir).get(index) == Some(&user.operand(ir, index))).then(Vec::new)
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
        let Callees { functions, first_operand } = receivers(user, ir)?;
        functions.iter().map(|callee| callee.args(ir).get(index.checked_sub(first_operand)?).copied()).collect()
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
        let is_initializer = |user: &&Op| user.parent(ir) == Some(*module);
        let returns = function.returns(ir);
        let returns_handle = returns.iter().flat_map(|end| end.operands(ir)).any(|it| handles.contains_key(it));
        let frozen: Vec<_> =
            function.args(ir).iter().filter_map(|arg| Some((arg.index(ir), handles.get(arg)?))).collect();
        for &user in
            users.get(&function).into_iter().flatten().filter(|user| !frozen.is_empty() && !is_initializer(user))
        {
            let passed =
                receivers(user, ir).and_then(|it| user.operands(ir).get(it.first_operand..)).unwrap_or_default();
            let agrees = |&(index, global): &(usize, &Op)| {
                passed.get(index).and_then(|it: &Value| handles.get(it)) == Some(global)
            };
            if !frozen.iter().all(agrees) || returns_handle && (!user.is::<tf::While>(ir) || returns.len() > 1) {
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
    let frozen = |values: &[Value]| -> Set<usize> {
        (0..values.len()).filter(|&at| handles.contains_key(&values[at])).collect()
    };
    // Users go before the ops that make their operands, since erasing a result renumbers the others.
    for op in
        module.walk_preorder::<Op>(ir).into_iter().rev().filter(|op| !op.has(ir, Flags::TERMINATOR)).collect::<Vec<_>>()
    {
        let unwanted =
            op.cast::<Function>(ir).map_or_else(|| frozen(op.operands(ir)), |function| frozen(function.args(ir)));
        if unwanted.is_empty() {
            continue;
        }
        let is_unwanted = |index| unwanted.contains(&index);
        if let Some(function) = op.cast::<Function>(ir) {
            let end = function.body(ir).terminator(ir);
            let returned = end.map(|end| frozen(end.operands(ir))).unwrap_or_default();
            function.erase_results(ir, |index| returned.contains(&index));
            if let Some(shapes) = function.read::<&[Attr]>(ir, INPUT_SHAPES).filter(|_| !function.is_public(ir)) {
                let kept = (0..shapes.len()).filter(|&index| !is_unwanted(index)).map(|index| shapes[index]);
                ir.set_attr(function, INPUT_SHAPES, Attr::array(kept));
            }
            function.erase_args(ir, is_unwanted);
        } else if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
            edit::erase_carried(op, ir, is_unwanted);
        } else if op.is::<tf::While>(ir) {
            ir.erase_operands(op, is_unwanted);
            ir.erase_results(op, is_unwanted);
        } else {
            edit::erase_operands(op, ir, is_unwanted);
        }
    }
}
