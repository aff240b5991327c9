//! Dequantizes a value with one scale directly, where it was first quantized anew only to be dequantized, and
//! lost nothing by that.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::quant::Quantized;
use relit_hlo::stablehlo::{UniformDequantize, UniformQuantize};
use relit_quantization::loses_nothing;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-optimize-graph", "Skip a requantization that is only dequantized", run);

patterns! {
    static PATTERNS = [skip];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, module)
}

fn skip(op: UniformDequantize, ir: &mut Ir) -> Rewrite {
    let source = ir.producer::<UniformQuantize>(op.operand(ir))?.operand(ir);
    let from = Quantized::of(source.ty(ir)).filter(|ty| ty.is_per_tensor())?;
    require(from.expressed() == Some(op.result_type(ir).element()))?;
    require(
        loses_nothing(from, Quantized::of(op.operand(ir).ty(ir))?)
            || upstream_fault!(ir, "skipped-requantize", "a requantization is skipped, with its clipping and rounding"),
    )?;
    op.set_operand(ir, source);
    Some(())
}
