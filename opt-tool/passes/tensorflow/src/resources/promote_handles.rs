//! Replaces the `tf.VarHandleOp`s of each function with arguments, one for each variable.

use relit_analysis::{ANONYMOUS, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::{SessionInitializer, UNDER_CONSTRUCTION, is_exported};

use super::RESOURCE_NAME;

pub static PASS: Pass = pass!("tf-promote-var-handles-to-args", "Turn variable handles into arguments", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let users = users_of_functions(module, ir);
    for function in module.body_block(ir).ops_of::<Func>(ir).into_iter().map(Func::function) {
        let block = only_block(function, ir)?;
        check_signature_is_free(function, block, &users, ir)?;
        promote(function, block, ir);
    }
    Ok(())
}

pub(super) fn only_block(function: Function, ir: &Ir) -> Result<Block, Diagnostic> {
    function.body(ir).only_block(ir).ok_or_else(|| {
        let (name, count) = (function.sym_name(ir), function.body(ir).blocks(ir).count());
        function.plain_error(ir, format_args!("expects function '{name}' to have 1 block, got {count}"))
    })
}

/// The handles that become arguments: all but those marked as having no value yet.
pub(super) fn initialized_handles(block: Block, ir: &Ir) -> Vec<tf::VarHandleOp> {
    let mut handles = block.ops_of::<tf::VarHandleOp>(ir);
    handles.retain(|handle| handle.read(ir, "_is_initialized") != Some(false));
    handles
}

/// What tells the variable of a handle from others: its container and name, or the op itself if it is anonymous.
pub(super) fn variable_of(handle: tf::VarHandleOp, ir: &Ir) -> (&'static str, &'static str, Option<Op>) {
    let name = handle.shared_name(ir);
    (handle.container(ir), name, (name == ANONYMOUS).then_some(*handle))
}

/// Refuses a function that would get new arguments which nothing could pass to it.
pub(super) fn check_signature_is_free(
    function: Function,
    block: Block,
    users: &Map<Function, Vec<Op>>,
    ir: &Ir,
) -> Verdict {
    let Some(&handle) = initialized_handles(block, ir).first() else { return Ok(()) };
    let name = function.sym_name(ir);
    let is_called = users.get(&function).into_iter().flatten().any(|user| !user.is::<SessionInitializer>(ir));
    ensure!(handle, ir, !is_called, "cannot become an argument of '{name}', which has callers");
    let is_final =
        is_exported(*function, ir) && function.parent(ir).is_some_and(|it| !it.has_attr(ir, UNDER_CONSTRUCTION));
    ensure!(handle, ir, !is_final, "cannot become an argument of '{name}', which a finished SavedModel exports");
    Ok(())
}

pub(super) fn promote(function: Function, block: Block, ir: &mut Ir) {
    let (mut arguments, mut attrs) = (Map::new(), function.arg_dictionaries(ir));
    for handle in initialized_handles(block, ir) {
        let name = handle.shared_name(ir);
        let argument = *arguments.entry(variable_of(handle, ir)).or_insert_with(|| {
            attrs.push(Attr::dictionary([NamedAttr::new(RESOURCE_NAME, name)]));
            ir.add_arg(block, handle.result_type(ir), handle.location(ir))
        });
        ir.replace(handle, [argument]);
    }
    function.update_signature(ir);
    function.set_dictionaries(ir, Function::ARG_ATTRS, attrs);
}
