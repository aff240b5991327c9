//! The passes on shapes, their constraints, and broadcasts.

pub mod broadcast_propagation;
mod extents;
mod formulas;
pub mod merge_assuming;
mod region_group;
pub mod simplification;
pub mod to_descriptors;

use relit_core_dialects::func::Func;
use relit_hlo::{stablehlo, twins};
use relit_rewrite::prelude::*;
use relit_rewrite::regions::erase_unreachable_blocks;

/// For an op that computes each element of its one result from the same element of each operand: the operands that
/// have its shape. The others are single numbers.
fn elementwise_operands(op: Op, ir: &Ir) -> Option<Vec<Value>> {
    let takes_scalars =
        twins::cast::<stablehlo::Select>(op, ir).is_some() || twins::cast::<stablehlo::Clamp>(op, ir).is_some();
    require(takes_scalars || op.has(ir, Flags::ELEMENTWISE))?;
    require(op.results(ir).len() == 1 && op.result_type(ir).is_tensor() && op.has(ir, Flags::NO_MEMORY_EFFECT))?;
    let is_scalar =
        |ty: Type| !ty.is_tensor() || takes_scalars && ty.rank() == Some(0) && op.result_type(ir).rank() != Some(0);
    let operands: Vec<Value> = op.operands(ir).iter().copied().filter(|operand| !is_scalar(operand.ty(ir))).collect();
    (!operands.is_empty()).then_some(operands)
}

/// The blocks in `function`, inner ones first. It erases those that cannot be reached, where values may form cycles.
fn blocks(function: Func, ir: &mut Ir) -> Vec<Block> {
    erase_unreachable_blocks(ir, function.body(ir));
    let regions = function.walk::<Op>(ir).into_iter().flat_map(|op| op.regions(ir).to_vec());
    regions.filter(|region| region.has_dominance(ir)).flat_map(|region| region.blocks(ir)).collect()
}
