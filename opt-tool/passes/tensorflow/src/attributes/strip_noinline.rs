//! Removes `tf._noinline` from every function.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-strip-noinline-attribute", "Let every function be inlined", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        ir.remove_attr(function, "tf._noinline");
    }
    Ok(())
}
