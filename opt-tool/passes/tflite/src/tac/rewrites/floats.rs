//! Turns a quantized function into one that computes in floats, and converts only at its edges.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::{Casts, weights};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Const, Dequantize, QConst, Quantize};

use crate::tac::target::kernels;

/// Ops with regions stay as they are, since the types of their blocks would have to change too.
pub fn compute_in_floats(function: Func, ir: &mut Ir) {
    for op in kernels(function, ir) {
        if op.regions(ir).is_empty() {
            Casts::TFLITE.surround(ir, op);
        }
    }
    Patterns::new().with(skip_round_trip).with(dequantize_bias).apply_greedily(ir, function);
}

/// Floats that are quantized only to be dequantized are used as they are.
fn skip_round_trip(op: Dequantize, ir: &mut Ir) -> Rewrite {
    let floats = ir.producer::<Quantize>(op.input(ir))?.input(ir);
    (floats.ty(ir) == op.result_type(ir)).then(|| ir.replace(op, [floats]))?
}

/// No kernel dequantizes 32 bits, so a constant bias is dequantized here.
fn dequantize_bias(op: Dequantize, ir: &mut Ir) -> Rewrite {
    let element = Quantized::of(op.input(ir).ty(ir)).filter(|it| it.width() >= 32)?;
    let stored = ir.producer::<QConst>(op.input(ir))?.value(ir).as_dense()?;
    Const::of(weights::dequantize(stored, element, op.result_type(ir))?).replace(op, ir)
}
