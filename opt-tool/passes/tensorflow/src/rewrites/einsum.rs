//! Applies the patterns of [`einsum`].

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tf_lowering::einsum;

pub static PASS: Pass = pass!("tf-einsum", "Lower tf.Einsum to batch matrix products, sums and transposes", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    einsum::PATTERNS.apply_greedily(ir, function)
}
