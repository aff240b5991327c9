//! Hides TensorFlow's resizing in custom calls, for a runtime that has kernels of its own for it.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::CustomCall;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{ResizeBilinear, ResizeNearestNeighbor};

pub static PASS: Pass = pass!("smuggle-disallowed-ops-pass", "Turn TensorFlow's resizing into custom calls", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if op.is::<ResizeBilinear>(ir) || op.is::<ResizeNearestNeighbor>(ir) {
            ir.cursor_before(op);
            CustomCall::new(op.operands(ir)).call_target_name(op.name(ir)).attrs(op.attrs(ir)).replace(op, ir);
        }
    }
    Ok(())
}
