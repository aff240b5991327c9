//! Patterns for the shapes of values, and for conversions between sizes and indices.

use relit_rewrite::prelude::*;

use super::constants::materialize;
use super::types::is_extent_tensor;
use super::{ConstShape, IndexToSize, Rank, SHAPE_TYPE, ShapeOf, SizeToIndex};
use crate::shaped::{cast_to, replace_casting};
use crate::{arith, tensor};

/// A size that is made an index and then a size is itself.
pub fn size_round_trip(op: IndexToSize, ir: &mut Ir) -> Rewrite {
    let size = Some(ir.producer::<SizeToIndex>(op.arg(ir))?.arg(ir)).filter(|size| !size.ty(ir).is_index())?;
    ir.replace(op, [size])
}

/// An index that is made a size and then an index is itself.
pub fn index_round_trip(op: SizeToIndex, ir: &mut Ir) -> Rewrite {
    ir.replace(op, [ir.producer::<IndexToSize>(op.arg(ir))?.arg(ir)])
}

/// The rank of a ranked tensor is constant.
pub fn rank_of_shape_of(op: Rank, ir: &mut Ir) -> Rewrite {
    let rank = Some(ir.producer::<ShapeOf>(op.shape(ir))?.arg(ir).ty(ir)).filter(|ty| ty.is_tensor())?.rank()?;
    let constant = materialize(ir, Attr::index(rank as i64), op.result_type(ir))?;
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
    let as_indices = Some(shape.ty(ir).with_element(Type::index())).filter(|&it| tensor::can_cast(it, ty))?;
    if shape.ty(ir) != as_indices {
        shape = arith::IndexCast::build().operand(shape).result(as_indices).value(ir);
    }
    let shape = cast_to(ir, shape, ty);
    ir.replace(op, [shape])
}

/// A constant shape needs no cast to its own length.
pub fn cast_of_const_shape(cast: tensor::Cast, ir: &mut Ir) -> Rewrite {
    let constant = ir.producer::<ConstShape>(cast.source(ir)).filter(|_| cast.result_type(ir).has_static_shape())?;
    ConstShape::build().attr("shape", constant.shape(ir)).replace(cast, ir)
}

/// The shape of a ranked tensor is taken with the type that it is cast to.
pub fn cast_of_shape_of(cast: tensor::Cast, ir: &mut Ir) -> Rewrite {
    let (arg, ty) = (ir.producer::<ShapeOf>(cast.source(ir))?.arg(ir), cast.result_type(ir));
    let rank = arg.ty(ir).rank().filter(|_| arg.ty(ir).is_tensor() && is_extent_tensor(ty))?;
    ty.dim(0).is_none_or(|length| length == rank as i64).then(|| ShapeOf::build().operand(arg).replace(cast, ir))?
}

/// An extent of a tensor's shape is one of its sizes.
pub fn extract_from_shape_of(extract: tensor::Extract, ir: &mut Ir) -> Rewrite {
    let arg = ir.producer::<ShapeOf>(extract.tensor(ir))?.arg(ir);
    let has_sizes = arg.ty(ir).is_tensor() && arg.ty(ir).rank() != Some(0);
    has_sizes.then(|| tensor::Dim::of(arg, extract.indices(ir)[0]).replace(extract, ir))?
}
