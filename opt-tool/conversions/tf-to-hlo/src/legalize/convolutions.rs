//! Convolutions and their gradients.

use relit_hlo::ConvDimensions;
use relit_numerics::{Convolution, Layout, Window};
use relit_tensorflow_dialects::tf::kernels::{Sliding, as_groups, hwio};
use relit_tensorflow_dialects::tf::{
    Conv2D, Conv2DBackpropFilter, Conv2DBackpropInput, Conv3D, Conv3DBackpropFilterV2, Conv3DBackpropInputV2,
};

use super::kit::*;

patterns! {
    pub static PATTERNS = [
        forward [Conv2D, Conv3D],
        depthwise,
        filter_gradient [Conv2DBackpropFilter, Conv3DBackpropFilterV2],
        input_gradient [Conv2DBackpropInput, Conv3DBackpropInputV2],
    ];
}

fn convolve(op: Site, x: Term, filter: Term, how: &Convolution) -> Rewrite {
    op.replace_with(convolution(x, filter, how))
}

pub fn convolution(x: Term, filter: Term, how: &Convolution) -> hlo::New<hlo::Convolution> {
    let axes = |first: usize, second: usize, layout: &Layout| {
        [first, second].iter().chain(&layout.spatial).map(|&axis| axis as i64).collect::<Vec<_>>()
    };
    let [input, output] = [&how.input, &how.output].map(|layout| axes(layout.outer, layout.feature, layout));
    let numbers =
        ConvDimensions::from_layouts(&input, &axes(how.filter.feature, how.filter.outer, &how.filter), &output);
    let each = |field: fn(&Window) -> i64| how.windows.iter().map(field).collect::<Vec<_>>();
    let spacing = Some(each(|window| window.base_dilation)).filter(|spacing| spacing.iter().any(|&step| step != 1));
    hlo::Convolution::new(*x, *filter)
        .dimension_numbers(numbers.expect("a layout has two named axes").attr(&hlo::DIALECT))
        .window_strides(&each(|window| window.stride))
        .padding(padding(how.windows.iter().map(|window| [window.low, window.high])))
        .given(spacing, |new, spacing| new.lhs_dilation(&spacing))
        .rhs_dilation(&each(|window| window.dilation))
        .feature_group_count(how.feature_groups)
        .batch_group_count(how.batch_groups)
        .precision_config(default_precision())
}

/// The number of channels must be known, as it gives the number of groups.
pub fn plan(op: Site, x: Term, filter: &[i64]) -> Option<Convolution> {
    let how = op.read(Sliding::of)?.plan(x.dims(), filter, &hwio(filter)?)?;
    (x.dims()[how.input.feature] > 0).then_some(how)
}

fn forward(op: Site) -> Rewrite {
    let [x, filter] = op.operands();
    convolve(op, x, filter, &plan(op, x, filter.static_dims()?)?)
}

/// Each channel is a group.
fn depthwise(op: Site<tf::DepthwiseConv2dNative>) -> Rewrite {
    let (op, [x, filter]) = (op.untyped(), op.operands());
    let grouped = as_groups(filter.static_dims()?)?;
    let how = plan(op, x, &grouped)?;
    convolve(op, x, filter.reshape(&grouped), &how)
}

/// The filter is turned around, and within each group its inputs and outputs change places.
fn input_gradient(op: Site) -> Rewrite {
    let ([_, filter, gradient], sizes) = (op.operands(), op.result_type().shape()?);
    require(!sizes[1..].contains(&DYNAMIC))?;
    let mut how = op.read(Sliding::of)?.plan_input_gradient(sizes, filter.static_dims()?, gradient.dims())?;
    let ((kernel, &[taken, made]), groups) = (filter.dims().split_last_chunk()?, how.feature_groups);
    require(groups > 0)?;
    let grouped = [kernel.iter().product(), taken, groups, made / groups];
    let reversed = filter.reverse(&Vec::from_iter(0..kernel.len() as i64));
    if groups == 1 {
        std::mem::swap(&mut how.filter.outer, &mut how.filter.feature);
        return convolve(op, gradient, reversed, &how);
    }
    let turned = reversed.reshape(&grouped).transpose(&[0, 3, 2, 1]);
    convolve(op, gradient, turned.reshape(&[kernel, &[made / groups, groups * taken]].concat()), &how)
}

fn filter_gradient(op: Site) -> Rewrite {
    let ([x, _, gradient], sizes) = (op.operands(), op.result_type().static_shape()?);
    let how = op.read(Sliding::of)?.plan_filter_gradient(x.static_dims()?, sizes, gradient.static_dims()?)?;
    convolve(op, x, gradient, &how)
}
