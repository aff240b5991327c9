//! Dequantizes a value with one scale directly, where it was first quantized anew only to be dequantized, and
//! lost nothing by that.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{UniformDequantize, UniformQuantize};
use relit_quantization::loses_nothing;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-optimize-graph", "Skip a requantization that is only dequantized", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    Patterns::new().with(skip).apply_greedily(ir, module);
    Ok(())
}

fn skip(op: UniformDequantize, ir: &mut Ir) -> Rewrite {
    let source = (*ir.producer::<UniformQuantize>((*op).operand(ir, 0))?).operand(ir, 0);
    let from = Quantized::of(source.ty(ir)).filter(|ty| ty.is_per_tensor())?;
    require(from.expressed() == Some((*op).result_type(ir).element()))?;
    require(
        loses_nothing(from, Quantized::of((*op).operand(ir, 0).ty(ir))?)
            || upstream_fault!(ir, "skipped-requantize", "a requantization is skipped, with its clipping and rounding"),
    )?;
    ir.set_operand(op, 0, source);
    Some(())
}
