//! Turns a quantized function into one that computes in floats, between casts that clip and round as its types did.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::quantization::CASTS;
use relit_tflite_dialects::tfl::{Dequantize, Quantize};

use crate::quantize::dequantize_bias;
use crate::tac::target::kernels;

patterns! {
    static PATTERNS = [skip_round_trip, dequantize_bias];
}

/// Ops with regions stay as they are, since the types of their blocks would have to change too.
pub fn compute_in_floats(function: Func, ir: &mut Ir) -> Verdict {
    for op in kernels(function, ir) {
        if op.regions(ir).is_empty() {
            CASTS.surround(ir, op);
        }
    }
    PATTERNS.apply_greedily(ir, function)
}

/// Floats that are quantized only to be dequantized are used as they are.
fn skip_round_trip(op: Dequantize, ir: &mut Ir) -> Rewrite {
    require(upstream_fault!(
        ir,
        "tac-float-unclipped",
        "the float version of a subgraph loses the clipping of its types"
    ))?;
    let floats = ir.producer::<Quantize>(op.input(ir))?.input(ir);
    require(floats.ty(ir) == op.result_type(ir))?;
    ir.replace(op, [floats])
}
