//! `arith.constant`.

use relit_ir::text::Writer;
use relit_rewrite::prelude::*;

use super::{Constant, New};
use crate::ub;

impl ConstantOp for Constant {
    fn make(ir: &mut Ir, value: Dense) -> Value {
        Constant::of(value).value(ir)
    }
}

impl Constant {
    /// Describes the constant op for a typed attribute.
    pub fn of(value: impl Into<Attr>) -> New<Constant> {
        Constant::new().with_value(value)
    }

    /// Makes, at the cursor, a constant of an integer or index type.
    pub fn int(ir: &mut Ir, ty: Type, value: i64) -> Value {
        Constant::of(Attr::int(ty, value)).result(ty).value(ir)
    }

    /// Makes an `i1` constant at the cursor.
    pub fn bool(ir: &mut Ir, value: bool) -> Value {
        Constant::int(ir, Type::i1(), value.into())
    }

    /// Whether this op can hold `value` and have type `ty`.
    pub fn can_hold(value: Attr, ty: Type) -> bool {
        value.ty() == Some(ty) && !has_sign(ty) && is_numeric(value)
    }
}

fn has_sign(ty: Type) -> bool {
    ty.is_integer() && !ty.is_signless()
}

fn is_numeric(value: Attr) -> bool {
    value.as_int().is_some() || value.as_float().is_some() || value.is_elements()
}

pub(crate) fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    if Constant::can_hold(value, ty) {
        return Some(Constant::of(value).result(ty).value(ir));
    }
    ub::materialize(ir, value, ty)
}

pub(super) fn result_type(op: Constant, ir: &Ir) -> Result<Vec<Type>, Diagnostic> {
    Ok(op.value(ir).ty().into_iter().collect())
}

pub(super) fn verify(op: Constant, ir: &Ir) -> Verdict {
    let (value, ty) = (op.value(ir), op.result_type(ir));
    ensure!(op, ir, !has_sign(ty), "integer return type must be signless");
    ensure!(op, ir, is_numeric(value), "value must be an integer, float, or elements attribute");
    let is_splat = value.as_dense().is_some_and(Dense::is_splat);
    // The misspelling is what existing tests expect.
    ensure!(
        op,
        ir,
        is_splat || !ty.scalable_dims().contains(&true),
        "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Ok(())
}

/// `%true`, `%c1`, `%c1_i32`, and `%cst` for all else.
pub(super) fn name(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let Some(AttrKind::Int(value, ty)) = op.constant(ir).map(Attr::kind) else {
        return name(op.result(ir), "cst");
    };
    let text = Writer::render(|text| {
        text.text(if ty.is_int(1) { "" } else { "c" });
        text.int(value, *ty);
        if let Some((width @ (0 | 2..), _)) = ty.as_integer() {
            text.text("_i");
            text.number(width);
        }
    });
    name(op.result(ir), &text);
}
