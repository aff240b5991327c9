//! Computes each quantized softmax on floats, for a backend on which that is faster than the many ops for integers.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, Quantize, Softmax};

pub static PASS: Pass = pass!("tosa-dequantize-tfl-softmax", "Compute each quantized softmax on floats", run);

patterns! {
    static PATTERNS = [on_floats];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)
}

fn on_floats(op: Softmax, ir: &mut Ir) -> Rewrite {
    let (input, output) = (op.input(ir), op.result_type(ir));
    let real = Quantized::to_expressed_type(input.ty(ir)).filter(|_| Quantized::of(output).is_some())?;
    let shares = Softmax::new(Dequantize::new(input).result(real).value(ir)).beta(op.beta(ir)).result(real).value(ir);
    Quantize::new(shares).qtype(output).replace(op, ir)
}
