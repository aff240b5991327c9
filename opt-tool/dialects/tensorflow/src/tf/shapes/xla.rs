//! The ops that stand for XLA's own.

use super::array::margins;
use super::nn::{dilated, window_count};
use super::*;

pub fn xla_dynamic_slice(node: Node) -> Option<Dims> {
    node.as_shape(2).or_else(|| unknown(node.shape(0)?.len() as i64))
}

pub fn xla_pad(node: Node) -> Option<Dims> {
    let input = node.shape(0)?;
    let [low, high, interior] = [2, 3, 4].map(|index| node.ints(index).unwrap_or(vec![DYNAMIC; input.len()]));
    let padded = |axis: usize| {
        Some(add(dilated(input[axis], add(*interior.get(axis)?, 1)), add(*low.get(axis)?, *high.get(axis)?)))
    };
    (0..input.len()).map(padded).collect()
}

pub fn xla_reduce_scatter(node: Node) -> Option<Dims> {
    let (input, axis) = (node.shape(0)?, node.int(2)?);
    spliced(&input, axis, &[divide(input[shape::axis(axis, input.len())?], node.dims::<2>(1)?[1])?])
}

pub fn xla_reduce_window(node: Node) -> Option<Dims> {
    windows(node, node.ty(0)?.static_shape()?, &node.ints(2)?, [3, 6, 4, 5])
}

pub fn like_each_operand(node: Node) -> Option<Shapes> {
    Some((0..node.operand_count()).map(|index| node.shape(index)).collect())
}

pub fn tpu_partitioned_output(node: Node) -> Option<Shapes> {
    let (input, count) = (node.shape(0)?, node.op.results(node.ir).len());
    let sizes = input.iter().zip(partitions(node, input.len(), count)?);
    Some(node.for_all(sizes.map(|(&size, parts)| divide(size, parts)).collect::<Option<_>>()?))
}

pub fn xla_call_module(node: Node) -> Option<Shapes> {
    Some(node.attr::<Vec<ShapeAttr>>("Sout")?.into_iter().map(|shape| Some(shape.dims()?.to_vec())).collect())
}

pub fn tpu_compile_mlir(node: Node) -> Option<Shapes> {
    Some([vec![Some(Vec::new())], node.for_all(vec![3])].concat())
}

/// Into how many parts each dimension is cut, if there are `count` parts in all.
fn partitions(node: Node, rank: usize, count: usize) -> Option<Dims> {
    if node.name().ends_with("V2") {
        let parts: Dims = node.attr("partition_dims")?;
        // Only an input can be replicated in place of being cut.
        return if parts.is_empty() {
            node.flag("is_packed").map(|_| vec![1; rank])
        } else {
            (parts.len() == rank).then_some(parts)
        };
    }
    let axis: i64 = node.attr("partition_dim")?;
    (axis < rank as i64).then(|| (0..rank as i64).map(|own| if own == axis { count as i64 } else { 1 }).collect())
}

/// The handles of the parts of a variable join to one handle.
pub fn partitioned_input(node: Node) -> Option<Dims> {
    require(node.name() == "TPUPartitionedInput" || node.flag("is_packed").is_some())?;
    let part = node.merged(0..node.operand_count())?;
    if crate::tf_type::is_resource(node.ty(0)?) {
        return Some(part);
    }
    let parts = partitions(node, part.len(), node.operand_count())?;
    Some(part.into_iter().zip(parts).map(|(size, parts)| multiply(size, parts)).collect())
}

/// The integer fields of a serialized protocol buffer, by number.
pub struct Message(Vec<(u64, usize)>);

impl Message {
    fn of(node: Node, attr: &str) -> Option<Message> {
        Message::parse(node.op.attr(node.ir, attr)?.as_name()?.as_bytes())
    }

    pub fn parse(mut bytes: &[u8]) -> Option<Message> {
        fn varint(bytes: &mut &[u8]) -> Option<u64> {
            let digits = bytes.split_off(..=bytes.iter().take(10).position(|&byte| byte < 0x80)?)?;
            Some(digits.iter().rev().fold(0, |number, &digit| number << 7 | u64::from(digit & 0x7f)))
        }
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            let (tag, number) = (varint(&mut bytes)?, varint(&mut bytes)? as usize);
            match tag & 7 {
                0 => fields.push((tag >> 3, number)),
                2 => {
                    let mut packed = bytes.split_off(..number)?;
                    while !packed.is_empty() {
                        fields.push((tag >> 3, varint(&mut packed)? as usize));
                    }
                }
                _ => return None,
            }
        }
        Some(Message(fields))
    }

    pub fn all(&self, field: u64) -> Vec<usize> {
        self.0.iter().filter(|entry| entry.0 == field).map(|entry| entry.1).collect()
    }

    /// The sizes along the axes that a field lists.
    fn pick(&self, field: u64, dims: &[i64]) -> Option<Dims> {
        self.all(field).into_iter().map(|axis| dims.get(axis).copied()).collect()
    }

    pub fn one(&self, field: u64) -> usize {
        self.all(field).pop().unwrap_or(0)
    }
}

// The fields of `GatherDimensionNumbers`.
pub const OFFSET_DIMS: u64 = 1;
pub const COLLAPSED_SLICE_DIMS: u64 = 2;
pub const START_INDEX_MAP: u64 = 3;
pub const INDEX_VECTOR_DIM: u64 = 4;

// The fields of `ConvolutionDimensionNumbers`.
pub const KERNEL_INPUT_FEATURE: u64 = 3;
pub const KERNEL_OUTPUT_FEATURE: u64 = 4;
pub const KERNEL_SPATIAL: u64 = 6;
pub const INPUT_BATCH: u64 = 7;
pub const INPUT_FEATURE: u64 = 8;
pub const OUTPUT_BATCH: u64 = 9;
pub const OUTPUT_FEATURE: u64 = 10;
pub const INPUT_SPATIAL: u64 = 11;
pub const OUTPUT_SPATIAL: u64 = 12;

