//! The `mhlo` dialect: stablehlo's ops and a few of XLA's own, with folders and canonicalization patterns.

mod annotations;
mod verify;

use relit_ir::{Attr, Build, Ir, Type, Value};

use relit_ir::tensor::{BinaryOp, UnaryOp};

use crate::hooks::*;
use crate::simplify::{arithmetic, dynamic, regions, scatter, shapes, slices};
use crate::stablehlo;

relit_ir::include_ops!("mhlo");

impl Constant {
    /// Describes the constant op for an elements attribute.
    pub fn of(value: impl Into<Attr>) -> New<Constant> {
        Constant::new().with_value(value)
    }
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (value.is_elements() && elementwise::holds_constant(&[value.ty()?], &[ty]))
        .then(|| Constant::of(value).result(ty).value(ir))
}
