//! Fails at the first op that still computes on quantized values.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;

use super::{is_qint, is_uniform_op};

pub static PASS: Pass = pass!("verify-quant-legalization", "Check that no quantized op or type is left", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        let mut types = op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir));
        let has_quantized = types.any(|ty| is_qint(ty) || Quantized::of(ty).is_some_and(Quantized::is_uniform));
        let is_legal = !has_quantized && !is_uniform_op(op, ir);
        ensure!(op, ir, is_legal, "is illegal as it is a UQ op or contains uq/qint types");
    }
    Ok(())
}
