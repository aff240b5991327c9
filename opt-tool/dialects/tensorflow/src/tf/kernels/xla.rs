//! The ops that name their axes in one of XLA's messages: products, convolutions and gathers.

use relit_eval::Operands;
use relit_ir::{Ir, Name, Op};
use relit_numerics::{Convolution, DotDimensions, Indexing, Layout, Window, convolve, dot_general};

use super::*;
use crate::tf::shapes::xla::{self, Message};
use crate::tf::{XlaConvV2, XlaDotV2, XlaGather};

const MISFIT: &str = "its operands do not fit its dimension numbers";

fn axes(op: Op, ir: &Ir) -> Option<Message> {
    Message::parse(op.read::<Name>(ir, "dimension_numbers").map_or(&[], Name::as_bytes))
}

/// The two factors, in the elements of the result.
fn factors(op: Op, ir: &Ir, args: &Operands) -> Outputs<2> {
    let element = op.result_type(ir).element().as_element()?;
    let [lhs, rhs] = [0, 1].map(|at| args.tensor(op.operand(ir, at)).ok()?.cast(element));
    Some([lhs?, rhs?])
}

pub fn dot(op: XlaDotV2, ir: &Ir, args: &Operands) -> Result<Tensor<'static>> {
    let product = || {
        let (axes, [lhs, rhs]) = (axes(*op, ir)?, factors(*op, ir, args)?);
        let batch = [xla::LHS_BATCH, xla::RHS_BATCH].map(|field| axes.all(field));
        let contracting = [xla::LHS_CONTRACTING, xla::RHS_CONTRACTING].map(|field| axes.all(field));
        dot_general(&lhs, &rhs, &DotDimensions { batch, contracting })
    };
    product().or_undefined(MISFIT)
}

pub fn convolution(op: XlaConvV2, ir: &Ir, args: &Operands) -> Result<Tensor<'static>> {
    let lists = [op.window_strides(ir), op.padding(ir), op.lhs_dilation(ir), op.rhs_dilation(ir)];
    let sums = || {
        let (axes, [input, filter]) = (axes(*op, ir)?, factors(*op, ir, args)?);
        let layout = |outer, feature, spatial| Layout {
            outer: axes.one(outer),
            feature: axes.one(feature),
            spatial: axes.all(spatial),
        };
        let kernel = layout(xla::KERNEL_OUTPUT_FEATURE, xla::KERNEL_INPUT_FEATURE, xla::KERNEL_SPATIAL);
        let [Some(strides), Some(edges), Some(spread), Some(dilations)] = lists.map(|list| args.ints(list).ok()) else {
            return None;
        };
        let window = |(at, &axis): (usize, &usize)| {
            let (size, stride, low, high) =
                (*filter.shape().get(axis)?, *strides.get(at)?, *edges.get(2 * at)?, *edges.get(2 * at + 1)?);
            Some(Window { size, stride, low, high, dilation: *dilations.get(at)?, base_dilation: *spread.get(at)? })
        };
        let how = Convolution {
            windows: kernel.spatial.iter().enumerate().map(window).collect::<Option<_>>()?,
            feature_groups: *args.ints(op.feature_group_count(ir)).ok()?.first()?,
            batch_groups: op.batch_group_count(ir),
            input: layout(xla::INPUT_BATCH, xla::INPUT_FEATURE, xla::INPUT_SPATIAL),
            filter: kernel,
            output: layout(xla::OUTPUT_BATCH, xla::OUTPUT_FEATURE, xla::OUTPUT_SPATIAL),
        };
        convolve(&input, &filter, &how)
    };
    sums().or_undefined(MISFIT)
}

pub fn gather(op: XlaGather, ir: &Ir, args: &Operands) -> Result<Tensor<'static>> {
    let axes = axes(*op, ir).or_undefined(MISFIT)?;
    let indexing = Indexing {
        window_axes: axes.all(xla::OFFSET_DIMS),
        collapsed_axes: axes.all(xla::COLLAPSED_SLICE_DIMS),
        batch_axes: Default::default(),
        indexed_axes: axes.all(xla::START_INDEX_MAP),
        vector_axis: axes.one(xla::INDEX_VECTOR_DIM),
    };
    let (operand, starts) = (args.tensor(op.operand(ir))?, args.tensor(op.start_indices(ir))?);
    indexing.gather(operand, starts, &args.ints(op.slice_sizes(ir))?).or_undefined(MISFIT)
}

/// The sums of either `tf.UniformQuantizedConvolution` op, on real numbers.
pub fn uniform_convolution(op: Op, ir: &Ir, input: &Tensor, filter: &Tensor) -> Output {
    let list = |name| op.read::<Vec<i64>>(ir, name).unwrap_or_default();
    let count = |name| op.read(ir, name).unwrap_or(1);
    // The message has the fields of the input, the filter and the output in turn. Without one, channels come first.
    let axes = axes(op, ir)?;
    let layout = |outer, feature, spatial| match axes.all(spatial) {
        spatial if spatial.is_empty() => Layout { outer: 0, feature: 1, spatial: (2..input.rank()).collect() },
        spatial => Layout { outer: axes.one(outer), feature: axes.one(feature), spatial },
    };
    let (images, kernel, output) = (layout(1, 2, 3), layout(5, 4, 6), layout(7, 8, 9));
    let window = |(at, (&axis, &extent)): (usize, (&usize, &usize))| {
        let [stride, dilation, base_dilation] =
            ["window_strides", "rhs_dilation", "lhs_dilation"].map(|name| list(name).get(at).copied().unwrap_or(1));
        let [low, high] = [0, 1].map(|side| list("explicit_padding").get(2 * at + side).copied().unwrap_or(0));
        let window = Window { size: *filter.shape().get(axis)?, stride, low, high, dilation, base_dilation };
        let is_same = op.read(ir, "padding") == Some("SAME");
        if is_same { window.padded_same(*input.shape().get(extent)?) } else { Some(window) }
    };
    let how = Convolution {
        windows: kernel.spatial.iter().zip(&images.spatial).enumerate().map(window).collect::<Option<_>>()?,
        feature_groups: count("feature_group_count"),
        batch_groups: count("batch_group_count"),
        input: images,
        filter: kernel,
        output,
    };
    convolve(input, filter, &how)
}
