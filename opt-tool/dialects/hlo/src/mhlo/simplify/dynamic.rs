//! The ops that take a shape as an operand. Where that is known, they become their static kin.

use relit_core_dialects::{arith, shape, tensor};

use super::shapes::broadcast_along;
use super::slices::slice_of;
use super::*;
use crate::mhlo::{
    Add, Convolution, DynamicBroadcastInDim, DynamicConv, DynamicGather, DynamicIota, DynamicPad, DynamicReshape,
    DynamicSlice, Gather, Iota, Pad, RealDynamicSlice, Reshape, Slice,
};
use crate::rules::prelude::{constant_list, dims, dims_of, pick};

fn broadcast_to(operand: Value, shape: Value, axes: &[i64]) -> NewOp<DynamicBroadcastInDim> {
    DynamicBroadcastInDim::build().operands([operand, shape]).attr("broadcast_dimensions", list(axes))
}

/// Entry `at` of a tensor of sizes, as a tensor of one element.
fn entry(sizes: Value, at: i64) -> NewOp<Slice> {
    slice_of(sizes, &[at], &[at + 1], &[1])
}

/// An iota of static shape is a plain one.
pub fn static_iota(op: DynamicIota, ir: &mut Ir) -> Rewrite {
    only_if(op.result_type(ir).has_static_shape())?;
    replace_if_valid(*op, Iota::build().attr("iota_dimension", Attr::i64(op.iota_dimension(ir))), ir)
}

/// An iota of several dimensions is a broadcast of one with a single dimension.
pub fn iota_as_broadcast(op: DynamicIota, ir: &mut Ir) -> Rewrite {
    let (ty, axis, shape) = (op.result_type(ir), op.iota_dimension(ir), op.output_shape(ir));
    only_if(dims(ty).len() > 1 && (axis as usize) < dims(ty).len() && axis < dims_of(shape, ir)[0])?;
    let cast = |sizes: Value, element: Type, ir: &mut Ir| match shape.ty(ir).element().is_index() {
        true => arith::IndexCast::build().operand(sizes).result(sizes.ty(ir).with_element(element)).value(ir),
        false => sizes,
    };
    let length = entry(cast(shape, Type::i64(), ir), axis).value(ir);
    let line = DynamicIota::build()
        .operand(cast(length, Type::index(), ir))
        .attr("iota_dimension", Attr::i64(0))
        .result(Type::tensor(&pick(dims(ty), &[axis]), ty.element()))
        .value(ir);
    broadcast_to(line, shape, &[axis]).replace(op, ir)
}

/// A value that is broadcast to its own shape stays as it is.
pub fn broadcast_to_own_shape(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let mut source = op.output_dimensions(ir).defining_op(ir)?;
    if source.is::<shape::ToExtentTensor>(ir) || source.is::<tensor::Cast>(ir) {
        source = source.operand(ir, 0).defining_op(ir)?;
    }
    only_if(source.cast::<shape::ShapeOf>(ir)?.arg(ir) == op.operand(ir) && is_identity(&op.broadcast_dimensions(ir)))?;
    replace_with_cast(*op, op.operand(ir), ir)
}

/// Two broadcasts are one.
pub fn double_broadcast(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<DynamicBroadcastInDim>(op.operand(ir))?;
    let axes = pick(&op.broadcast_dimensions(ir), &inner.broadcast_dimensions(ir));
    broadcast_to(inner.operand(ir), op.output_dimensions(ir), &axes).replace(op, ir)
}

/// A broadcast of a static operand to a static or constant shape is a plain one.
pub fn static_broadcast(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let (operand, ty, axes) = (op.operand(ir), op.result_type(ir), op.broadcast_dimensions(ir));
    only_if(operand.ty(ir).has_static_shape())?;
    let ty = if ty.has_static_shape() {
        ty
    } else {
        Type::tensor(&constant_list(op.output_dimensions(ir), ir)?, ty.element())
    };
    only_if(ty.rank() == op.result_type(ir).rank() && dims(ty).iter().all(|&size| size >= 0))?;
    let broadcast = broadcast_along(operand, &axes).result(ty).value(ir);
    // The ops of mhlo all take a more specific type than they were given.
    if op.users(ir).all(|user| user.def(ir).dialect == op.def(ir).dialect) {
        ir.replace(op, [broadcast])
    } else {
        replace_with_cast(*op, broadcast, ir)
    }
}

