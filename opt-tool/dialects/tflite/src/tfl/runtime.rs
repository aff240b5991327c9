//! What the TFLite runtime needs of an op beyond valid IR: element types that it has kernels for, and limits on ranks.

use relit_core_dialects::quant::Quantized;
use relit_ir::def::{Arity, ValueDef};
use relit_ir::tensor::shape::broadcast;
use relit_rewrite::prelude::*;

use super::types::{is_quantized_to, operands_alike, rank_in, result_like};
use super::{BroadcastArgs, BroadcastTo, DIALECT, StridedSlice};

/// A condition that the runtime sets an op.
pub struct RuntimeRule {
    pub summary: &'static str,
    pub holds: fn(Op, &Ir) -> bool,
}

/// Says why the runtime could not run a valid `tfl` op. Ops of other dialects pass.
pub fn verify(op: Op, ir: &Ir) -> Verdict {
    let def = op.def(ir);
    if def.dialect != Some(&DIALECT) {
        return Ok(());
    }
    verify_types(op, ir, "operand", def.operands, |group| op.operand_group(ir, group))?;
    verify_types(op, ir, "result", def.results, |group| op.result_group(ir, group))?;
    for RuntimeRule { summary, holds } in def.interfaces.all() {
        ensure!(op, ir, holds(op, ir), "failed to verify that {summary}");
    }
    Ok(())
}

fn verify_types<'a>(op: Op, ir: &Ir, kind: &str, defs: &[ValueDef], group: impl Fn(usize) -> &'a [Value]) -> Verdict {
    let values = defs.iter().enumerate().flat_map(|(at, def)| group(at).iter().map(move |value| (def, value.ty(ir))));
    for (index, (def, ty)) in values.enumerate() {
        let Some(strict) = def.constraint.strict else { continue };
        let many = if def.arity == Arity::Variadic { "variadic of " } else { "" };
        ensure!(op, ir, (strict.accepts)(ty), "{kind} #{index} must be {many}{}, but got '{ty}'", strict.summary);
    }
    Ok(())
}

/// Whether the operands have one shape, or broadcast to at most `max_rank` dimensions.
pub(super) fn broadcasts_within(op: Op, ir: &Ir, max_rank: usize) -> bool {
    let types = || op.operands(ir).iter().map(|operand| operand.ty(ir));
    // Shapes that are not known may differ at run time.
    let Some(shapes) = types().map(Type::static_shape).collect::<Option<Vec<_>>>() else {
        return types().filter_map(Type::rank).all(|rank| rank <= max_rank) || are_broadcast_together(op, ir);
    };
    let whole = || shapes.iter().try_fold(Vec::new(), |whole, shape| broadcast(&whole, shape));
    shapes.windows(2).all(|pair| pair[0] == pair[1]) || whole().is_some_and(|whole| whole.len() <= max_rank)
}

/// Whether each operand has been broadcast to the shape that one `tfl.broadcast_args` gives.
fn are_broadcast_together(op: Op, ir: &Ir) -> bool {
    let shape = |&operand: &Value| Some(*ir.producer::<BroadcastArgs>(ir.producer::<BroadcastTo>(operand)?.shape(ir))?);
    let first = op.operands(ir).first().and_then(shape);
    first.is_some() && op.operands(ir).iter().all(|operand| shape(operand) == first)
}

fn is_8_bit(element: Type) -> bool {
    is_quantized_to(element, 8)
}

fn is_qi16(element: Type) -> bool {
    Quantized::new(element).is_some_and(|it| it.width() == 16 && it.is_signed())
}

pub(super) fn add(op: Op, ir: &Ir) -> bool {
    let element = op.result_type(ir).element();
    if !operands_alike(op, ir, 0, 1) {
        return false;
    }
    if is_qi16(element) {
        return broadcasts_within(op, ir, 0);
    }
    let has_kernel = element.is_f32() || is_8_bit(element) || [16, 32, 64].iter().any(|&width| element.is_int(width));
    has_kernel && broadcasts_within(op, ir, 6)
}

pub(super) fn sub(op: Op, ir: &Ir) -> bool {
    broadcasts_within(op, ir, 6)
}

pub(super) fn mul(op: Op, ir: &Ir) -> bool {
    let (input, output) = (op.operand(ir, 0).ty(ir).element(), op.result_type(ir).element());
    broadcasts_within(op, ir, if is_8_bit(output) && is_qi16(input) { 0 } else { 6 })
}

pub(super) fn batch_matmul(op: Op, ir: &Ir) -> bool {
    rank_in(op, ir, 0, ..=5) && rank_in(op, ir, 1, ..=5)
}

pub(super) fn strided_slice(op: Op, ir: &Ir) -> bool {
    let slice = StridedSlice::wrap(op);
    let new_axes = (slice.new_axis_mask(ir) & !slice.ellipsis_mask(ir) & 0xff).count_ones() as usize;
    slice.input(ir).ty(ir).rank().is_none_or(|rank| rank + new_axes <= 5)
}

pub(super) fn slice(op: Op, ir: &Ir) -> bool {
    rank_in(op, ir, 0, ..=6)
}

pub(super) fn batch_matmul_elements(op: Op, ir: &Ir) -> bool {
    result_like(op, ir, 0) || op.operand(ir, 0).ty(ir).element().is_int(8) && op.result_type(ir).element().is_int(32)
}
