//! A convolution or fully connected layer that mixes floats and quantized values becomes a float op between casts.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::rules;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Conv2D, Conv3D, DepthwiseConv2D, FullyConnected, TransposeConv};

use super::{CASTS, dequantize_bias};

pub static PASS: Pass = pass!("tfl-decompose-hybrid-quantization", "Put hybrid layers between casts, in floats", run)
    .titled("DecomposeHybridQuantizationPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let layers = [Conv2D::DEF, Conv3D::DEF, DepthwiseConv2D::DEF, FullyConnected::DEF, TransposeConv::DEF];
    let patterns = Patterns::new().with_if(!rules::ignores_kernels(ir), dequantize_bias);
    layers.into_iter().fold(patterns, |all, layer| all.with_root(layer, decompose)).apply_greedily(ir, function);
    Ok(())
}

fn decompose(op: Op, ir: &mut Ir) -> Rewrite {
    let types = || op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir));
    types().find_map(Quantized::to_expressed_type)?;
    types().find(|ty| ty.element().is_float())?;
    CASTS.surround(ir, op);
    Some(())
}