/// A broadcast that is known to expand none of the result's axes is a cast.
pub fn broadcast_without_expansion(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    only_if(op.known_nonexpanding_dimensions(ir)?.len() == dims(op.result_type(ir)).len())?;
    only_if(is_identity(&op.broadcast_dimensions(ir)))?;
    replace_with_cast(*op, op.operand(ir), ir)
}

/// A reshape to a static shape is a plain one.
pub fn static_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    only_if(op.result_type(ir).has_static_shape())?;
    Reshape::build().operand(op.operand(ir)).replace(op, ir)
}

/// An elementwise op on a value that has been given a shape has that shape already.
pub fn reshape_of_same_shape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let pointwise = op.operand(ir).defining_op(ir).filter(|inner| inner.has(ir, Flags::ELEMENTWISE))?;
    let inner = ir.producer::<DynamicReshape>(*pointwise.operands(ir).first()?)?;
    only_if(inner.output_shape(ir) == op.output_shape(ir))?;
    replace_if_same_type(*op, op.operand(ir), ir)
}

/// Of two reshapes only the last counts.
pub fn double_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<DynamicReshape>(op.operand(ir))?;
    DynamicReshape::build().operands([inner.operand(ir), op.output_shape(ir)]).replace(op, ir)
}

/// A vector that is reshaped to a vector stays as it is.
pub fn reshape_to_own_length(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    only_if(op.result_type(ir).shape()? == [DYNAMIC])?;
    replace_if_same_type(*op, op.operand(ir), ir)
}

/// A reshape that is broadcast to the same shape is just a reshape.
pub fn broadcast_of_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let broadcast = op.users(ir).filter_map(|user| user.cast::<DynamicBroadcastInDim>(ir)).find(|broadcast| {
        broadcast.operands(ir) == [op.result(ir), op.output_shape(ir)]
            && is_identity(&broadcast.broadcast_dimensions(ir))
    })?;
    ir.cursor_before(broadcast);
    DynamicReshape::build().operands(op.operands(ir)).replace(broadcast, ir)
}

/// The shape of a reshaped value is the one that it was given.
pub fn shape_of_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let shape = op.output_shape(ir);
    let query = op.users(ir).find(|user| {
        user.is::<shape::ShapeOf>(ir) && user.operand(ir, 0) == op.result(ir) && user.result_type(ir) == shape.ty(ir)
    })?;
    ir.replace(query, [shape])
}

