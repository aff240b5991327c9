//! Writes on each subgraph the sum of what its ops cost on its device.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;

use super::device::op_cost;
use super::target::{COST, DEVICE, kernels, subgraphs};

pub static PASS: Pass =
    pass!("tfl-compute-cost", "Note the cost of each subgraph on its device", run).titled("ComputeCostPass");

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for (function, _) in subgraphs(*module, ir) {
        let Some(device) = function.read(ir, DEVICE) else {
            return Err(function.error(ir, format_args!("is a subgraph, so it needs '{DEVICE}'")));
        };
        let cost = kernels(function, ir).into_iter().fold(0.0, |sum, op| sum + f64::from(op_cost(op, device, ir)));
        ir.set_attr(function, COST, Attr::f32(cost));
    }
    Ok(())
}
