//! Loads, stores, copies and atomic updates.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;

use super::{AtomicKind, AtomicRmw, AtomicYield, CopyData, GenericAtomicRmw, Load};
use crate::shaped::shape_of;

pub fn verify_load(op: Load, ir: &Ir) -> Verdict {
    let (rank, given) = (shape_of(op.memref(ir), ir).len(), op.indices(ir).len());
    ensure!(op, ir, rank == given, "incorrect number of indices for load, expected {rank} but got {given}");
    Ok(())
}

pub fn verify_index_count(op: Op, ir: &Ir, memref: Slot, indices: Slot, message: &str) -> Verdict {
    ensure!(op, ir, shape_of(op.values(ir, memref)[0], ir).len() == op.values(ir, indices).len(), "{message}");
    Ok(())
}

pub fn verify_atomic_kind(op: AtomicRmw, ir: &Ir) -> Verdict {
    use AtomicKind::{Addf, Assign, Maximumf, Maxnumf, Minimumf, Minnumf, Mulf};
    let (kind, ty) = (op.kind(ir), op.value(ir).ty(ir));
    let (fits, wanted) = match kind {
        Assign | Maxnumf | Minnumf => return Ok(()),
        Addf | Maximumf | Minimumf | Mulf => (ty.is_float(), "a floating-point"),
        _ => (ty.is_integer(), "an integer"),
    };
    ensure!(op, ir, fits, "with kind '{}' expects {wanted} type", super::ATOMIC_KIND_ENUM.spell(kind as u64));
    Ok(())
}

pub fn verify_atomic_body(op: GenericAtomicRmw, ir: &Ir) -> Verdict {
    let body = op.atomic_body(ir);
    let &[current] = body.args(ir) else { return Err(op.error(ir, "expected single number of entry block arguments")) };
    ensure!(op, ir, current.ty(ir) == op.result_type(ir), "expected block argument of the same type result type");
    Ok(())
}

pub fn verify_no_effects(op: GenericAtomicRmw, ir: &Ir) -> Verdict {
    let Some(culprit) = op.atomic_body(ir).walk::<Op>(ir).into_iter().find(|it| !it.is_effect_free(ir)) else {
        return Ok(());
    };
    Err(culprit
        .plain_error(ir, "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects"))
}

pub fn verify_atomic_yield(op: AtomicYield, ir: &Ir) -> Verdict {
    let given = op.result(ir).ty(ir);
    let wanted = op.parent(ir).and_then(|parent| parent.result_types(ir).pop()).unwrap_or(given);
    ensure!(op, ir, given == wanted, "types mismatch between yield op: '{given}' and its parent: '{wanted}'");
    Ok(())
}

/// A copy onto itself, or of nothing, does nothing.
pub fn pointless_copy(op: CopyData, ir: &mut Ir) -> Rewrite {
    let is_empty = op.operands(ir).iter().any(|&memref| shape_of(memref, ir).contains(&0));
    require(is_empty || op.source(ir) == op.target(ir))?;
    ir.erase(op)
}
