//! A convolution of widened bytes with constant symmetric weights becomes `tf.XlaConvV2`. Padding stands for the real
//! number 0, so it is done beforehand, with the zero point.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, Convolving, Padding};

use super::{Factor, constant_offset, integer, integers, joined, messages, size_at, sizes_of};
use crate::kinds::has_channels_last;

patterns! {
    pub static PATTERNS = [
        in_integers = |op: tf::Conv2D, ir: &mut Ir| convolve(*op, *op, ir),
        in_floats = |op: tf::Cast, ir: &mut Ir| convolve(op.x(ir).defining_op(ir)?, *op, ir),
    ];
}

/// How a kernel moves along one axis.
#[derive(Clone, Copy)]
struct Axis {
    size: i64,
    stride: i64,
    /// The size of the kernel with its dilation.
    reach: i64,
}

/// `last` is `op`, or the cast of its floats.
fn convolve(op: Op, last: Op, ir: &mut Ir) -> Rewrite {
    let is_depthwise = op.is::<tf::DepthwiseConv2dNative>(ir);
    require(op == last || is_depthwise || op.is::<tf::Conv3D>(ir))?;
    require(last.result_type(ir).element() == Type::i32() && has_channels_last(op, ir))?;
    let (input, weights) = (Factor::of(op.operand(ir, 0), ir)?, Factor::of(op.operand(ir, 1), ir)?);
    let mut kernel = weights.bytes.dense(ir).filter(|_| weights.zero_point == 0)?;
    let (sizes, window) = (input.bytes.ty(ir).shape()?, Convolving::wrap(op));
    let &[ref extents @ .., each, outputs] = kernel.ty().shape()? else { return None };
    let (spatial, channels) = (extents.len(), *sizes.last().filter(|&&size| size > 0)?);
    let (strides, dilations) = (window.strides(ir), op.attr_or_default(ir, "dilations")?.read::<Vec<i64>>()?);
    require([sizes.len(), strides.len(), dilations.len()] == [spatial + 2; 3] && each > 0 && channels % each == 0)?;
    let (strides, dilations) = (&strides[1..=spatial], &dilations[1..=spatial]);
    require(strides.iter().all(|&stride| stride > 0) && (!is_depthwise || channels == each))?;
    let axis =
        |at: usize| Axis { size: sizes[at + 1], stride: strides[at], reach: (extents[at] - 1) * dilations[at] + 1 };
    let axes: Vec<Axis> = (0..spatial).map(axis).collect();
    let edges = match window.padding(ir) {
        Padding::Valid => Some(vec![0; 2 * spatial]),
        Padding::Explicit => Some(op.read::<Vec<i64>>(ir, "explicit_paddings")?.get(2..2 * spatial + 2)?.to_vec()),
        _ => axes.iter().map(|&axis| same_edges(axis)).collect::<Option<Vec<_>>>().map(Vec::into_flattened),
    };
    if is_depthwise {
        kernel = kernel.with_type(kernel.ty().with_shape(&[extents, &[1, each * outputs]].concat()));
    }
    let offset = constant_offset(kernel, &Vec::from_iter(0..=spatial as i64), input.zero_point)?;

    let kernel = if is_depthwise { tf::Const::make(ir, kernel) } else { weights.bytes };
    let [strides, ones, dilations] = [strides, &vec![1; spatial], dilations].map(|list| tf::Const::indices(ir, list));
    let groups = integer(if is_depthwise { channels } else { channels / each }, ir);
    let (padded, padding) = pad(input, &axes, edges, ir);
    let new = tf::XlaConvV2::new(padded, kernel, strides, padding, ones, dilations, groups).precision_config("");
    let sums = new
        .attrs([NamedAttr::new("dimension_numbers", messages::convolution(spatial))])
        .result(last.result_type(ir))
        .value(ir);
    if input.zero_point == 0 {
        return ir.replace(last, [sums]);
    }
    tf::Sub::new(sums, integers(offset, ir)?).replace(last, ir)
}

/// What `SAME` pads an axis with, if its size is known.
fn same_edges(Axis { size, stride, reach }: Axis) -> Option<[i64; 2]> {
    require(size != DYNAMIC)?;
    let total = (((size + stride - 1) / stride - 1) * stride + reach - size).max(0);
    Some([total / 2, total - total / 2])
}

fn pairs(edges: &[i64], ir: &mut Ir) -> Value {
    tf::Const::make(
        ir,
        Dense::from_i64s(Type::tensor(&[edges.len() as i64 / 2, 2], Type::i32()), edges.iter().copied()),
    )
}

/// The input with the padding that the convolution cannot do itself, and the padding that is left to it.
fn pad(input: Factor, axes: &[Axis], edges: Option<Vec<i64>>, ir: &mut Ir) -> (Value, Value) {
    let ty = input.bytes.ty(ir);
    let mut sizes = ty.shape().unwrap_or_default().to_vec();
    let none = vec![0; 2 * axes.len()];
    let (rest, amounts) = match edges {
        Some(edges) if input.zero_point == 0 || edges == none => return (input.bytes, pairs(&edges, ir)),
        Some(edges) => {
            let known = sizes[1..].iter_mut().zip(edges.chunks(2)).filter(|(size, _)| **size != DYNAMIC);
            known.for_each(|(size, edges)| *size += edges[0] + edges[1]);
            (pairs(&none, ir), pairs(&[&[0, 0], &edges[..], &[0, 0]].concat(), ir))
        }
        None => {
            sizes[1..=axes.len()].fill(DYNAMIC);
            let (zero, all) = (tf::Const::indices(ir, &[0]), sizes_of(input.bytes, Type::i32(), ir));
            let edges: Vec<Value> = (1..).zip(axes).flat_map(|(at, &axis)| computed_edges(all, at, axis, ir)).collect();
            let list = joined(&[&[zero; 2], &edges[..], &[zero; 2]].concat(), ir);
            (pairs(&none, ir), reshaped(list, &[sizes.len() as i64, 2], ir))
        }
    };
    let filler = tf::Const::scalar(ir, Type::int(8), input.zero_point as f64);
    (tf::PadV2::new(input.bytes, amounts, filler).result(ty.with_shape(&sizes)).value(ir), rest)
}

fn reshaped(value: Value, shape: &[i64], ir: &mut Ir) -> Value {
    tf::Reshape::new(value, tf::Const::i64s(ir, shape)).result(value.ty(ir).with_shape(shape)).value(ir)
}

/// The same as [`same_edges`], while the model runs. The axis is at `at` in `sizes`.
fn computed_edges(sizes: Value, at: i64, axis: Axis, ir: &mut Ir) -> [Value; 2] {
    let size = size_at(sizes, at, true, ir);
    let [zero, one, two, reach, stride, slack] =
        [0, 1, 2, axis.reach, axis.stride, axis.stride - 1].map(|it| integer(it, ir));
    let steps = tf::Div::new(tf::Add::new(size, slack).value(ir), stride).value(ir);
    let last_start = tf::Mul::new(tf::Sub::new(steps, one).value(ir), stride).value(ir);
    let excess = tf::Sub::new(tf::Add::new(reach, last_start).value(ir), size).value(ir);
    let total = tf::Maximum::new(excess, zero).value(ir);
    let before = tf::Div::new(total, two).value(ir);
    [before, tf::Sub::new(total, before).value(ir)].map(|edge| reshaped(edge, &[1], ir))
}
