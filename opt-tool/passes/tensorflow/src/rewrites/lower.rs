//! Applies the patterns of [`composite`].

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tf_lowering::composite;

pub static PASS: Pass = pass!("test-tf-lower-tf", "Lower composite ops to simpler TensorFlow ops", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    composite::patterns().apply_greedily(ir, function)
}
