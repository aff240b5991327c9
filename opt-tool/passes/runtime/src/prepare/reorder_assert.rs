//! Moves assertions to the end of their block, so that the ops with side effects after them need not wait.
//!
//! An assertion is a `tf.Assert`, or a `tf.If` with unused results whose only side effects are assertions.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::functions::{self, Quiet};

pub static PASS: Pass = pass!("tfrt-reorder-tf-assert", "Move assertions to the end of their block", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let silent = Quiet::new(module, ir, |_, _| false);
    let asserting = Quiet::new(module, ir, |op, ir| op.is::<tf::Assert>(ir));
    for (function, op) in functions::ops_in::<Op>(module, ir) {
        let may_be_assertion = op.is::<tf::Assert>(ir) || op.is::<tf::If>(ir) && op.is_unused(ir);
        if may_be_assertion
            && op.parent(ir) == Some(*function)
            && asserting.contains(op, ir)
            && !silent.contains(op, ir)
        {
            let end = op.block(ir).and_then(|block| block.terminator(ir));
            end.into_iter().for_each(|end| ir.move_op(op, Place::Before(end)));
        }
    }
    Ok(())
}
