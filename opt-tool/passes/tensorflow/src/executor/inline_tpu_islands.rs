//! Undoes `--tf-executor-tpu-v1-island-outlining`: inlines the calls into the nested module, and dissolves it.

use relit_core_dialects::builtin::Module;
use relit_rewrite::inlining::inline_call;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use super::outline_tpu_islands::{FUNCTION_PREFIX, NESTED_MODULE};

pub static PASS: Pass = pass!("tf-executor-tpu-v1-island-inlining", "Inline the outlined TPU islands again", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(nested) = ir.lookup_symbol(*module, NESTED_MODULE.into()) else { return Ok(()) };
    for call in module.walk::<tf::PartitionedCall>(ir) {
        let callee =
            call.resolve_callee(ir).filter(|callee| callee.parent(ir) == Some(nested) && !nested.contains(ir, *call));
        if let Some(callee) = callee.and_then(|callee| callee.cast::<Function>(ir)) {
            let is_inlined = inline_call(ir, *call, callee, false).is_some();
            ensure!(call, ir, is_inlined, "Failed to inline");
        }
    }
    // What the inlined ops refer to moves out, unless the original is still there.
    for symbol in nested.children(ir).collect::<Vec<_>>() {
        if symbol
            .symbol_name(ir)
            .is_some_and(|name| !name.starts_with(FUNCTION_PREFIX) && ir.lookup_symbol(*module, name).is_none())
        {
            ir.move_op(symbol, Place::End(module.body_block(ir)));
        }
    }
    ir.erase(nested);
    Ok(())
}
