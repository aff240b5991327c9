//! Erases the variables of session initializers, with the ops that depend on them and those that only feed these.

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
        let (mut doomed, mut pending) = (Set::new(), Vec::new());
        pending.extend(body.ops_of::<tf::VarHandleOp>(ir).into_iter().map(|handle| *handle));
        while let Some(op) = pending.pop() {
            if op.has(ir, Flags::TERMINATOR) {
                // A region cannot lose its terminator, so it goes as a whole.
                ensure!(op, ir, op.block(ir) != Some(body), "returns a value that depends on a variable");
                pending.extend(op.parent(ir));
            } else if doomed.insert(op) {
                pending.extend(op.users(ir));
            }
        }
        let mut feeders = Set::new();
        for op in function.walk_preorder::<Op>(ir).into_iter().rev() {
            if doomed.contains(&op) || feeders.contains(&op) && op.is_unused(ir) {
                feeders.extend(op.operands(ir).iter().filter_map(|it| it.defining_op(ir)));
                ir.erase(op);
            }
        }
    }
    Ok(())
}
