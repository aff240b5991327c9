//! The GPU has few kernels, and they work best on four dimensions.

use relit_core_dialects::arith;
use relit_core_dialects::quant::Quantized;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tflite_dialects::tfl::{
    self, Concatenation, Const, Conv2D, FullyConnected, Pack, Padding, Slice, Split, SplitV, SquaredDifference,
    WeightsFormat,
};

use super::{Kit, plain_shape};

relit_ir::include_rules!("tac/rewrites/gpu");

const RANK: usize = 4;

patterns! {
    pub static PATTERNS = [
        ..RULES,
        expand_squared_difference,
        pack_to_concatenation,
        split_evenly = |op: Split, ir: &mut Ir| split_to_slices(*op, op.value(ir), op.split_dim(ir), ir),
        split_by_sizes = |op: SplitV, ir: &mut Ir| split_to_slices(*op, op.value(ir), op.split_dim(ir), ir),
        add_zero_bias,
        fully_connected_to_convolution,
        slice_in_four_dimensions,
        concatenate_in_four_dimensions,
    ];
}

/// Puts `filler` before `values` until there are four.
fn padded(values: &[i64], filler: i64) -> Vec<i64> {
    [&vec![filler; RANK.saturating_sub(values.len())], values].concat()
}

fn reshape_to_four_dimensions(ir: &mut Ir, value: Value) -> Option<Value> {
    let shape = padded(plain_shape(value, ir)?, 1);
    Some(Kit::reshape(ir, value, &shape))
}

/// Replaces `op` with `value` in the static shape of its result.
fn replace_reshaped(op: Op, value: Value, ir: &mut Ir) -> Rewrite {
    let shape = op.result_type(ir).shape()?;
    let value = if value.ty(ir) == op.result_type(ir) { value } else { Kit::reshape(ir, value, shape) };
    ir.replace(op, [value])
}

/// The shape of the result, if it and all the operands have plain shapes.
fn plain_throughout(op: Op, ir: &Ir) -> Option<&'static [i64]> {
    plain_shape(op.result(ir), ir).filter(|_| op.operands(ir).iter().all(|&it| plain_shape(it, ir).is_some()))
}

/// A pack is a concatenation and a reshape. To pack along a new last axis, the parts are reshaped instead.
pub(super) fn pack_to_concatenation(op: Pack, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    // There is no concatenation of 16-bit quantized tensors.
    let packed = plain_throughout(*op, ir).filter(|_| Quantized::of(ty).is_none_or(|it| it.width() == 8))?;
    let axis = shape::axis(op.axis(ir), packed.len())?;
    let (mut parts, mut joined) = (op.values(ir).to_vec(), packed.to_vec());
    if axis + 1 == packed.len() {
        let part_shape = [&packed[..axis], &[1]].concat();
        parts.iter_mut().for_each(|part| *part = Kit::reshape(ir, *part, &part_shape));
    } else {
        let count = joined.remove(axis);
        joined[axis] *= count;
    }
    let joined = Concatenation::new(parts).axis(axis as i64).result(ty.with_shape(&joined)).value(ir);
    replace_reshaped(*op, joined, ir)
}

/// A split is one slice for each part. An axis that is not constant shows in the shapes.
fn split_to_slices(op: Op, input: Value, axis: Value, ir: &mut Ir) -> Rewrite {
    let whole = input.ty(ir).shape()?;
    let types = op.result_types(ir);
    let first = types.first()?.shape().filter(|first| first.len() == whole.len())?;
    let axis = match axis.single_int(ir) {
        Some(axis) => shape::axis(axis, whole.len())?,
        None => whole.iter().zip(first).position(|(&a, &b)| a != b && a != DYNAMIC && b != DYNAMIC)?,
    };
    let size = |ty: &Type| ty.shape()?.get(axis).copied().filter(|&size| size != DYNAMIC);
    let sizes: Vec<i64> = types.iter().map(size).collect::<Option<_>>()?;
    let total = sizes.iter().try_fold(0i32, |sum, &size| sum.checked_add(size.try_into().ok()?));
    total.filter(|&total| [DYNAMIC, total.into()].contains(&whole[axis]) && !input.ty(ir).element().is_int(16))?;

    let (mut begin, mut extent) = (vec![0; whole.len()], vec![-1; whole.len()]);
    let mut slices = Vec::new();
    for (ty, size) in types.into_iter().zip(sizes) {
        extent[axis] = size;
        slices.push(Slice::new(input, Const::indices(ir, &begin), Const::indices(ir, &extent)).result(ty).value(ir));
        begin[axis] += size;
    }
    ir.replace(op, slices)
}

