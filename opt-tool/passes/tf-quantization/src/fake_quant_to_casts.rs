//! Replaces each 8-bit fake quantization with a constant range by a cast to a signed quantized type and back.

use relit_core_dialects::func::Func;
use relit_rewrite::PatternSet;
use relit_rewrite::prelude::*;
use relit_tf_lowering::fake_quant::{FakeQuant, Levels};
use relit_tflite_dialects::quantization::CASTS;

pub static PASS: Pass = pass!("quant-convert-fake-quant-to-qdq", "Turn fake quantization into pairs of casts", run);

patterns! {
    static PATTERNS = [replace];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)?;
    // Folding any earlier would lose the ranges of constants.
    None::<&PatternSet>.apply_greedily(ir, function)
}

fn replace(op: Op, ir: &mut Ir) -> Rewrite {
    let fake = FakeQuant::of(op, ir).filter(|fake| fake.op.num_bits(ir) == 8)?;
    let ty = fake.quantized(Levels { is_signed: true, ..Levels::default() }, ir)?;
    let value = CASTS.round_trip(ir, fake.op.inputs(ir), ty, None);
    ir.set_type(value, op.result_type(ir));
    ir.replace(op, [value])
}
