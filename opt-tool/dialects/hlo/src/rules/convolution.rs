//! Convolutions.

use relit_core_dialects::quant::Quantized;

use super::prelude::*;
use super::products;
use super::window::{Window, padding_pairs};
use crate::ConvDimensions;
use crate::stablehlo::{Convolution, DynamicConv};

pub fn verify(op: Convolution, ir: &Ir) -> Check {
    fits_result(&shape(op, ir, op.padding(ir))?, op.result_type(ir))
}

/// The shape of the result, with this padding.
pub fn shape(op: Convolution, ir: &Ir, padding: Option<Dense>) -> Check<Vec<i64>> {
    check_operands(op, ir)?;
    let (lhs, rhs, axes) = (dims_of(op.lhs(ir), ir), dims_of(op.rhs(ir), ir), op.dimension_numbers(ir));
    let window = window_of(op, ir, padding_pairs(padding)?)?;
    let mut shape = vec![DYNAMIC; lhs.len()];
    for (at, size) in pick(lhs, &axes.input_spatial_dimensions).into_iter().enumerate() {
        shape[axes.output_spatial_dimensions[at] as usize] = window.positions(at, size);
    }
    let batch = lhs[axes.input_batch_dimension as usize];
    shape[axes.output_batch_dimension as usize] =
        if batch == DYNAMIC { batch } else { batch / op.batch_group_count(ir) };
    shape[axes.output_feature_dimension as usize] = rhs[axes.kernel_output_feature_dimension as usize];
    Ok(shape)
}

pub fn verify_dynamic(op: DynamicConv, ir: &Ir) -> Check {
    let convolution = Convolution::wrap(*op);
    check_operands(convolution, ir)?;
    let (shape, spatial) = (dims_of(op.padding(ir), ir), dims_of(op.lhs(ir), ir).len() as i64 - 2);
    demand!(shape == [spatial, 2], "expects padding to be of shape [{spatial}, 2], but got [{}]", comma_list(shape));
    window_of(convolution, ir, Vec::new()).map(drop)
}

fn check_operands(op: Convolution, ir: &Ir) -> Check {
    let (lhs, rhs, axes) = (op.lhs(ir).ty(ir), op.rhs(ir).ty(ir), op.dimension_numbers(ir));
    demand!(dims(lhs).len() >= 2, "expects convolution arguments to have >= 2 dimensions. Got: '{lhs}' and '{rhs}'.");
    demand!(
        lhs.rank() == rhs.rank(),
        "expects convolution arguments to have same number of dimensions. Got: '{lhs}' and '{rhs}'."
    );
    check_layouts(&axes, dims(lhs).len())?;
    check_groups(op, ir, &axes)?;
    products::check_precisions(op, ir)
}

pub fn verify_elements(op: Convolution, ir: &Ir) -> Check {
    let (lhs, rhs) = (op.lhs(ir).ty(ir), op.rhs(ir).ty(ir));
    let is_f8 = |ty: Type| ty.element().is_float() && types::element_width(ty) == 8;
    demand!(
        lhs.element() == rhs.element()
            || is_f8(lhs) && is_f8(rhs)
            || Quantized::of(lhs).or(Quantized::of(rhs)).is_some(),
        "expects lhs and rhs to have compatible element type. Got: '{}' and '{}'",
        lhs.element(),
        rhs.element()
    );
    Ok(())
}

fn check_layouts(axes: &ConvDimensions, rank: usize) -> Check {
    let layouts = axes.layouts();
    let [input, kernel, output] = [0, 1, 2].map(|at| layouts[at].len() - 2);
    demand!(
        input == kernel && input == output,
        "expects the same size for input, kernel and output spatial-dimensions, but got {input}, {kernel}, and \
         {output} resp."
    );
    demand!(
        layouts.iter().flatten().all(|&axis| is_axis(axis, rank)),
        "expects input, kernel, and output dimension-numbers to be in-range [0, {rank})."
    );
    for (name, layout) in ["input", "kernel", "output"].into_iter().zip(&layouts) {
        demand!(
            first_repeat(layout).is_none(),
            "expects {name} dimension-numbers to be unique, got {{{}}}.",
            comma_list(layout)
        );
    }
    demand!(input + 2 == rank, "expects convolution arguments to have {} dimensions. Got: {rank}", input + 2);
    Ok(())
}

fn check_groups(op: Convolution, ir: &Ir, axes: &ConvDimensions) -> Check {
    let (batch_groups, feature_groups) = (op.batch_group_count(ir), op.feature_group_count(ir));
    demand!(
        batch_groups == 1 || feature_groups == 1,
        "expects batch_group_count and feature_group_count not to be both greater than 1. Got {batch_groups} and \
         {feature_groups} resp."
    );
    let (lhs, rhs) = (dims_of(op.lhs(ir), ir), dims_of(op.rhs(ir), ir));
    let (batch, features) = (lhs[axes.input_batch_dimension as usize], lhs[axes.input_feature_dimension as usize]);
    let inputs = rhs[axes.kernel_input_feature_dimension as usize];
    let outputs = rhs[axes.kernel_output_feature_dimension as usize];
    let splits = |size: i64, groups: i64| size == DYNAMIC || size % groups == 0;
    demand!(
        splits(batch, batch_groups),
        "expects input batch dimension ({batch}) to be divisible by batch_group_count. Got batch_group_count = \
         {batch_groups}."
    );
    demand!(
        splits(features, feature_groups),
        "expects input feature dimension ({features}) to be a multiple of feature_group_count. Got \
         feature_group_count = {feature_groups}."
    );
    demand!(
        features == DYNAMIC || compatible_dims(features / feature_groups, inputs),
        "expects input feature dimension ({features}) / feature_group_count = kernel input feature dimension \
         ({inputs}). Got feature_group_count = {feature_groups}."
    );
    demand!(
        splits(outputs, batch_groups),
        "expects output feature dimension size ({outputs}) to be a multiple of batch_group_count. Got \
         batch_group_count = {batch_groups}."
    );
    demand!(
        splits(outputs, feature_groups),
        "expects kernel output feature dimension ({outputs}) to be divisible by feature_group_count. For \
         feature_group_count = {feature_groups}."
    );
    Ok(())
}

pub fn window_of(op: Convolution, ir: &Ir, padding: Vec<[i64; 2]>) -> Check<Window> {
    let window = Window {
        sizes: pick(dims_of(op.rhs(ir), ir), &op.dimension_numbers(ir).kernel_spatial_dimensions),
        strides: op.window_strides(ir).unwrap_or_default(),
        padding,
        base_dilations: op.lhs_dilation(ir).unwrap_or_default(),
        window_dilations: op.rhs_dilation(ir).unwrap_or_default(),
        reversal: op.window_reversal(ir).unwrap_or_default(),
    };
    window.check().map(|()| window)
}
