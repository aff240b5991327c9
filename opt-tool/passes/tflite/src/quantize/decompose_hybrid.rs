//! A convolution or fully connected layer that mixes floats and quantized values becomes a float op between casts.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::rules;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Conv2D, Conv3D, DepthwiseConv2D, FullyConnected, TransposeConv};

use super::CASTS;
use super::apply::BIASES;

pub static PASS: Pass = pass!("tfl-decompose-hybrid-quantization", "Put hybrid layers between casts, in floats", run)
    .titled("DecomposeHybridQuantizationPass");

patterns! {
    static PATTERNS = [decompose [Conv2D, Conv3D, DepthwiseConv2D, FullyConnected, TransposeConv]];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&PATTERNS, (!rules::ignores_kernels(ir)).then_some(&BIASES)).apply_greedily(ir, function)
}

fn decompose(op: Op, ir: &mut Ir) -> Rewrite {
    let types = || op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir));
    types().find_map(Quantized::to_expressed_type)?;
    types().find(|ty| ty.element().is_float())?;
    CASTS.surround(ir, op);
    Some(())
}
