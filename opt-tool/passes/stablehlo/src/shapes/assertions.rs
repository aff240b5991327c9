//! Checks the assertions that JAX makes about symbolic sizes, once refinement has made those constants.

use relit_core_dialects::func::Func;
use relit_hlo::shape_assertion::{self, TARGET};
use relit_hlo::stablehlo::CustomCall;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("stablehlo-check-shape-assertions", "Check and remove shape assertions", run);

options! {
    pub struct Options {
        /// Check them. Otherwise they are just removed
        enable_shape_assertions: bool = true,
    }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for op in function.walk::<CustomCall>(ir) {
        if op.call_target_name(ir) == TARGET {
            ensure!(op, ir, op.outputs(ir).is_empty(), "expects no results");
            if cx.enable_shape_assertions {
                check(op, ir)?;
            }
            ir.erase(op);
        }
    }
    Ok(())
}

fn check(op: CustomCall, ir: &Ir) -> Verdict {
    let number = |value: &Value| value.single_int(ir);
    let holds = op.inputs(ir).first().filter(|holds| holds.ty(ir).element().is_int(1)).and_then(number);
    if holds.ok_or_else(|| op.plain_error(ir, "expects static assert_what (operand #0)"))? != 0 {
        return Ok(());
    }
    let sizes: Vec<_> = op.inputs(ir)[1..].iter().map(number).collect();
    Err(op.plain_error(ir, shape_assertion::message(op, &sizes, ir)))
}
