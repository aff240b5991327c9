//! Casts: which types they join, and how they fold and combine.

use relit_ir::have_compatible_shapes;
use relit_ir::text::quoted_types;
use relit_rewrite::prelude::*;

pub(super) fn keeps_dimensions(op: Op, ir: &Ir) -> bool {
    let dimensions = |ty: Type| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
    dimensions(op.operand(ir, 0).ty(ir)) == dimensions(op.result_type(ir))
}

pub(super) fn keeps_encoding(from: Type, to: Type) -> bool {
    from.encoding() == to.encoding() && have_compatible_shapes(&[from, to])
}

/// The bits of each element. An index has 64.
pub(super) fn width(ty: Type) -> u32 {
    ty.element().bit_width().unwrap_or(64)
}

pub(super) fn widens(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && width(from) < width(to)
}

pub(super) fn narrows(from: Type, to: Type) -> bool {
    widens(to, from)
}

pub(super) fn keeps_width(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && width(from) == width(to)
}

pub(super) fn has_one_index(from: Type, to: Type) -> bool {
    keeps_encoding(from, to) && from.element().is_index() != to.element().is_index()
}

pub(super) fn verify_scaling(op: Op, ir: &Ir, compatible: fn(Type, Type) -> bool) -> Verdict {
    let (from, to) = (op.operand_types(ir), op.result_type(ir));
    let fits = compatible(from[0], to);
    ensure!(op, ir, fits, "operand types {} and result type '{to}' are cast incompatible", quoted_types(&from));
    Ok(())
}
