//! The uses of XLA's convolution and gather that TensorFlow has a plain op for.

use relit_ir::tensor::permutation;
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::shapes::xla::{self, Message};
use relit_tensorflow_dialects::tf::{self, Kit, Padding, XlaConvV2, XlaGather};
use relit_tflite_dialects::tfl::same_padding;

patterns! {
    pub static PATTERNS = [convolution, gather_of_one_slice];
}

/// Some axes, as an order of all four.
fn order(parts: &[&[usize]]) -> Option<Vec<i64>> {
    let order: Vec<i64> = parts.concat().into_iter().map(|axis| axis as i64).collect();
    (order.len() == 4 && permutation::is_valid(&order)).then_some(order)
}

fn transposed(ir: &mut Ir, value: Value, order: &[i64]) -> Value {
    if permutation::is_identity(order) { value } else { Kit::transpose(ir, value, order) }
}

/// A convolution in two dimensions of an input that is not dilated.
fn convolution(op: XlaConvV2, ir: &mut Ir) -> Rewrite {
    let numbers = Message::parse(op.read::<Name>(ir, "dimension_numbers")?.as_bytes())?;
    let (one, all) = (|field| [numbers.one(field)], |field| numbers.all(field));
    let input = order(&[&one(xla::INPUT_BATCH), &all(xla::INPUT_SPATIAL), &one(xla::INPUT_FEATURE)])?;
    let output = order(&[&one(xla::OUTPUT_BATCH), &all(xla::OUTPUT_SPATIAL), &one(xla::OUTPUT_FEATURE)])?;
    let filter =
        order(&[&all(xla::KERNEL_SPATIAL), &one(xla::KERNEL_INPUT_FEATURE), &one(xla::KERNEL_OUTPUT_FEATURE)])?;
    let pair = |list: Value| <[i64; 2]>::try_from(list.ints(ir)?).ok();
    let (strides, dilations, edges) =
        (pair(op.window_strides(ir))?, pair(op.rhs_dilation(ir))?, op.padding(ir).ints(ir)?);
    let (lhs, rhs, ty) = (op.lhs(ir).ty(ir), op.rhs(ir).ty(ir), op.result_type(ir));
    require(pair(op.lhs_dilation(ir))? == [1, 1] && op.batch_group_count(ir) == 1)?;
    require(edges.len() == 4 && edges.iter().all(|&edge| edge >= 0) && ty.element().is_float())?;
    require([lhs, rhs, ty].iter().all(|part| part.element() == ty.element() && part.rank() == Some(4)))?;
    let (sizes, window) = (permutation::pick(lhs.shape()?, &input), permutation::pick(rhs.shape()?, &filter));
    let is_same = |axis: usize| {
        same_padding(sizes[axis + 1], window[axis], strides[axis], dilations[axis])
            .is_some_and(|same| same == edges[2 * axis..][..2])
    };

    let (x, weights) = (transposed(ir, op.lhs(ir), &input), transposed(ir, op.rhs(ir), &filter));
    let new = tf::Conv2D::new(x, weights).strides(&[1, strides[0], strides[1], 1]);
    let new = new.dilations(&[1, dilations[0], dilations[1], 1]).result(transposed_type(ty, &output));
    let new = if edges == [0; 4] {
        new.padding(Padding::Valid)
    } else if is_same(0) && is_same(1) {
        new.padding(Padding::Same)
    } else {
        new.padding(Padding::Explicit).explicit_paddings(&[&[0, 0], &edges[..], &[0, 0]].concat())
    };
    let result = new.value(ir);
    let result = transposed(ir, result, &permutation::inverse(&output));
    ir.replace(op, [result])
}

/// With one constant start, which XLA moves so that the slice is in bounds.
fn gather_of_one_slice(op: XlaGather, ir: &mut Ir) -> Rewrite {
    let numbers = Message::parse(op.read::<Name>(ir, "dimension_numbers")?.as_bytes())?;
    let (whole, sizes) = (op.operand(ir).ty(ir).static_shape()?, op.slice_sizes(ir).ints(ir)?);
    let (starts, axes) = (op.start_indices(ir).ints(ir)?, numbers.all(xla::START_INDEX_MAP));
    require(op.start_indices(ir).ty(ir).rank() == Some(1) && numbers.one(xla::INDEX_VECTOR_DIM) == 0)?;
    require(starts.len() == axes.len() && sizes.len() == whole.len() && whole.len() < 32)?;
    let mut begin = vec![0; whole.len()];
    for (axis, start) in axes.into_iter().zip(starts) {
        *begin.get_mut(axis)? = start.min(whole.get(axis)? - sizes[axis]).max(0);
    }
    let collapsed = numbers.all(xla::COLLAPSED_SLICE_DIMS);
    let shrunk: i64 = (0..whole.len()).filter(|axis| collapsed.contains(axis)).map(|axis| 1 << axis).sum();
    let end: Vec<i64> = begin.iter().zip(&sizes).map(|(begin, size)| begin + size).collect();
    let [begin, end, strides] = [begin, end, vec![1; whole.len()]].map(|list| tf::Const::i64s(ir, &list));
    let slice = tf::StridedSlice::new(op.operand(ir), begin, end, strides).begin_mask(0).end_mask(0);
    slice.ellipsis_mask(0).new_axis_mask(0).shrink_axis_mask(shrunk).replace(op, ir)
}
