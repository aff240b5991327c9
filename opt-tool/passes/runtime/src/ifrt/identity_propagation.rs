//! Has the users of each `tf.Identity` and `tf.IdentityN` take its inputs instead, and erases it if none is left.
//!
//! An identity stays if it states a sharding or reads a reference, and for users that need its exact type.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tf-identity-propagation", "Replace the results of identities with their inputs", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if !(op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir)) || op.has_attr(ir, "_XlaSharding") {
            continue;
        }
        for (input, output) in op.operands(ir).to_vec().into_iter().zip(op.results(ir).to_vec()) {
            let is_same_type = input.ty(ir) == output.ty(ir);
            let takes_any_type = |user: Op, ir: &Ir| tf::is_tf_op(user, ir) && !user.has(ir, Flags::TERMINATOR);
            if input != output && !tf_type::is_ref(input.ty(ir)) {
                ir.replace_uses_if(output, input, |it, ir| is_same_type || takes_any_type(it.user(ir), ir));
            }
        }
        if op.is_unused(ir) {
            ir.erase(op);
        }
    }
    Ok(())
}
