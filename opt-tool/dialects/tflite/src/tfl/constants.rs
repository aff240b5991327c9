//! The constant ops, and which of them holds what a folder computes.

use relit_core_dialects::arith;
use relit_rewrite::prelude::*;

use super::{Const, ExternalConst, New, NoValue, QConst};

/// On a constant op: its tensor is a variable, which the runtime starts at zero and ops update in place.
pub const IS_VARIABLE: &str = "tfl.is_variable";
/// What a model file says of an op beyond its attributes and types.
pub const FILE_NOTE: &str = "tfl.file";

impl Const {
    /// Describes the constant op for an elements attribute.
    pub fn of(value: impl Into<Attr>) -> New<Const> {
        Const::new().with_value(value)
    }
}

impl QConst {
    /// Describes a constant of the quantized tensor type `ty`. `value` has its storage type.
    pub fn of(ty: Type, value: impl Into<Attr>) -> New<QConst> {
        QConst::new().qtype(ty).with_value(value)
    }
}

impl NoValue {
    /// Describes the stand-in for an optional operand that is left out.
    pub fn unit() -> New<NoValue> {
        NoValue::new().with_value(true)
    }
}

// These two run while an op is parsed, when its attributes may still be missing.

pub(super) fn type_of_value(op: Op, ir: &Ir) -> Result<Vec<Type>, Diagnostic> {
    Ok(op.attr(ir, "value").and_then(Attr::ty).into_iter().collect())
}

pub(super) fn type_in_qtype(op: Op, ir: &Ir) -> Result<Vec<Type>, Diagnostic> {
    Ok(op.read(ir, "qtype").into_iter().collect())
}

pub(super) fn has_one_source(op: ExternalConst, ir: &Ir) -> bool {
    op.buffer_index(ir).is_some() != op.external_buffer(ir).is_some()
}

/// Only `tfl.pseudo_const` can have a less precise type than its value.
pub(super) fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    if arith::Constant::can_hold(value, ty) {
        Some(arith::Constant::of(value).value(ir))
    } else if value.is_elements() {
        Some(Const::of(value).result(ty).value(ir))
    } else {
        (value.is_unit() && ty.is_none()).then(|| NoValue::unit().value(ir))
    }
}

/// A variable's `value` is not what it holds, so nothing may be folded with it.
pub(super) fn fixed_value(op: Op, ir: &Ir) -> Option<Attr> {
    op.attr(ir, "value").filter(|_| !op.has_attr(ir, IS_VARIABLE))
}

/// A constant that `arith.constant` can hold becomes one.
pub(super) fn to_standard_constant(op: Const, ir: &mut Ir) -> Rewrite {
    let value = op.constant(ir).filter(|&value| arith::Constant::can_hold(value, op.result_type(ir)))?;
    arith::Constant::of(value).given(op.attr(ir, FILE_NOTE), |new, note| new.annotate(FILE_NOTE, note)).replace(op, ir)
}
