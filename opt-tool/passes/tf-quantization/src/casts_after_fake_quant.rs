//! Follows each fake quantization that has a constant range by a cast to a signed quantized type and back.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{FakeQuant, Identity};
use relit_tf_lowering::fake_quant::{Levels, add_casts};
use relit_tflite_dialects::quantfork::CASTS;

pub static PASS: Pass = pass!("tf-to-quant", "Follow fake quantization by pairs of casts", run);

patterns! {
    static PATTERNS = [constant_through_identity];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    add_casts(*function, CASTS, Levels { is_signed: true, ..Levels::default() }, ir);
    // Folding any earlier would lose the ranges of constants.
    PATTERNS.apply_greedily(ir, function)
}

/// A fake quantization can fold only if it sees its range.
fn constant_through_identity(op: Identity, ir: &mut Ir) -> Rewrite {
    require(op.input(ir).constant(ir).is_some() && op.users(ir).all(|user| user.is::<FakeQuant>(ir)))?;
    ir.replace(op, [op.input(ir)])
}
