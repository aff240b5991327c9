//! Follows each fake quantization that has a constant range by a cast to a signed quantized type and back.

use relit_core_dialects::func::Func;
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;
use relit_tf_lowering::fake_quant::{Levels, add_casts};
use relit_tflite_dialects::quantfork::CASTS;

pub static PASS: Pass = pass!("tf-to-quant", "Follow fake quantization by pairs of casts", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    add_casts(*function, CASTS, Levels { is_signed: true, ..Levels::default() }, ir);
    // Folding any earlier would lose the ranges of constants.
    None::<&PatternSet>.apply_greedily(ir, function)
}
