//! Stores the constant weights of products and convolutions as `f16`. All arithmetic stays as it is.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{Constant, Convert, Convolution, DotGeneral};
use relit_quantization::weights::to_half_precision;
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("stablehlo-store-weights-as-f16", "Store the weights of layers as f16", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for constant in function.walk::<Constant>(ir) {
        store(constant, ir);
    }
    Ok(())
}

fn store(constant: Constant, ir: &mut Ir) -> Rewrite {
    require(constant.users(ir).any(|user| user.is::<Convolution>(ir) || user.is::<DotGeneral>(ir)))?;
    let halves = to_half_precision(constant.result(ir).dense(ir).filter(|it| it.element_type().is_f32())?, ir)?;
    ir.cursor_before(constant);
    Convert::new(Constant::make(ir, halves)).replace(constant, ir)
}
