//! Applies the patterns of [`batch_matmul`].

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tf_lowering::batch_matmul;

pub static PASS: Pass = pass!("tf-unroll-batch-matmul", "Unroll batch matrix products into tf.MatMul ops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    batch_matmul::PATTERNS.apply_greedily(ir, function)
}
