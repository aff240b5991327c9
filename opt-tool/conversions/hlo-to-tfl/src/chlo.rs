//! Converts the ops of `chlo` that TFLite has a kernel for, before the others are lowered to long formulas.

use std::f64::consts::FRAC_1_SQRT_2;

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_hlo::{chlo, stablehlo};
use relit_hlo_lowering::lower::kit::int;
use relit_hlo_lowering::matchers::values::uniform_number;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;

pub static PASS: Pass = pass!("tfl-legalize-chlo", "Convert GELU and top-k in chlo to TFLite's ops", run);

relit_ir::include_rules!("chlo");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    RULES.apply_greedily(ir, function)
}

/// Whether a tensor has everywhere the `f32` that is nearest to `number`.
fn is_all(value: Value, number: f64, ir: &Ir) -> bool {
    uniform_number(value, ir) == Some(f64::from(number as f32))
}

/// Whether `value` is the error function of `x / sqrt(2)`, as an op or as the custom call that stands for one.
fn is_scaled_erf(value: Value, x: Value, ir: &Ir) -> bool {
    let is_erf = ir.producer::<chlo::Erf>(value).is_some()
        || ir.producer::<stablehlo::CustomCall>(value).is_some_and(|call| call.call_target_name(ir) == "mhlo.erf");
    let argument = value.defining_op(ir).and_then(|op| op.operands(ir).first().copied()).filter(|_| is_erf);
    let Some(product) = argument.and_then(|it| ir.producer::<stablehlo::Multiply>(it)) else { return false };
    let (a, b) = (product.lhs(ir), product.rhs(ir));
    a == x && is_all(b, FRAC_1_SQRT_2, ir) || b == x && is_all(a, FRAC_1_SQRT_2, ir)
}

fn top_count(k: i64, ir: &mut Ir) -> Value {
    int::<arith::Constant>(ir, Type::i32(), k)
}
