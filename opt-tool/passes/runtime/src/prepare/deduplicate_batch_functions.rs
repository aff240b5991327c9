//! Makes the `tf.BatchFunction` ops that share a queue call one function.
//!
//! Ops with the same shared name put their inputs in the same batches, so their functions must be equal. All then call
//! the first one, and each other private function that nothing mentions any more is erased.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::functions;
use crate::variables::shared_name;

pub static PASS: Pass = pass!(
    "tfrt-deduplicate-functions-invoked-by-batch-function",
    "Make the tf.BatchFunction ops of one shared name call one function",
    run
);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut first_of_name, mut known_equal, mut replaced) = (Map::new(), Set::new(), Vec::new());
    for (_, op) in functions::ops_in::<tf::BatchFunction>(module, ir) {
        let (Some(name), Some(own)) = (shared_name(op, ir), tf::function_of(*op, ir, "f")) else { continue };
        let own = own.function();
        let first: Function = *first_of_name.entry(name).or_insert(own);
        if first == own {
            continue;
        }
        if known_equal.insert((first, own)) {
            let has_same_body = !own.is_declaration(ir) && own.body(ir).is_equivalent(ir, first.body(ir));
            if own.signature(ir) != first.signature(ir) || !has_same_body {
                let problem = "func_ops for BatchFunctionOp with the same shared name are different";
                return Err(own.plain_error(ir, problem).note_at(first.location(ir), "this is the other function"));
            }
            replaced.push(own);
        }
        op.set_f(ir, Attr::symbol(first.sym_name(ir)));
    }
    let users = functions::users_by_name(module, ir);
    for function in replaced {
        if !function.is_erased(ir) && !function.is_public(ir) && !users.contains_key(&function.sym_name(ir)) {
            ir.erase(function);
        }
    }
    Ok(())
}