// The fields of `DotDimensionNumbers`.
pub const LHS_CONTRACTING: u64 = 1;
pub const RHS_CONTRACTING: u64 = 2;
pub const LHS_BATCH: u64 = 3;
pub const RHS_BATCH: u64 = 4;

fn without(dims: Dims, axes: Vec<usize>) -> impl Iterator<Item = i64> {
    dims.into_iter().enumerate().filter(move |(axis, _)| !axes.contains(axis)).map(|(_, size)| size)
}

pub fn dot(node: Node) -> Option<Dims> {
    let (numbers, lhs, rhs) = (Message::of(node, "dimension_numbers")?, node.shape(0)?, node.shape(1)?);
    let mut output = merge_shapes(&numbers.pick(LHS_BATCH, &lhs)?, &numbers.pick(RHS_BATCH, &rhs)?)?;
    output.extend(without(lhs, [numbers.all(LHS_BATCH), numbers.all(LHS_CONTRACTING)].concat()));
    output.extend(without(rhs, [numbers.all(RHS_BATCH), numbers.all(RHS_CONTRACTING)].concat()));
    Some(output)
}

pub fn gather(node: Node) -> Option<Dims> {
    let numbers = Message::of(node, "dimension_numbers")?;
    node.ty(0)?.static_shape()?;
    let mut output: Dims = without(node.shape(1)?, vec![numbers.one(INDEX_VECTOR_DIM)]).collect();
    let slice = without(node.ints(2)?, numbers.all(COLLAPSED_SLICE_DIMS));
    for (axis, size) in numbers.all(OFFSET_DIMS).into_iter().zip(slice) {
        output = inserted(output, i64::try_from(axis).ok()?, size)?;
    }
    Some(output)
}

/// The number of places for `window` on `input`, given the positions of the operands that describe how it moves.
fn windows(node: Node, input: &[i64], window: &[i64], [strides, padding, base, own]: [usize; 4]) -> Option<Dims> {
    let (strides, base, own) = (node.ints(strides)?, node.ints(base)?, node.ints(own)?);
    let places = |(axis, margin): (usize, i64)| {
        let size = add(dilated(input[axis], *base.get(axis)?), margin);
        let count = window_count(size, dilated(*window.get(axis)?, *own.get(axis)?), *strides.get(axis)?);
        Some(if count == DYNAMIC { count } else { count.max(0) })
    };
    margins(node, padding, input.len())?.into_iter().enumerate().map(places).collect()
}

pub fn convolution(node: Node) -> Option<Dims> {
    let (input, kernel) = (node.ty(0)?.static_shape()?, node.ty(1)?.static_shape()?);
    let numbers = Message::of(node, "dimension_numbers")?;
    let spatial =
        windows(node, &numbers.pick(INPUT_SPATIAL, input)?, &numbers.pick(KERNEL_SPATIAL, kernel)?, [2, 3, 4, 5])?;
    let batch = divide(*input.get(numbers.one(INPUT_BATCH))?, node.attr("batch_group_count").unwrap_or(1))?;
    let mut output = vec![DYNAMIC; input.len()];
    *output.get_mut(numbers.one(OUTPUT_BATCH))? = batch;
    *output.get_mut(numbers.one(OUTPUT_FEATURE))? = *kernel.get(numbers.one(KERNEL_OUTPUT_FEATURE))?;
    for (axis, size) in numbers.all(OUTPUT_SPATIAL).into_iter().zip(spatial) {
        *output.get_mut(axis)? = size;
    }
    Some(output)
}

/// What is wrong with the operands of a `tf.XlaConvV2`. It is reported, but does not stop the pass.
pub fn check(node: Node) -> Verdict {
    let parts = || {
        let (input, kernel) = (node.ty(0)?.static_shape()?, node.ty(1)?.static_shape()?);
        Some((input, kernel, node.int(6)?, Message::of(node, "dimension_numbers")?))
    };
    let Some((input, kernel, groups, numbers)) = (node.name() == "XlaConvV2").then(parts).flatten() else {
        return Ok(());
    };
    let Node { op, ir, .. } = node;
    ensure!(op, ir, groups > 0, "feature_group_count must be a positive number, got {groups}");
    for (what, rank) in [("input", input.len()), ("kernel", kernel.len())] {
        let rule = format!("{what} tensor argument must has a rank greater than 2.");
        ensure!(op, ir, rank > 2, "{what} tensor argument is {rank} which is invalid, since {rule}");
    }
    let has_one_rank = input.len() == kernel.len();
    ensure!(op, ir, has_one_rank, "both input tensor and kernel tensor must have same number of dimensions.");
    let size = |dims: &[i64], field| {
        dims.get(numbers.one(field)).copied().ok_or_else(|| op.error(ir, "has a dimension number out of range"))
    };
    let (given, taken) = (size(input, INPUT_FEATURE)?, size(kernel, KERNEL_INPUT_FEATURE)?);
    ensure!(
        op,
        ir,
        multiply(taken, groups) == given,
        "Expected the size of kernel_input_features (value {taken}) in rhs times feature_group_count (value {groups}) \
         in lhs should equal the size of the z dimension (value {given}) in lhs."
    );
    let made = size(kernel, KERNEL_OUTPUT_FEATURE)?;
    ensure!(
        op,
        ir,
        made % groups == 0,
        "Expected output feature dimension (value {made}) to be divisible by feature_group_count (value {groups})."
    );
    Ok(())
}
