//! How the operands and results of an op must agree: the checks behind the traits of the HLO dialects.

use relit_ir::def::Slot;
use relit_ir::{Verdict, ensure};

use super::prelude::*;

fn all_fit<'a>(values: impl IntoIterator<Item = &'a Value>, ir: &Ir, fits: fn(Type, Type) -> bool) -> bool {
    let mut types = values.into_iter().map(|value| value.ty(ir));
    types.next().is_none_or(|first| types.all(|ty| fits(first, ty)))
}

pub fn compatible_types(op: Op, ir: &Ir) -> Verdict {
    let fits = all_fit(op.operands(ir).iter().chain(op.results(ir)), ir, types::compatible);
    ensure!(op, ir, fits, "requires compatible types for all operands and results");
    Ok(())
}

pub fn compatible_elements(op: Op, ir: &Ir) -> Verdict {
    let fits = all_fit(op.operands(ir).iter().chain(op.results(ir)), ir, types::compatible_elements);
    ensure!(op, ir, fits, "requires compatible element types for all operands and results");
    Ok(())
}

pub fn compatible_operand_elements(op: Op, ir: &Ir) -> Verdict {
    let fits = all_fit(op.operands(ir), ir, types::compatible_elements);
    ensure!(op, ir, fits, "requires compatible element types for all operands");
    Ok(())
}

fn pairwise(op: Op, ir: &Ir, what: &str, part: fn(Type) -> Type) -> Verdict {
    let (operands, results) = (op.operands(ir), op.results(ir));
    ensure!(op, ir, operands.len() == results.len(), "requires the same number of operands and results");
    for (at, (operand, result)) in operands.iter().zip(results).enumerate() {
        let is_same = part(operand.ty(ir)) == part(result.ty(ir));
        ensure!(op, ir, is_same, "requires the same {what} for operand and result at index {at}");
    }
    Ok(())
}

pub fn pairwise_types(op: Op, ir: &Ir) -> Verdict {
    pairwise(op, ir, "type", |ty| ty)
}

pub fn pairwise_elements(op: Op, ir: &Ir) -> Verdict {
    pairwise(op, ir, "element type", Type::element)
}

pub fn same_elements(op: Op, ir: &Ir, slots: &[Slot]) -> bool {
    all_fit(slots.iter().flat_map(|&slot| op.values(ir, slot)), ir, |a, b| a.element() == b.element())
}

/// The lists in these attributes are equally long.
pub fn same_lengths(op: Op, ir: &Ir, slots: &[Slot]) -> bool {
    let length = |&slot: &Slot| {
        let attr = crate::syntax::slot_attr(op, ir, slot)?;
        attr.as_dense().or(attr.as_dense_array()).map(Dense::len)
    };
    slots.iter().all(|slot| length(slot) == length(&slots[0]))
}
