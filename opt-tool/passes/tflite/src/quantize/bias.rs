//! Marks the float bias of each op whose other inputs are marked, if its kernel needs the bias quantized too.

use relit_core_dialects::func::Func;
use relit_quantization::{Casts, rules};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::RequiresQuantizedBias;

use super::CASTS;

pub static PASS: Pass =
    pass!("tfl-bias-quantizer", "Derive the parameters of biases from those of the other inputs", run)
        .titled("BiasQuantizerPass");

patterns! {
    static PATTERNS = [mark_bias];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// This op alone takes its bias through casts to the product of its factors' scales.
fn mark_bias(op: RequiresQuantizedBias, ir: &mut Ir) -> Rewrite {
    let bias = rules::biases(*op, ir).pop()?;
    let value = op.operand(ir, bias.operand);
    require(rules::holds_floats(value, ir))?;
    let ty = rules::derived_type(*op, &bias, ir, false, |factor| CASTS.source_type(factor, ir))?;
    require(CASTS.source_type(value, ir) != Some(ty) && rules::can_mark_bias(value, ty, ir))?;
    Casts::cursor_after(ir, value);
    let marked = CASTS.round_trip(ir, value, ty, Some("propagated"));
    ir.set_operand(op, bias.operand, marked);
    Some(())
}
