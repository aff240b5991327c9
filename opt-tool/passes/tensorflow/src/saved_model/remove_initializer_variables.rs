//! Erases the variables of session initializers, with all that uses them and all that only they use.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

pub static PASS: Pass =
    pass!("tf-saved-model-remove-vars-in-session-initializer", "Erase the variables of session initializers", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for function in SessionInitializer::of_module(*module, ir).map(|op| op.functions(ir)).unwrap_or_default() {
        let body = function
            .body(ir)
            .only_block(ir)
            .ok_or_else(|| function.plain_error(ir, "expects exactly one block in the MLIR function"))?;
        let mut doomed = Set::new();
        for op in body.ops_before_terminator(ir) {
            let uses_doomed = |value: &Value| value.defining_op(ir).is_some_and(|producer| doomed.contains(&producer));
            if op.is::<tf::VarHandleOp>(ir) || op.operands(ir).iter().chain(&op.captures(ir)).any(uses_doomed) {
                doomed.insert(op);
            }
        }
        let mut fed_doomed = Set::new();
        for op in body.ops_reversed(ir).collect::<Vec<_>>() {
            if doomed.contains(&op) || fed_doomed.contains(&op) && op.is_unused(ir) {
                fed_doomed.extend(op.operands(ir).iter().filter_map(|operand| operand.defining_op(ir)));
                ir.erase(op);
            }
        }
    }
    Ok(())
}
