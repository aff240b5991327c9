//! An op that takes its shape from constant operands becomes its static kin.

use relit_core_dialects::func::Func;
use relit_hlo::refine::{SHAPE_OPERANDS, leaves, shape_operands};
use relit_hlo::simplify::dynamic;
use relit_hlo::stablehlo::{CustomCall, DynamicBroadcastInDim, DynamicIota, DynamicReshape};
use relit_rewrite::prelude::*;

pub static PASS: Pass = pass!("stablehlo-canonicalize-dynamism", "Make dynamic ops with constant shapes static", run);

patterns! {
    static PATTERNS = [
        broadcast = |op: DynamicBroadcastInDim, ir: &mut Ir| if_settled(op, op.output_dimensions(ir), ir, dynamic::static_broadcast),
        iota = |op: DynamicIota, ir: &mut Ir| if_settled(op, op.output_shape(ir), ir, dynamic::static_iota),
        reshape = |op: DynamicReshape, ir: &mut Ir| if_settled(op, op.output_shape(ir), ir, dynamic::static_reshape),
        dynamic::static_convolution,
        dynamic::static_gather,
        dynamic::static_pad,
        dynamic::static_slice,
        dynamic::slice_of_known_size,
        custom_call,
    ];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    (&PATTERNS).apply_greedily(ir, function)
}

/// Applies a pattern if `shape` is the constant that the op's result type says.
fn if_settled<V: View>(op: V, shape: Value, ir: &mut Ir, pattern: fn(V, &mut Ir) -> Rewrite) -> Rewrite {
    require(shape.ints(ir)? == op.op().result_type(ir).static_shape()?)?;
    pattern(op, ir)
}

/// A custom call with static results needs no operands for their shapes.
fn custom_call(op: CustomCall, ir: &mut Ir) -> Attempt {
    let shapes = match shape_operands(op, ir) {
        Ok(shapes) => shapes?,
        Err(problem) => return Some(Err(op.plain_error(ir, problem).into())),
    };
    require(leaves(&op.result_types(ir)).iter().all(|ty| ty.has_static_shape()))?;
    require(shapes.iter().all(|&at| op.inputs(ir)[at].constant(ir).is_some()))?;
    let mut aliases = op.output_operand_aliases(ir);
    require(aliases.iter().all(|alias| !shapes.contains(&(alias.operand_index as usize))))?;

    if !aliases.is_empty() {
        for alias in &mut aliases {
            alias.operand_index = (0..alias.operand_index as usize).filter(|at| !shapes.contains(at)).count() as i64;
        }
        let aliases = aliases.iter().map(|alias| alias.attr(&relit_hlo::stablehlo::DIALECT));
        op.set_output_operand_aliases(ir, Attr::array(aliases));
    }
    if let Some(layouts) = op.operand_layouts(ir) {
        let kept = layouts.iter().enumerate().filter(|(at, _)| !shapes.contains(at));
        op.set_operand_layouts(ir, Attr::array(kept.map(|(_, &layout)| layout)));
    }
    ir.erase_operands(op, |at| shapes.contains(&at));
    ir.remove_attr(op, SHAPE_OPERANDS);
    Some(Ok(()))
}
