//! Brings convolutions to the forms that the targets have.

use relit_hlo::{ConvDimensions, mhlo};
use relit_ir::tensor::permutation::{inverse, pick};
use relit_rewrite::kit::transposed_type;
use relit_rewrite::prelude::*;

use super::kit::{finish, pad, padding, slice, transpose, zero};
use crate::matchers::convolution::Convolution;
use crate::matchers::slide::Slide;
use crate::matchers::values::dims;

/// The transposition that takes a tensor from one layout to another.
pub fn reordering(from: &[i64], to: &[i64]) -> Vec<i64> {
    pick(from, &inverse(to))
}

pub fn relayout(ir: &mut Ir, value: Value, from: &[i64], to: &[i64]) -> Value {
    transpose(ir, value, &reordering(from, to))
}

/// An op with the attributes of `op`.
fn like(op: mhlo::Convolution, input: Value, kernel: Value, ty: Type, ir: &mut Ir) -> mhlo::Convolution {
    View::wrap(NewOp::new(op.def(ir)).operands([input, kernel]).attrs(op.attrs(ir)).result(ty).insert(ir))
}

fn dimensions([input, kernel, output]: &[Vec<i64>; 3]) -> Attr {
    ConvDimensions::from_layouts(input, kernel, output).expect("each has two named axes").attr(&mhlo::DIALECT)
}

/// Makes the op that `conv` describes, with the precision of `op`.
pub fn insert(op: mhlo::Convolution, conv: &Convolution, ir: &mut Ir) -> Value {
    let each = |part: fn(&Slide) -> i64| conv.slides.iter().map(part).collect::<Vec<_>>();
    let sides: Vec<[i64; 2]> = conv.slides.iter().map(|slide| slide.padding).collect();
    mhlo::Convolution::new(conv.input, conv.kernel)
        .dimension_numbers(dimensions(&conv.layouts))
        .window_strides(&each(|slide| slide.stride))
        .lhs_dilation(&each(|slide| slide.spread))
        .rhs_dilation(&each(|slide| slide.dilation))
        .padding(padding(&sides))
        .window_reversal(Dense::int_vector(Type::i1(), &each(|slide| slide.is_reversed.into())))
        .given(op.attr(ir, "precision_config"), |new, precision| new.precision_config(precision))
        .feature_group_count(conv.groups)
        .batch_group_count(1)
        .result(conv.ty)
        .value(ir)
}

/// Transposes the operands and the result, so that the op has these layouts.
pub fn with_layouts(op: mhlo::Convolution, conv: &Convolution, layouts: [Vec<i64>; 3], ir: &mut Ir) -> Rewrite {
    require(conv.layouts != layouts)?;
    let input = relayout(ir, conv.input, &conv.layouts[0], &layouts[0]);
    let kernel = relayout(ir, conv.kernel, &conv.layouts[1], &layouts[1]);
    let new = like(op, input, kernel, transposed_type(conv.ty, &reordering(&conv.layouts[2], &layouts[2])), ir);
    new.set_dimension_numbers(ir, dimensions(&layouts));
    let result = relayout(ir, new.result(ir), &layouts[2], &conv.layouts[2]);
    finish(op, result, ir)
}

/// The padding and the spreading of the input are done first, by an op of their own.
pub fn with_padded_input(op: mhlo::Convolution, conv: &Convolution, ir: &mut Ir) -> Rewrite {
    require(conv.slides.iter().all(|slide| slide.spread > 1 || slide.padded_size().is_some()))?;
    let (mut sides, mut gaps) = (vec![[0, 0]; conv.rank()], vec![0; conv.rank()]);
    for (slide, &axis) in conv.slides.iter().zip(&conv.layouts[0][2..]) {
        (sides[axis as usize], gaps[axis as usize]) = (slide.padding, slide.spread - 1);
    }
    let filler = zero(ir, conv.input);
    let new = like(op, pad(ir, conv.input, filler, &sides, &gaps), conv.kernel, conv.ty, ir);
    new.set_padding(ir, padding(&vec![[0, 0]; conv.slides.len()]));
    if conv.is_spreading() {
        new.set_lhs_dilation(ir, &vec![1; conv.slides.len()]);
    }
    ir.replace_with_op(op, new)
}

/// No target has a transposed convolution with groups, so each group gets its own.
pub fn split_groups(op: mhlo::Convolution, conv: &Convolution, ir: &mut Ir) -> Rewrite {
    require(conv.groups > 1 && conv.is_spreading() && conv.slides.iter().all(Slide::is_transposable))?;
    let mut shape = conv.ty.static_shape().filter(|_| conv.input.ty(ir).has_static_shape())?.to_vec();
    let [input_axis, kernel_axis, output_axis] = conv.layouts.each_ref().map(|layout| layout[1] as usize);
    shape[output_axis] /= conv.groups;
    let share = |ir: &mut Ir, whole: Value, axis: usize, group: i64| {
        let (mut starts, mut limits) = (vec![0; conv.rank()], dims(whole, ir).to_vec());
        let size = limits[axis] / conv.groups;
        (starts[axis], limits[axis]) = (group * size, (group + 1) * size);
        slice(ir, whole, &starts, &limits)
    };
    let mut parts = Vec::new();
    for group in 0..conv.groups {
        let (input, kernel) = (share(ir, conv.input, input_axis, group), share(ir, conv.kernel, kernel_axis, group));
        let part = like(op, input, kernel, conv.ty.with_shape(&shape), ir);
        part.set_feature_group_count(ir, 1);
        parts.push(part.result(ir));
    }
    mhlo::Concatenate::new(parts).dimension(output_axis as i64).replace(op, ir)
}
