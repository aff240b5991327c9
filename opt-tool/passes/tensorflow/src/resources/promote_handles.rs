//! Replaces the `tf.VarHandleOp`s of each function with arguments, one for each variable.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::RESOURCE_NAME;

pub static PASS: Pass = pass!("tf-promote-var-handles-to-args", "Turn variable handles into arguments", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for function in module.body_block(ir).ops_of::<Func>(ir).into_iter().map(Func::function) {
        if !function.is_declaration(ir) {
            let block = only_block(function, ir)?;
            promote(function, block, ir);
        }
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

pub(super) fn promote(function: Function, block: Block, ir: &mut Ir) {
    let (mut arguments, mut attrs) = (Map::new(), function.arg_dictionaries(ir));
    for handle in initialized_handles(block, ir) {
        let (container, name) = (handle.container(ir), handle.shared_name(ir));
        let argument = *arguments.entry((container, name)).or_insert_with(|| {
            attrs.push(Attr::dictionary([NamedAttr::new(RESOURCE_NAME, name)]));
            ir.add_arg(block, handle.result_type(ir), handle.location(ir))
        });
        ir.replace(handle, [argument]);
    }
    function.update_signature(ir);
    function.set_dictionaries(ir, "arg_attrs", attrs);
}
