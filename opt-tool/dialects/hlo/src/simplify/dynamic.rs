//! The ops that take a shape as an operand. Where that is known, they become their static kin.

use relit_core_dialects::{arith, shape, tensor};

use super::shapes::broadcast_along;
use super::slices::slice_of;
use super::*;
use crate::stablehlo::{
    Add, Convolution, DynamicBroadcastInDim, DynamicConv, DynamicGather, DynamicIota, DynamicPad, DynamicReshape,
    DynamicSlice, Gather, Iota, Pad, RealDynamicSlice, Reshape, Slice,
};

fn broadcast_to(operand: Value, shape: Value, axes: &[i64]) -> New<DynamicBroadcastInDim> {
    DynamicBroadcastInDim::new(operand, shape).broadcast_dimensions(axes)
}

/// Entry `at` of a tensor of sizes, as a tensor of one element.
fn entry(sizes: Value, at: i64) -> New<Slice> {
    slice_of(sizes, &[at], &[at + 1], &[1])
}

/// An iota of static shape is a plain one.
pub fn static_iota(op: DynamicIota, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).has_static_shape())?;
    replace_if_valid(op, Iota::new().inherit(op, ir), ir)
}

/// An iota of several dimensions is a broadcast of one with a single dimension.
pub fn iota_as_broadcast(op: DynamicIota, ir: &mut Ir) -> Rewrite {
    let (ty, axis, shape) = (op.result_type(ir), op.iota_dimension(ir), op.output_shape(ir));
    require(dims(ty).len() > 1 && (axis as usize) < dims(ty).len() && axis < dims_of(shape, ir)[0])?;
    // Only `stablehlo` settles on `i64` for the length. `mhlo` keeps the elements of the shape.
    let (given, wide) = (shape.ty(ir).element(), shape.ty(ir).with_element(Type::i64()));
    let sizes = match given {
        _ if given.is_index() => arith::IndexCast::new(shape).result(wide).value(ir),
        _ if given != Type::i64() && is_stablehlo(op, ir) => stablehlo::Convert::new(shape).result(wide).value(ir),
        _ => shape,
    };
    let mut length = entry(sizes, axis).beside(op, ir).value(ir);
    if given.is_index() && !is_stablehlo(op, ir) {
        length = arith::IndexCast::new(length).result(Type::tensor(&[1], given)).value(ir);
    }
    let line = DynamicIota::new(length)
        .iota_dimension(0)
        .result(Type::tensor(&pick(dims(ty), &[axis]), ty.element()))
        .beside(op, ir)
        .value(ir);
    broadcast_to(line, shape, &[axis]).beside(op, ir).replace(op, ir)
}

/// A value that is broadcast to its own shape stays as it is.
pub fn broadcast_to_own_shape(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let mut source = op.output_dimensions(ir).defining_op(ir)?;
    if source.is::<shape::ToExtentTensor>(ir) || source.is::<tensor::Cast>(ir) {
        source = source.operand(ir, 0).defining_op(ir)?;
    }
    require(source.cast::<shape::ShapeOf>(ir)?.arg(ir) == op.operand(ir) && is_identity(&op.broadcast_dimensions(ir)))?;
    replace_with_cast(op, op.operand(ir), ir)
}

/// Two broadcasts are one.
pub fn double_broadcast(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let inner = producer::<DynamicBroadcastInDim>(op.operand(ir), ir)?;
    let axes = pick(&op.broadcast_dimensions(ir), &inner.broadcast_dimensions(ir));
    broadcast_to(inner.operand(ir), op.output_dimensions(ir), &axes).beside(op, ir).replace(op, ir)
}

/// A broadcast of a static operand to a static or constant shape is a plain one.
pub fn static_broadcast(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    let (operand, ty, axes) = (op.operand(ir), op.result_type(ir), op.broadcast_dimensions(ir));
    require(operand.ty(ir).has_static_shape())?;
    let ty = if ty.has_static_shape() { ty } else { Type::tensor(&op.output_dimensions(ir).ints(ir)?, ty.element()) };
    require(ty.rank() == op.result_type(ir).rank() && dims(ty).iter().all(|&size| size >= 0))?;
    let broadcast = broadcast_along(operand, &axes).result(ty).beside(op, ir).value(ir);
    // The ops of its dialect all take a more specific type than they were given.
    if op.users(ir).all(|user| user.def(ir).dialect == op.def(ir).dialect) {
        ir.replace(op, [broadcast])
    } else {
        replace_with_cast(op, broadcast, ir)
    }
}

