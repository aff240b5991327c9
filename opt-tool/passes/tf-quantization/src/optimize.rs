//! Simplifies the integer arithmetic that is left once the library's functions are inlined.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("quant-optimize", "Simplify the arithmetic of quantized layers", run);

relit_ir::include_rules!("optimize");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    RULES.apply_greedily(ir, function)
}

fn fits_byte(bound: Value, ir: &Ir) -> bool {
    bound.ints(ir).is_some_and(|bounds| bounds.into_iter().all(|bound| i8::try_from(bound).is_ok()))
}
