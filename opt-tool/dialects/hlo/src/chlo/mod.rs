//! The `chlo` dialect: special functions and implicitly broadcasting ops, which are lowered to stablehlo.

mod broadcasting;
mod lower;

pub use lower::{PATTERNS as LOWERINGS, bessel_i0e, lower, pointwise, unusual_axes, warn_of_axes};
use relit_rewrite::prelude::*;

use crate::hooks::*;
use crate::rules::prelude::{Check, Inferred, demand};

relit_ir::include_ops!("chlo");

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (value.is_elements() && value.ty() == Some(ty)).then(|| Constant::new().with_value(value).value(ir))
}

fn constant_like(op: ConstantLike, ir: &Ir) -> Inferred {
    let shape = op.operand(ir).ty(ir).shape();
    Ok(op.value(ir).ty().map(|element| Type::tensor_of(shape, element)).into_iter().collect())
}

fn verify_constant_like(op: ConstantLike, ir: &Ir) -> Check {
    let fits = op.value(ir).ty() == Some(op.result_type(ir).element());
    demand!(fits, "'chlo.constant_like' op value's type doesn't match element return type");
    Ok(())
}

/// A constant like an operand of static shape is a splat.
fn fold_constant_like(op: ConstantLike, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (value, shape) = (op.value(ir), op.operand(ir).ty(ir).static_shape()?);
    Some(Dense::from_elements(Type::tensor(shape, value.ty()?), [value])?.into())
}