/// A broadcast that is known to expand none of the result's axes is a cast.
pub fn broadcast_without_expansion(op: DynamicBroadcastInDim, ir: &mut Ir) -> Rewrite {
    require(op.known_nonexpanding_dimensions(ir)?.len() == dims(op.result_type(ir)).len())?;
    require(is_identity(&op.broadcast_dimensions(ir)))?;
    replace_with_cast(op, op.operand(ir), ir)
}

/// A reshape to a static shape is a plain one.
pub fn static_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).has_static_shape())?;
    replace_if_valid(op, Reshape::new(op.operand(ir)), ir)
}

/// An elementwise op on a value that has been given a shape has that shape already.
pub fn reshape_of_same_shape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let pointwise = op.operand(ir).defining_op(ir).filter(|inner| inner.has(ir, Flags::ELEMENTWISE))?;
    let inner = producer::<DynamicReshape>(*pointwise.operands(ir).first()?, ir)?;
    require(inner.output_shape(ir) == op.output_shape(ir))?;
    replace_if_same_type(op, op.operand(ir), ir)
}

/// Of two reshapes only the last counts.
pub fn double_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let inner = producer::<DynamicReshape>(op.operand(ir), ir)?;
    DynamicReshape::new(inner.operand(ir), op.output_shape(ir)).beside(op, ir).replace(op, ir)
}

/// A vector that is reshaped to a vector stays as it is.
pub fn reshape_to_own_length(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).shape()? == [DYNAMIC])?;
    replace_if_same_type(op, op.operand(ir), ir)
}

/// A reshape that is broadcast to the same shape is just a reshape.
pub fn broadcast_of_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let broadcast =
        op.users(ir).filter_map(|user| twins::cast::<DynamicBroadcastInDim>(user, ir)).find(|broadcast| {
            broadcast.operands(ir) == [op.result(ir), op.output_shape(ir)]
                && is_identity(&broadcast.broadcast_dimensions(ir))
        })?;
    ir.cursor_before(broadcast);
    DynamicReshape::new(op.operand(ir), op.output_shape(ir)).beside(op, ir).replace(broadcast, ir)
}

/// The shape of a reshaped value is the one that it was given.
pub fn shape_of_reshape(op: DynamicReshape, ir: &mut Ir) -> Rewrite {
    let shape = op.output_shape(ir);
    let query = op.users(ir).find(|user| user.is::<shape::ShapeOf>(ir) && user.result_type(ir) == shape.ty(ir))?;
    ir.replace(query, [shape])
}

/// Replaces `op` with a new op of the same result type, unless that would be invalid: constants that turn out wrong
/// are an error at run time only.
pub fn replace_if_valid(op: impl View, new: impl Build, ir: &mut Ir) -> Rewrite {
    let mut new = new.beside(op, ir);
    // It is tried out elsewhere, since a pattern that does not match must change nothing.
    let (mut scratch, spec) = (ir.sibling(), new.spec());
    let operands: Vec<_> = spec.operands.iter().map(|operand| scratch.placeholder(operand.ty(ir))).collect();
    let trial = NewOp::new(spec.def).operands(operands).attrs(&spec.attrs);
    let trial = trial.result(op.op().result_type(ir)).detached(&mut scratch);
    relit_ir::verify::verify_shell(&scratch, trial).ok()?;
    new.replace(op, ir)
}

/// A slice with constant bounds is a plain one.
pub fn static_slice(op: RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    let [starts, limits, strides] = [op.start_indices(ir), op.limit_indices(ir), op.strides(ir)].map(|it| it.ints(ir));
    replace_if_valid(op, slice_of(op.operand(ir), &starts?, &limits?, &strides?), ir)
}

