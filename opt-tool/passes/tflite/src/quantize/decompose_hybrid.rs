//! A convolution or fully connected layer that mixes floats and quantized values becomes a float op between casts.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::retyped;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Conv2D, Conv3D, DepthwiseConv2D, FullyConnected, TransposeConv};

use super::CASTS;

pub static PASS: Pass = pass!("tfl-decompose-hybrid-quantization", "Put hybrid layers between casts, in floats", run)
    .titled("DecomposeHybridQuantizationPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let layers = [Conv2D::DEF, Conv3D::DEF, DepthwiseConv2D::DEF, FullyConnected::DEF, TransposeConv::DEF];
    layers.into_iter().fold(Patterns::new(), |all, layer| all.with_root(layer, decompose)).apply_greedily(ir, function);
    Ok(())
}

/// Quantized operands are dequantized before the op, and quantized results are quantized after it.
fn decompose(op: Op, ir: &mut Ir) -> Rewrite {
    let (inputs, outputs) = (op.operand_types(ir), op.result_types(ir));
    let types = || inputs.iter().chain(&outputs);
    types().find_map(|&ty| Quantized::to_expressed_type(ty))?;
    types().find(|ty| ty.element().is_float())?;
    let mut operands = op.operands(ir).to_vec();
    for operand in &mut operands {
        if let Some(floats) = Quantized::to_expressed_type(operand.ty(ir)) {
            *operand = CASTS.dequantize(*operand, floats).value(ir);
        }
    }
    let floats: Vec<Type> = outputs.iter().map(|&ty| Quantized::to_expressed_type(ty).unwrap_or(ty)).collect();
    let mut results = retyped(ir, op, &operands, &floats).results(ir).to_vec();
    for (result, &ty) in results.iter_mut().zip(&outputs) {
        if result.ty(ir) != ty {
            *result = CASTS.quantize(*result, ty).value(ir);
        }
    }
    ir.replace(op, results)
}
