//! Computes a large constant that has one number with `tfl.fill`, since a model file would hold every element.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::Fill;

pub static PASS: Pass =
    pass!("unfold-large-splat-constant", "Compute large constants of one number with tfl.fill", run);

const LEAST_BITS: usize = 1_000_000;

patterns! {
    static PATTERNS = [unfold];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_once(ir, function)
}

fn unfold(op: Constant, ir: &mut Ir) -> Rewrite {
    let numbers = op.value(ir).as_dense()?;
    let element = numbers.element_type();
    require([Type::f32(), Type::f16(), Type::i1(), Type::i32(), Type::i64()].contains(&element))?;
    require(numbers.len().saturating_mul(element.bit_width()? as usize) >= LEAST_BITS)?;
    let (one, sizes) =
        (Dense::from_elements(Type::tensor(&[], element), [numbers.splat_value()?])?, numbers.ty().shape()?);
    Fill::new(Constant::i64s(ir, sizes), Constant::make(ir, one)).replace(op, ir)
}
