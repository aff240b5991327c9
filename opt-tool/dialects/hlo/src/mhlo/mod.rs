//! The `mhlo` dialect: stablehlo's ops and a few of XLA's own, with folders and canonicalization patterns.

mod annotations;
mod verify;

use relit_ir::{Attr, Ir, NewOp, OpKind, Type, Value};

use crate::hooks::*;
use crate::stablehlo;

relit_ir::include_ops!("mhlo");

impl Constant {
    /// Describes the constant op for an elements attribute.
    pub fn of(value: impl Into<Attr>) -> NewOp<Constant> {
        Constant::build().attr("value", value)
    }
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (value.is_elements() && elementwise::holds_constant(&[value.ty()?], &[ty]))
        .then(|| Constant::of(value).result(ty).value(ir))
}
