//! Patterns for the shapes of values, and for conversions between sizes and indices.

use relit_rewrite::prelude::*;

use super::constants::materialize;
use super::{ConstShape, Rank, SHAPE_TYPE, ShapeOf};
use crate::shaped::{cast_to, replace_casting};
use crate::{arith, shape, tensor};

relit_ir::include_rules!("shape/sizes");

/// The rank of a ranked tensor is constant.
pub fn rank_of_shape_of(op: Rank, ir: &mut Ir) -> Rewrite {
    let ty = ir.producer::<ShapeOf>(op.shape(ir))?.arg(ir).ty(ir);
    require(ty.is_tensor())?;
    let constant = materialize(ir, Attr::index(ty.rank()? as i64), op.result_type(ir))?;
    ir.replace(op, [constant])
}

/// A static shape is constant.
pub fn static_shape_of(op: ShapeOf, ir: &mut Ir) -> Rewrite {
    let constant = ConstShape::of(op.arg(ir).ty(ir).static_shape()?);
    if op.result_type(ir).is(&SHAPE_TYPE) { constant.replace(op, ir) } else { replace_casting(op, constant, ir) }
}

/// The shape of a reshape is its shape operand.
pub fn shape_of_reshape(op: ShapeOf, ir: &mut Ir) -> Rewrite {
    let (mut shape, ty) = (ir.producer::<tensor::Reshape>(op.arg(ir))?.shape(ir), op.result_type(ir));
    let as_indices = shape.ty(ir).with_element(Type::index());
    require(tensor::can_cast(as_indices, ty))?;
    if shape.ty(ir) != as_indices {
        shape = arith::IndexCast::new(shape).result(as_indices).value(ir);
    }
    let shape = cast_to(ir, shape, ty);
    ir.replace(op, [shape])
}