fn constant_lists(values: &[Value], ir: &Ir) -> Option<[Vec<i64>; 3]> {
    values.iter().map(|&value| constant_list(value, ir)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Replaces `op` with a new op of the same result type, unless that would be invalid: constants that turn out wrong
/// are an error at run time only.
fn replace_if_valid<V: View>(op: Op, new: NewOp<V>, ir: &mut Ir) -> Rewrite {
    let new = new.result(op.result_type(ir)).insert(ir);
    if relit_ir::verify::verify_shell(ir, new.op()).is_err() {
        ir.erase(new);
        return None;
    }
    ir.replace_with_op(op, new)
}

/// A slice with constant bounds is a plain one.
pub fn static_slice(op: RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    let [starts, limits, strides] = constant_lists(&op.operands(ir)[1..], ir)?;
    replace_if_valid(*op, slice_of(op.operand(ir), &starts, &limits, &strides), ir)
}

/// A slice without gaps, whose limits are its starts plus constants, has constant sizes.
pub fn slice_of_known_size(op: RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    let (starts, limits) = (op.start_indices(ir), ir.producer::<Add>(op.limit_indices(ir))?);
    only_if(is_all(Some(constant_list(op.strides(ir), ir)?), 1))?;
    let at = limits.operands(ir).iter().position(|&operand| operand == starts)?;
    let sizes = constant_list(limits.operands(ir)[1 - at], ir)?;
    let fits = |(&size, &whole): (&i64, &i64)| size >= 0 && (whole == DYNAMIC || size <= whole);
    only_if(
        sizes.iter().zip(dims_of(op.operand(ir), ir)).all(fits)
            && relit_ir::compatible_shapes(&sizes, dims(op.result_type(ir))),
    )?;
    let mut operands = vec![op.operand(ir)];
    for axis in 0..sizes.len() as i64 {
        let start = entry(starts, axis).value(ir);
        operands.push(Reshape::build().operand(start).result(start.ty(ir).with_shape(&[])).value(ir));
    }
    DynamicSlice::build().operands(operands).attr("slice_sizes", list(&sizes)).replace(op, ir)
}

/// Padding by constants is plain padding.
pub fn static_pad(op: DynamicPad, ir: &mut Ir) -> Rewrite {
    let [low, high, interior] = constant_lists(&op.operands(ir)[2..], ir)?;
    let pad = Pad::build()
        .operands(&op.operands(ir)[..2])
        .attr("edge_padding_low", list(&low))
        .attr("edge_padding_high", list(&high))
        .attr("interior_padding", list(&interior));
    replace_if_valid(*op, pad, ir)
}

/// Padding an empty tensor gives just the padding, in a shape that is worked out at run time.
pub fn pad_of_nothing(op: DynamicPad, ir: &mut Ir) -> Rewrite {
    let (shape, paddings) = (op.operand(ir).ty(ir).static_shape()?, op.operands(ir)[2..].to_vec());
    only_if(
        shape.contains(&0) && dims_of(op.padding_value(ir), ir).is_empty() && paddings[0].ty(ir).element().is_index(),
    )?;
    let mut sizes = Vec::new();
    for (axis, &size) in (0..).zip(shape) {
        let [axis, gaps, size] =
            [axis, (size - 1).max(0), size].map(|it| arith::Constant::of(Attr::index(it)).value(ir));
        let [low, high, interior] =
            [0, 1, 2].map(|at| tensor::Extract::build().operands([paddings[at], axis]).result(Type::index()).value(ir));
        let between = arith::MulI::build().operands([interior, gaps]).value(ir);
        sizes.push(
            [size, low, high]
                .into_iter()
                .fold(between, |sum, term| arith::AddI::build().operands([sum, term]).value(ir)),
        );
    }
    let sizes = tensor::FromElements::build()
        .result(Type::tensor(&[shape.len() as i64], Type::index()))
        .operands(sizes)
        .value(ir);
    broadcast_to(op.padding_value(ir), sizes, &[]).replace(op, ir)
}

/// A gather with constant slice sizes is a plain one.
pub fn static_gather(op: DynamicGather, ir: &mut Ir) -> Rewrite {
    let gather = Gather::build()
        .operands(&op.operands(ir)[..2])
        .attr("slice_sizes", list(&constant_list(op.slice_sizes(ir), ir)?))
        .optional_attr("dimension_numbers", op.attr(ir, "dimension_numbers"))
        .optional_attr("indices_are_sorted", op.attr(ir, "indices_are_sorted"));
    replace_if_valid(*op, gather, ir)
}

/// A convolution with constant padding is a plain one.
pub fn static_convolution(op: DynamicConv, ir: &mut Ir) -> Rewrite {
    let edges = constant_list(op.d_padding(ir), ir).filter(|edges| edges.len() % 2 == 0)?;
    let padding = Dense::from_i64s(Type::tensor(&[edges.len() as i64 / 2, 2], Type::i64()), edges);
    let inherent: Vec<_> = op.attrs(ir).iter().copied().filter(|attr| op.def(ir).attr(&attr.name).is_some()).collect();
    replace_if_valid(
        *op,
        Convolution::build().operands(&op.operands(ir)[..2]).attrs(inherent).attr("padding", padding),
        ir,
    )
}
