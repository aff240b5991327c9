//! Writes on each op that has a device what it costs there.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use super::device::op_cost;
use super::target::{COST, DEVICE, kernels};

pub static PASS: Pass = pass!("tfl-get-op-cost", "Note the cost of each op on its device", run).titled("GetOpCostPass");

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in kernels(function, ir) {
        if let Some(device) = op.read(ir, DEVICE) {
            ir.set_attr(op, COST, Attr::f32(op_cost(op, device, ir).into()));
        }
    }
    Ok(())
}