/// A float convolution without a bias gets one of zeros.
fn add_zero_bias(op: Conv2D, ir: &mut Ir) -> Rewrite {
    let channels = *op.filter(ir).ty(ir).shape()?.first()?;
    require(op.bias(ir).ty(ir).is_none() && op.result_type(ir).element().is_f32() && channels > 0)?;
    let zeros = Const::splat(ir, Type::tensor(&[channels], Type::f32()), 0.0);
    op.set_bias(ir, zeros);
    Some(())
}

/// A fully connected layer is a 1 by 1 convolution of one row of pixels.
fn fully_connected_to_convolution(op: FullyConnected, ir: &mut Ir) -> Rewrite {
    let (input, filter, bias) = (op.input(ir), op.filter(ir), op.bias(ir));
    let (&[output], &[units, depth]) = (op.results(ir), filter.ty(ir).static_shape()?) else { return None };
    plain_shape(input, ir).and(plain_shape(output, ir))?;
    let rows = input.ty(ir).element_count()?.checked_div(depth)?;
    let has_kernel = Quantized::of(filter.ty(ir))
        .is_none_or(|it| matches!(it.width(), 4 | 8) && it.axis().unwrap_or(0) == 0)
        && op.weights_format(ir) == WeightsFormat::Default
        && bias.ty(ir).rank().is_none_or(|rank| rank == 1);
    require(has_kernel && output.ty(ir).element_count() == rows.checked_mul(units))?;
    let (image, kernel) =
        (Kit::reshape(ir, input, &[1, 1, rows, depth]), Kit::reshape(ir, filter, &[units, 1, 1, depth]));
    let new = Conv2D::new(image, kernel, bias).padding(Padding::Valid).stride_h(1).stride_w(1);
    let new = new.dilation_h_factor(1).dilation_w_factor(1).inherit(op, ir);
    let convolved = new.result(output.ty(ir).with_shape(&[1, 1, rows, units])).value(ir);
    replace_reshaped(*op, convolved, ir)
}

/// A constant slice of fewer dimensions gets leading ones of size 1.
fn slice_in_four_dimensions(op: Slice, ir: &mut Ir) -> Rewrite {
    let shape = plain_throughout(*op, ir).filter(|shape| shape.len() < RANK)?;
    let (begin, size) = (op.begin(ir).ints(ir)?, op.size(ir).ints(ir)?);
    let input = reshape_to_four_dimensions(ir, op.input(ir))?;
    let [begin, size] = [padded(&begin, 0), padded(&size, 1)].map(|values| tf::Const::vector(ir, Type::i32(), &values));
    let ty = op.result_type(ir).with_shape(&padded(shape, 1));
    let sliced = Slice::new(input, begin, size).result(ty).value(ir);
    replace_reshaped(*op, sliced, ir)
}

/// A concatenation of fewer dimensions gets leading ones of size 1.
fn concatenate_in_four_dimensions(op: Concatenation, ir: &mut Ir) -> Rewrite {
    let shape = plain_throughout(*op, ir).filter(|shape| shape.len() < RANK)?;
    let axis = shape::axis(op.axis(ir), shape.len())? + RANK - shape.len();
    let parts = op.values(ir).to_vec();
    let parts: Vec<Value> =
        parts.into_iter().map(|part| reshape_to_four_dimensions(ir, part)).collect::<Option<_>>()?;
    let new = Concatenation::new(parts).axis(axis as i64).fused_activation_function(op.fused_activation_function(ir));
    let joined = new.result(op.result_type(ir).with_shape(&padded(shape, 1))).value(ir);
    replace_reshaped(*op, joined, ir)
}

/// A difference times itself, in TensorFlow's ops.
pub(super) fn expand_squared_difference(op: SquaredDifference, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    require(Quantized::of(ty).is_none())?;
    let difference = tf::Sub::new(op.lhs(ir), op.rhs(ir)).result(ty).value(ir);
    tf::Mul::new(difference, difference).replace(op, ir)
}
