//! Spreads the types of a model's own casts through the ops that keep their scales, forward and back.

use relit_core_dialects::func::Func;
use relit_core_dialects::quant::Quantized;
use relit_quantization::{Casts, rules};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{Dequantize, Quantize};

use super::{CASTS, moved_axes, quantized};

pub static PASS: Pass = pass!("tfl-propagate-qsv", "Spread quantized types through ops that keep their scales", run);

/// On the casts that this pass adds.
const PROPAGATED: &str = "propagated";

patterns! {
    static SPREAD = [share_scales, follow_axis];
}

patterns! {
    static MERGE = [requantize];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Greedy { fold: false, pool_constants: false, ..Greedy::default() }.run(ir, function, &SPREAD)?;
    MERGE.apply_greedily(ir, function)
}

fn follow_axis(op: Op, ir: &mut Ir) -> Rewrite {
    let ty = moved_axes::scales_after(op, ir)?;
    ir.cursor_after(op);
    CASTS.mark(ir, op.result(ir), ty, Some(PROPAGATED))
}

/// The type of a result counts before that of an operand.
fn share_scales(op: Op, ir: &mut Ir) -> Rewrite {
    require(rules::keeps_scales(op, ir))?;
    let floats =
        |values: &[Value]| Vec::from_iter(values.iter().copied().filter(|&value| rules::holds_floats(value, ir)));
    let (operands, results) = (floats(op.operands(ir)), floats(op.results(ir)));
    let wanted = |result: Value| result.users(ir).find_map(|user| quantized(user.cast::<Quantize>(ir)?.result(ir), ir));
    let given = operands.iter().filter_map(|&operand| CASTS.source_type(operand, ir));
    let ty = results.iter().filter_map(|&result| wanted(result)).chain(given).next().filter(|ty| ty.is_per_tensor())?;
    let bare: Vec<Value> =
        results.into_iter().filter(|&result| wanted(result).is_none() && !result.is_unused(ir)).collect();
    let differing: Vec<Value> =
        operands.into_iter().filter(|&operand| CASTS.source_type(operand, ir) != Some(ty)).collect();
    require(!bare.is_empty() || !differing.is_empty())?;
    for operand in differing {
        mark_operand(op, operand, ty, ir);
    }
    for result in bare {
        ir.cursor_after(op);
        CASTS.mark(ir, result, ty, Some(PROPAGATED));
    }
    Some(())
}

/// Other users of the value keep it as it is.
fn mark_operand(op: Op, value: Value, ty: Quantized, ir: &mut Ir) {
    Casts::cursor_after(ir, value);
    let marker = CASTS.source(value, ir).is_none().then_some(PROPAGATED);
    let marked = CASTS.round_trip(ir, value, ty, marker);
    ir.replace_uses_if(value, marked, |operand, ir| operand.user(ir) == op);
}

/// A value goes from one quantized type to another without being floats between, and skips a type that nothing else sees.
fn requantize(op: Quantize, ir: &mut Ir) -> Rewrite {
    let source = CASTS.source(op.input(ir), ir).filter(|_| ir.producer::<Dequantize>(op.input(ir)).is_some())?;
    if source.ty(ir) == op.result_type(ir) {
        return ir.replace(op, [source]);
    }
    let is_private = source.has_one_use(ir) && op.input(ir).has_one_use(ir);
    let earlier = ir.producer::<Quantize>(source).filter(|_| is_private);
    op.set_input(ir, earlier.map_or(source, |cast| cast.input(ir)));
    Some(())
}
