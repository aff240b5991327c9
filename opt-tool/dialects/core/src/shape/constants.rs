//! Constant shapes, sizes and witnesses.

use relit_ir::def::Slot;
use relit_rewrite::prelude::*;
use relit_syntax::{Draft, Parse, Parser, Printer, SuggestName};

use super::types::{extent_tensor, is_extent_tensor, witness_type};
use super::{ConstShape, ConstSize, ConstWitness, New, SHAPE_TYPE, SIZE_TYPE, WITNESS_TYPE};

/// A splat can claim any length, but a constant shape prints every extent.
const MAX_EXTENTS: usize = 1 << 16;

impl ConstShape {
    /// Describes the constant extent tensor with these sizes.
    pub fn of(extents: &[i64]) -> New<ConstShape> {
        ConstShape::new().shape(Dense::int_vector(Type::index(), extents))
    }
}

impl ConstWitness {
    pub fn of(passing: bool) -> New<ConstWitness> {
        ConstWitness::new().passing(passing).result(witness_type())
    }
}

pub fn shape_attr(extents: &[i64]) -> Attr {
    Dense::int_vector(Type::index(), extents).attr()
}

/// The sizes in a constant shape.
pub fn extents(constant: Option<Attr>) -> Option<Vec<i64>> {
    constant.filter(|constant| constant.as_dense().is_some_and(|dense| dense.len() <= MAX_EXTENTS))?.read()
}

pub fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    match value.as_dense() {
        Some(dense) if (ty.is(&SHAPE_TYPE) || is_extent_tensor(ty)) && dense.len() <= MAX_EXTENTS => {
            // A constant's type states its length, so one of dynamic length is a cast.
            let own = if ty.is(&SHAPE_TYPE) { ty } else { extent_tensor(Some(dense.len())) };
            require(relit_ir::have_compatible_shapes(&[own, ty]))?;
            let constant = ConstShape::new().shape(dense).result(own).value(ir);
            Some(crate::shaped::cast_to(ir, constant, ty))
        }
        None if ty.is(&SIZE_TYPE) && value.as_int().is_some() => {
            Some(ConstSize::new().with_value(value.as_i64()?).result(ty).value(ir))
        }
        None if ty.is(&WITNESS_TYPE) && value.as_bool().is_some() => Some(ConstWitness::of(value.as_bool()?).value(ir)),
        _ => crate::shaped::materialize(ir, value, ty),
    }
}

pub fn verify_length(op: ConstShape, ir: &Ir) -> Verdict {
    ensure!(op, ir, op.shape(ir).len() <= MAX_EXTENTS, "has more extents than the limit of {MAX_EXTENTS}");
    Ok(())
}

pub fn result_type(op: ConstShape, ir: &Ir) -> Result<Vec<Type>, Diagnostic> {
    Ok(vec![extent_tensor(Some(op.shape(ir).len()))])
}

pub fn name_size(op: Op, ir: &Ir, name: SuggestName) {
    name(op.result(ir), &format!("c{}", op.constant(ir).and_then(Attr::as_i64).unwrap_or(0)));
}

pub fn parse_extents<'a>(parser: &mut Parser<'a>, draft: &mut Draft<'a, '_>, slots: &[Slot]) -> Parse<()> {
    parser.list("[]", Parser::integer).map(|extents| draft.set_attr(slots[0], shape_attr(&extents)))
}

pub fn print_extents(printer: &mut Printer, op: Op, _: &[Slot]) {
    printer.text("[");
    printer.commas(ConstShape::wrap(op).shape(printer.ir).i64s(), |printer, extent| printer.number(extent));
    printer.text("]");
}
