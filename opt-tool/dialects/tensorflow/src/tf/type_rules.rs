//! The checks behind the dialect's traits.

use relit_ir::def::Slot;
use relit_ir::verify::traits::same_operands_and_result_shape;
use relit_rewrite::prelude::*;

use crate::tf_type::{self, drop_ref};

pub fn same_element(op: Op, ir: &Ir) -> Verdict {
    let mut elements = op.results(ir).iter().chain(op.operands(ir)).map(|value| drop_ref(value.ty(ir).element()));
    let all_same = elements.next().is_none_or(|first| elements.all(|element| element == first));
    ensure!(op, ir, all_same, "requires compatible element types for all operands and results");
    Ok(())
}

/// Each operand has the result's type, or a reference to it.
pub fn same_type_or_ref(op: Op, ir: &Ir) -> Verdict {
    same_operands_and_result_shape(op, ir)?;
    let result = op.result_type(ir).element();
    let fits = |element| [element, drop_ref(element)].into_iter().any(|it| tf_type::refine(it, result).is_some());
    let all_fit = op.operands(ir).iter().all(|operand| fits(operand.ty(ir).element()));
    ensure_plain!(op, ir, all_fit, "requires all operands and results to have compatible element types");
    Ok(())
}

pub fn cast_compatible(op: Op, ir: &Ir, a: Slot, b: Slot) -> bool {
    tf_type::are_cast_compatible(&op.slot_types(ir, a).chain(op.slot_types(ir, b)).collect::<Vec<_>>())
}

pub fn may_have_rank(op: Op, ir: &Ir, part: Slot, wanted: usize) -> bool {
    op.slot_types(ir, part).all(|ty| ty.rank().is_none_or(|rank| rank == wanted))
}
