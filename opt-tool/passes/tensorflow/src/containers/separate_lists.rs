//! Gives each use of a new list a list of its own, so that shape inference can find different elements for each.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{EmptyTensorList, TensorListReserve};

pub static PASS: Pass = pass!("tf-replicate-tensor-list-init-ops", "Make a new tensor list once for each use", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in function.walk::<Op>(ir) {
        if op.is::<TensorListReserve>(ir) || op.is::<EmptyTensorList>(ir) {
            ir.cursor_before(op);
            for operand in op.results(ir)[0].uses(ir).collect::<Vec<_>>() {
                let list = NewOp::like(op, ir).result(op.result_type(ir)).value(ir);
                ir.set_use(operand, list);
            }
        }
    }
    Ok(())
}