/// A slice without gaps, whose limits are its starts plus constants, has constant sizes.
pub fn known_slice_sizes(op: RealDynamicSlice, ir: &Ir) -> Option<Vec<i64>> {
    let (starts, limits) = (op.start_indices(ir), producer::<Add>(op.limit_indices(ir), ir)?);
    require(is_all(Some(op.strides(ir).ints(ir)?), 1))?;
    let at = limits.operands(ir).iter().position(|&operand| operand == starts)?;
    limits.operands(ir)[1 - at].ints(ir)
}

/// A slice of constant sizes is a `dynamic_slice`.
pub fn slice_of_known_size(op: RealDynamicSlice, ir: &mut Ir) -> Rewrite {
    let (starts, sizes) = (op.start_indices(ir), known_slice_sizes(op, ir)?);
    require(!starts.ty(ir).element().is_index())?;
    let fits = |(&size, &whole): (&i64, &i64)| size >= 0 && (whole == DYNAMIC || size <= whole);
    require(
        sizes.iter().zip(dims_of(op.operand(ir), ir)).all(fits)
            && relit_ir::compatible_shapes(&sizes, dims(op.result_type(ir))),
    )?;
    let mut scalars = Vec::new();
    for axis in 0..sizes.len() as i64 {
        let start = entry(starts, axis).beside(op, ir).value(ir);
        scalars.push(Reshape::new(start).result(start.ty(ir).with_shape(&[])).beside(op, ir).value(ir));
    }
    DynamicSlice::new(op.operand(ir), scalars).slice_sizes(&sizes).beside(op, ir).replace(op, ir)
}

fn paddings(op: DynamicPad, ir: &Ir) -> [Value; 3] {
    [op.edge_padding_low(ir), op.edge_padding_high(ir), op.interior_padding(ir)]
}

/// Padding by constants is plain padding.
pub fn static_pad(op: DynamicPad, ir: &mut Ir) -> Rewrite {
    let [low, high, interior] = paddings(op, ir).map(|it| it.ints(ir));
    let pad = Pad::new(op.operand(ir), op.padding_value(ir));
    replace_if_valid(op, pad.edge_padding_low(&low?).edge_padding_high(&high?).interior_padding(&interior?), ir)
}

/// Padding an empty tensor gives just the padding, in a shape that is worked out at run time.
pub fn pad_of_nothing(op: DynamicPad, ir: &mut Ir) -> Rewrite {
    let (shape, paddings) = (op.operand(ir).ty(ir).static_shape()?, paddings(op, ir));
    require(
        shape.contains(&0) && dims_of(op.padding_value(ir), ir).is_empty() && paddings[0].ty(ir).element().is_index(),
    )?;
    let mut sizes = Vec::new();
    for (axis, &size) in (0..).zip(shape) {
        let [axis, gaps, size] =
            [axis, (size - 1).max(0), size].map(|it| arith::Constant::of(Attr::index(it)).value(ir));
        let [low, high, interior] = paddings.map(|list| tensor::Extract::of(list, &[axis], ir).value(ir));
        let between = arith::MulI::new(interior, gaps).value(ir);
        sizes.push([size, low, high].into_iter().fold(between, |sum, term| arith::AddI::new(sum, term).value(ir)));
    }
    let sizes = tensor::FromElements::new(sizes).result(Type::tensor(&[shape.len() as i64], Type::index())).value(ir);
    broadcast_to(op.padding_value(ir), sizes, &[]).beside(op, ir).replace(op, ir)
}

/// A gather with constant slice sizes is a plain one.
pub fn static_gather(op: DynamicGather, ir: &mut Ir) -> Rewrite {
    let sizes = op.slice_sizes(ir).ints(ir)?;
    replace_if_valid(op, Gather::new(op.operand(ir), op.start_indices(ir)).inherit(op, ir).slice_sizes(&sizes), ir)
}

/// A convolution with constant padding is a plain one.
pub fn static_convolution(op: DynamicConv, ir: &mut Ir) -> Rewrite {
    let edges = op.padding(ir).ints(ir).filter(|edges| edges.len() % 2 == 0)?;
    let padding = Dense::from_i64s(Type::tensor(&[edges.len() as i64 / 2, 2], Type::i64()), edges);
    replace_if_valid(op, Convolution::new(op.lhs(ir), op.rhs(ir)).inherit(op, ir).padding(padding), ir)
}
