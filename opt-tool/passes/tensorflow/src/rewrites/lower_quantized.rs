//! Applies the patterns of [`quantized`].

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tf_lowering::quantized;

pub static PASS: Pass = pass!("tf-lower-quantized", "Lower tf.Dequantize to arithmetic", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    quantized::PATTERNS.apply_greedily(ir, function)
}
