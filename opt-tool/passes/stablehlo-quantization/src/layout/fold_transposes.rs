//! Transposes float constants now, whatever their size, so that a layer finds constant weights.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::{Constant, Transpose};
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("tf-stablehlo-fold-constant-transpose", "Transpose float constants", run);

patterns! {
    static PATTERNS = [transpose_constant];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

fn transpose_constant(op: Transpose, ir: &mut Ir) -> Rewrite {
    let values = ir.producer::<Constant>(op.operand(ir))?.value(ir).as_dense()?;
    require(values.element_type().is_f32() && op.result_type(ir).has_static_shape())?;
    let order: Vec<usize> = op.permutation(ir).into_iter().map(|axis| axis as usize).collect();
    Constant::of(Dense::from_tensor(values.tensor()?.transpose(&order)?, op.result_type(ir))?).replace(op, ir)
}
