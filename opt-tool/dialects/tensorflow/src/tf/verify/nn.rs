//! Neural network layers.

use relit_ir::compatible_dims;
use relit_ir::tensor::shape::broadcast;

use super::*;
use crate::tf::infer::Inferred;
use crate::tf::{
    BiasAdd, Convolving, DataFormatVecPermute, FusedBatchNorm, Padding, SoftmaxCrossEntropyWithLogits,
    SparseSoftmaxCrossEntropyWithLogits,
};

fn has_channels_first(op: Op, ir: &Ir) -> bool {
    op.read(ir, "data_format").is_some_and(|format: &str| format.starts_with("NC"))
}

fn channel_axis(op: Op, ir: &Ir, rank: usize) -> usize {
    if has_channels_first(op, ir) { 1 } else { rank - 1 }
}

/// The first operand has room for a batch and channels.
pub fn biased_rank(op: Op, ir: &Ir) -> Verdict {
    let (least, word, format) = if has_channels_first(op, ir) { (3, "three", "NCHW") } else { (2, "two", "NHWC") };
    let (name, has_room) = (op.def(ir).operands[0].name, may_have_rank(op.operand(ir, 0), ir, least..));
    ensure!(op, ir, has_room, "requires {name} operand to have rank at least {word} with `{format}` data format");
    Ok(())
}

pub fn bias_add(op: BiasAdd, ir: &Ir) -> Verdict {
    biased_rank(*op, ir)?;
    ensure!(op, ir, may_have_rank(op.bias(ir), ir, 1..=1), "requires bias operand to have rank exactly one");
    let (Some(value), Some(&[features])) = (shape_of(op.value(ir), ir), shape_of(op.bias(ir), ir)) else {
        return Ok(());
    };
    let channels = value[channel_axis(*op, ir, value.len())];
    let agree = compatible_dims(channels, features);
    ensure!(
        op,
        ir,
        agree,
        "requires channel dimension and feature dimension to match; found {channels} and {features}, respectively"
    );
    Ok(())
}

/// Only convolutions of two dimensions have them.
fn explicit_paddings(op: Convolving, ir: &Ir) -> Vec<i64> {
    op.read(ir, "explicit_paddings").unwrap_or_default()
}

pub fn window_steps(op: Convolving, ir: &Ir, rank: usize) -> Verdict {
    for (name, steps) in [("strides", op.strides(ir)), ("dilations", op.dilations(ir))] {
        ensure_plain!(op, ir, steps.len() == rank, "requires {name} attribute length to be {rank}");
        ensure_plain!(op, ir, steps.iter().all(|&step| step > 0), "requires positive {name}");
    }
    Ok(())
}

pub fn convolution(op: Convolving, ir: &Ir, rank: usize) -> Verdict {
    let have_rank = op.operands(ir).iter().all(|&operand| may_have_rank(operand, ir, rank..=rank));
    ensure_plain!(op, ir, have_rank, "requires operands to be {rank}D tensor");
    if op.padding(ir) == Padding::Explicit {
        let paddings = explicit_paddings(op, ir);
        ensure_plain!(
            op,
            ir,
            !paddings.is_empty(),
            "requires attribute 'explicit_paddings' with 'EXPLICIT' padding mode"
        );
        ensure_plain!(
            op,
            ir,
            paddings.len() == 2 * rank,
            "requires explicit_paddings attribute length to be {}",
            2 * rank
        );
        ensure_plain!(op, ir, paddings.iter().all(|&padding| padding >= 0), "requires non negative explicit paddings");
    }
    window_steps(op, ir, rank)?;
    let (input, filter) = (op.operand(ir, 0).ty(ir), op.operand(ir, 1).ty(ir));
    let (Some(given), Some(taken)) = (input.dim(channel_axis(*op, ir, rank)), filter.dim(rank - 2)) else {
        return Ok(());
    };
    ensure!(
        op,
        ir,
        given.checked_rem(taken).unwrap_or(given) == 0,
        "requires the number of input channels to be divisible by the number of filter input channels; found \
         {given} and \
         {taken}, respectively"
    );
    Ok(())
}

pub fn convolution_result(op: Convolving, ir: &Ir, rank: usize) -> Inferred {
    convolution(op, ir, rank)?;
    let (input, filter) = (op.operand(ir, 0).ty(ir), op.operand(ir, 1).ty(ir));
    let [strides, dilations, paddings] = [op.strides(ir), op.dilations(ir), explicit_paddings(op, ir)];
    let mut shape = vec![DYNAMIC; rank];
    shape[0] = input.dim(0).unwrap_or(DYNAMIC);
    shape[channel_axis(*op, ir, rank)] = filter.dim(rank - 1).unwrap_or(DYNAMIC);
    for spatial in 0..rank - 2 {
        let axis = spatial + if has_channels_first(*op, ir) { 2 } else { 1 };
        let (Some(extent), Some(taps)) = (input.dim(axis), filter.dim(spatial)) else { continue };
        let window = i128::from(taps - 1) * i128::from(dilations[axis]) + 1;
        let padding = match op.padding(ir) {
            Padding::Same => window - 1,
            Padding::Explicit => i128::from(paddings[2 * axis]) + i128::from(paddings[2 * axis + 1]),
            Padding::Valid => 0,
        };
        let stride = i128::from(strides[axis]);
        let size =
            i64::try_from((i128::from(extent) + padding - window + stride) / stride).ok().filter(|&size| size >= 0);
        shape[axis] =
            size.ok_or_else(|| op.error(ir, format_args!("has a window that does not fit in dimension {axis}")))?;
    }
    Ok(vec![Type::tensor(&shape, input.element())])
}

pub fn format_vector(op: DataFormatVecPermute, ir: &Ir) -> Verdict {
    let problem = match shape_of(op.x(ir), ir) {
        None | Some([DYNAMIC | 2 | 4] | [DYNAMIC | 4, DYNAMIC | 2]) => return Ok(()),
        Some([_]) => "requires 1D input of size 4 or size 2",
        Some([DYNAMIC | 4, _]) => "requires second dimensions of 2D input to be of size 2",
        Some([_, _]) => "requires first dimensions of 2D input to be of size 4",
        Some(_) => "requires input of rank 1 or 2",
    };
    Err(op.error(ir, problem))
}

pub fn batch_norm(op: FusedBatchNorm, ir: &Ir) -> Verdict {
    for (index, (&operand, def)) in op.operands(ir).iter().zip(op.def(ir).operands).enumerate() {
        let rank = if index == 0 { 4 } else { 1 };
        ensure!(op, ir, may_have_rank(operand, ir, rank..=rank), "requires {} to be a {rank}D float tensor", def.name);
    }
    Ok(())
}

pub fn cross_entropy(op: SoftmaxCrossEntropyWithLogits, ir: &Ir) -> Verdict {
    let (Some(features), Some(labels)) = (shape_of(op.features(ir), ir), shape_of(op.labels(ir), ir)) else {
        return Ok(());
    };
    let is_matrix = broadcast(features, labels).is_some_and(|shape| shape.len() == 2);
    ensure!(op, ir, is_matrix, "requires features and labels to be broadcast compatible to rank two");
    Ok(())
}

pub fn sparse_cross_entropy(op: SparseSoftmaxCrossEntropyWithLogits, ir: &Ir) -> Verdict {
    let [features, labels] = [op.features(ir), op.labels(ir)].map(|it| it.ty(ir).dim(0).unwrap_or(DYNAMIC));
    ensure!(op, ir, compatible_dims(features, labels), "requires features and labels with matching first dimension");
    Ok(())
}
