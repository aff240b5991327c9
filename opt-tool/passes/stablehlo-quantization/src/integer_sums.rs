//! Adds up the bias and the correction for zero points before they meet a product of integers.

use relit_core_dialects::builtin::Module;
use relit_hlo::{chlo, mhlo};
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("optimize-int-graph", "Gather what is added to a product of integers", run);

relit_ir::include_rules!("integer_sums");

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    RULES.apply_greedily(ir, module)
}

fn is_integer_product(value: Value, ir: &Ir) -> bool {
    let is_product = |op: Op| op.is::<mhlo::Convolution>(ir) || op.is::<mhlo::DotGeneral>(ir);
    value.ty(ir).element().is_integer() && value.defining_op(ir).is_some_and(is_product)
}
