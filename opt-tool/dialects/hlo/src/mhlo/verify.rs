//! The rules of the ops that only mhlo has.

use relit_core_dialects::func::Func;

use super::{AsyncStart, MinimumBroadcastShapes, StochasticConvert};
use crate::rules::prelude::*;

pub fn has_one_shape(op: StochasticConvert, ir: &Ir) -> bool {
    op.operand_types(ir).iter().all(|ty| ty.shape() == op.result_type(ir).shape())
}

pub fn stochastic_convert(op: StochasticConvert, ir: &Ir) -> Check {
    let [value, random] = [op.operand(ir), op.random(ir)].map(|operand| types::element_width(operand.ty(ir)));
    demand!(value == random, "requires the random's bitwidth to match the operand's, but got: {random} and {value}");
    Ok(())
}

pub fn minimum_broadcast_shapes(op: MinimumBroadcastShapes, ir: &Ir) -> Check {
    let (operands, results) = (op.shapes(ir).len(), op.outputs(ir).len());
    demand!(
        operands == results,
        "number of operand shapes ({operands}) does not match number of result shapes ({results})"
    );
    demand!(operands >= 2, "number of operand shapes ({operands}) should be >= 2");
    Ok(())
}

/// The start of the chain that a bundle has come through.
fn start_of(bundle: Value, ir: &Ir) -> Option<AsyncStart> {
    let earlier = |op: &Op| op.cast::<super::AsyncUpdate>(ir)?.bundle(ir).defining_op(ir);
    // In a graph region the chain could be a cycle.
    std::iter::successors(bundle.defining_op(ir), earlier).take(ir.op_capacity()).last()?.cast(ir)
}

/// The function that runs asynchronously. The op may not have been verified.
fn callee(start: AsyncStart, ir: &Ir) -> Check<relit_ir::Function> {
    let name = start.read::<relit_ir::Name>(ir, "called_computation").ok_or("async_start has no called_computation")?;
    ir.find_symbol::<Func>(start, name).map(Func::function).ok_or_else(|| format!("can't find function: {name}"))
}

/// A bundle starts with the callee's inputs and then its results, each as a tuple unless there is just one.
fn check_bundle(bundle: Type, callee: relit_ir::Function, ir: &Ir) -> Check {
    let members = types::bundle_members(bundle).unwrap_or_default();
    demand!(members.len() >= 2, "bundle is expected to have at least 2 components, but got {}", members.len());
    for (at, (kind, types)) in [("input", callee.inputs(ir)), ("result", callee.outputs(ir))].into_iter().enumerate() {
        let fits = types == [members[at]] || members[at].as_tuple() == Some(types);
        demand!(fits, "component #{at} of async bundle doesn't match callee {kind} types");
    }
    Ok(())
}

pub fn async_start(op: AsyncStart, ir: &Ir) -> Check {
    let callee = callee(op, ir)?;
    let thread = callee.read::<&str>(ir, "execution_thread").ok_or("callee must have execution_thread attribute.")?;
    demand!(
        thread == op.execution_thread(ir),
        "execution_thread does not match the execution_thread of the callee, \"{thread}\"."
    );
    let (given, wanted) = (op.operand_types(ir), callee.inputs(ir));
    demand!(
        given == wanted,
        "operands {} do not match the callee's inputs {}",
        quoted_types(&given),
        quoted_types(wanted)
    );
    check_bundle(op.result_type(ir), callee, ir)
}

fn callee_of_step(op: Op, ir: &Ir) -> Check<relit_ir::Function> {
    callee(start_of(super::AsyncStep::wrap(op).bundle(ir), ir).ok_or("can't find a start of async chain")?, ir)
}

pub fn async_step(op: Op, ir: &Ir) -> Check {
    check_bundle(super::AsyncStep::wrap(op).bundle(ir).ty(ir), callee_of_step(op, ir)?, ir)
}

pub fn async_results(op: Op, ir: &Ir) -> Inferred {
    Ok(callee_of_step(op, ir)?.outputs(ir).to_vec())
}
