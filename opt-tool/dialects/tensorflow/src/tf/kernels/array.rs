//! Ops that make, rearrange, join and split tensors.

use relit_ir::tensor::{BinaryOp, Padding, Predicate, Scalar, SliceRange};

use super::*;
use crate::tf::SliceMasks;
use crate::tf::verify::shapes::gradient_axes;

pub fn rearrange(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("PlaceholderWithDefault" | "PreventGradient" | "Snapshot" | "StopGradient" | "_EagerConst", [x]) => {
            reshaped(x, x.shape())
        }
        ("Bitcast", [x]) => bitcast(x, node.element()?),
        ("BroadcastTo", [x, shape]) => x.broadcast_to(&shape.to_i64s()?),
        ("Concat", [at, parts @ ..]) | ("ConcatV2", [parts @ .., at]) => {
            Tensor::concat(parts, axis(at, parts.first()?.rank())?)
        }
        ("DynamicStitch" | "ParallelDynamicStitch", _) => stitch(inputs.split_at(inputs.len() / 2)),
        ("ExpandDims", [x, at]) => with_axis(x, int(at)?),
        ("Gather", [x, indices]) => x.gather(indices, 0, 0),
        ("GatherNd", [x, indices]) => x.gather_nd(indices),
        ("GatherV2", [x, indices, at]) => {
            let batch: i64 = node.attr("batch_dims")?;
            let batch = if batch < 0 { shape::axis(batch, indices.rank())? } else { batch as usize };
            x.gather(indices, axis(at, x.rank())?, batch)
        }
        ("Pack", [first, ..]) => {
            let at = node.attr("axis")?;
            let parts: Vec<Tensor> = inputs.iter().map(|part| with_axis(part, at)).collect::<Option<_>>()?;
            Tensor::concat(&parts, shape::axis(at, first.rank() + 1)?)
        }
        ("Pad", [x, sides]) => pad(x, &sides.to_i64s()?, &x.element().of_i64(0)),
        ("PadV2", [x, sides, value]) => pad(x, &sides.to_i64s()?, &value.get(&[])?),
        ("Reshape", [x, sizes]) => reshape(x, sizes.to_i64s()?),
        ("ReverseV2", [x, along]) if along.rank() == 1 => x.reverse(&axes(along, x.rank())?),
        ("Slice", [x, begin, sizes]) => {
            let bounds = begin.to_i64s()?.into_iter().zip(sizes.to_i64s()?).zip(x.shape());
            let range = |((start, size), &all): ((i64, i64), &i64)| {
                SliceRange::new(start, if size == -1 { all.saturating_sub(start) } else { size })
            };
            x.slice(&bounds.map(range).collect::<Vec<_>>())
        }
        ("Squeeze", [x]) => squeeze(x, &node.attr::<Vec<i64>>("squeeze_dims")?),
        ("StridedSlice", [x, begin, end, strides]) => {
            let plan = SliceMasks::of(node.op, node.ir).plan(
                x.shape(),
                &begin.to_i64s()?,
                &end.to_i64s()?,
                &strides.to_i64s()?,
            )?;
            x.slice(&plan.ranges)?.reshape(&plan.shape)
        }
        ("Tile", [x, multiples]) => x.tile(&multiples.to_i64s()?),
        ("ConjugateTranspose", [x, order]) if !x.element().is_complex() => x.transpose(&axes(order, x.rank())?),
        ("Transpose", [x, order]) => x.transpose(&axes(order, x.rank())?),
        _ => None,
    }
}

pub fn make(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("BroadcastArgs", [a, b]) => node.vector(&shape::broadcast(&a.to_i64s()?, &b.to_i64s()?)?),
        ("Fill", [dims, value]) => Tensor::splat(&dims.to_i64s()?, &value.get(&[])?),
        ("InvertPermutation", [order]) => {
            let mut inverse = vec![-1; order.to_i64s()?.len()];
            for (from, to) in (0..).zip(order.to_i64s()?) {
                *inverse.get_mut(usize::try_from(to).ok()?)? = from;
            }
            node.vector(&inverse).filter(|_| !inverse.contains(&-1))
        }
        ("OneHot", [indices, depth, on, off]) => {
            let at = node.attr("axis")?;
            let (indices, at) = (with_axis(indices, at)?.cast(Element::I64)?, shape::axis(at, indices.rank() + 1)?);
            let mut classes = vec![1; indices.rank()];
            classes[at] = int(depth)?;
            indices.compare(Predicate::Eq, &Tensor::iota(&classes, Element::I64, at)?)?.select(on, off)
        }
        ("OnesLike", [x]) => Tensor::splat(x.shape(), &x.element().of_i64(1)),
        ("ZerosLike", [x]) => Tensor::splat(x.shape(), &x.element().of_i64(0)),
        ("Range", [start, limit, delta]) => range(start.get_linear(0)?, &limit.get_linear(0)?, &delta.get_linear(0)?),
        ("Rank", [x]) => Tensor::scalar(&node.element()?.of_i64(x.rank() as i64)),
        ("Shape", [x]) => node.vector(x.shape()),
        ("Size", [x]) => Tensor::scalar(&node.element()?.of_i64(x.len() as i64)),
        ("Where", [x]) => {
            let flags = x.cast(Element::Bool)?.to_i64s()?;
            let found: Vec<_> =
                shape::indices(x.shape()).zip(flags).filter(|(_, flag)| *flag != 0).map(|(index, _)| index).collect();
            Tensor::from_i64s(&[found.len() as i64, x.rank() as i64], Element::I64, found.concat())
        }
        _ => None,
    }
}

/// The ops with several results.
pub fn several(node: Node, inputs: &[Tensor]) -> Option<Vec<Tensor<'static>>> {
    let count = node.result_count();
    match (node.name, inputs) {
        ("BroadcastGradientArgs", [a, b]) => {
            gradient_axes(&a.to_i64s()?, &b.to_i64s()?)?.iter().map(|axes| node.vector(axes)).collect()
        }
        ("ConcatOffset", [at, shapes @ ..]) => offsets(node, at, shapes),
        ("DynamicPartition", [x, parts]) if parts.rank() == 1 && x.shape().first() == parts.shape().first() => {
            let parts = parts.to_i64s().filter(|parts| parts.iter().all(|part| (0..count as i64).contains(part)))?;
            let part = |wanted| {
                rows(x, &(0..).zip(&parts).filter(|&(_, &part)| part == wanted).map(|(row, _)| row).collect::<Vec<_>>())
            };
            (0..count as i64).map(part).collect()
        }
        ("IdentityN", _) => inputs.iter().map(|x| reshaped(x, x.shape())).collect(),
        ("Split", [at, x]) => {
            let at = axis(at, x.rank())?;
            split(x, at, &vec![x.shape()[at] / count as i64; count])
        }
        ("SplitV", [x, sizes, at]) => {
            let (at, mut sizes) = (axis(at, x.rank())?, sizes.to_i64s()?);
            let rest = sizes
                .iter()
                .filter(|&&size| size != -1)
                .try_fold(x.shape()[at], |rest, &size| rest.checked_sub(size))?;
            sizes.iter_mut().filter(|size| **size == -1).for_each(|size| *size = rest);
            split(x, at, &sizes)
        }
        ("Unpack", [x]) => {
            let (at, mut shape) = (shape::axis(node.attr("axis")?, x.rank())?, x.shape().to_vec());
            shape.remove(at);
            split(x, at, &vec![1; count])?.into_iter().map(|part| part.reshape(&shape)).collect()
        }
        _ => None,
    }
}

/// Each element is the one before plus `delta`, so that floats gather rounding errors as in TensorFlow.
fn range(start: Scalar, limit: &Scalar, delta: &Scalar) -> Output {
    let exact = Tensor::range(&start, limit, delta)?;
    let sums = std::iter::successors(Some(start), |last| BinaryOp::Add.apply(last, delta));
    Tensor::from_scalars(exact.shape(), exact.element(), sums.take(exact.len()))
}

fn with_axis(x: &Tensor, at: i64) -> Output {
    let mut shape = x.shape().to_vec();
    shape.insert(shape::axis(at, x.rank() + 1)?, 1);
    reshaped(x, &shape)
}

fn reshape(x: &Tensor, mut sizes: Vec<i64>) -> Output {
    if let Some(open) = sizes.iter().position(|&size| size == -1) {
        sizes[open] = 1;
        sizes[open] = x.len().checked_div(shape::element_count(&sizes)?)? as i64;
    }
    reshaped(x, &sizes)
}

/// Without any `axes`, all of size 1 go.
fn squeeze(x: &Tensor, axes: &[i64]) -> Output {
    let axes: Vec<usize> = axes.iter().map(|&axis| shape::axis(axis, x.rank())).collect::<Option<_>>()?;
    let goes = |axis: usize| if axes.is_empty() { x.shape()[axis] == 1 } else { axes.contains(&axis) };
    reshaped(x, &(0..x.rank()).filter(|&axis| !goes(axis)).map(|axis| x.shape()[axis]).collect::<Vec<_>>())
}

fn bitcast(x: &Tensor, to: Element) -> Output {
    let (from, mut shape) = (x.element(), x.shape().to_vec());
    let is_whole_bytes = |element: Element| element.part_width().is_multiple_of(8);
    match from.size().cmp(&to.size()) {
        _ if !is_whole_bytes(from) || !is_whole_bytes(to) => return None,
        std::cmp::Ordering::Less => _ = shape.pop().filter(|&parts| parts as usize == to.size() / from.size())?,
        std::cmp::Ordering::Equal => {}
        std::cmp::Ordering::Greater => shape.push((from.size() / to.size()) as i64),
    }
    Tensor::new(&shape, to, x.expanded_data()?.into_owned())
}

pub fn pad(x: &Tensor, sides: &[i64], value: &Scalar) -> Output {
    require(sides.iter().all(|&side| side >= 0))?;
    let paddings = sides.as_chunks().0.iter().map(|&[low, high]| Padding { low, high, interior: 0 });
    x.pad(&paddings.collect::<Vec<_>>(), value)
}

fn split(x: &Tensor, at: usize, sizes: &[i64]) -> Option<Vec<Tensor<'static>>> {
    let (mut ranges, mut start): (Vec<_>, i64) = (x.shape().iter().map(|&size| SliceRange::new(0, size)).collect(), 0);
    let part = |&size: &i64| {
        ranges[at] = SliceRange::new(start, size);
        start = start.checked_add(size)?;
        x.slice(&ranges)
    };
    sizes.iter().map(part).collect::<Option<_>>().filter(|_| start == x.shape()[at])
}

/// Where each of several shapes starts in their concatenation.
fn offsets(node: Node, at: &Tensor, shapes: &[Tensor]) -> Option<Vec<Tensor<'static>>> {
    let first = shapes.first()?.to_i64s()?;
    let (at, mut offset) = (axis(at, first.len())?, vec![0; first.len()]);
    let next = |shape: &Tensor| {
        let mut shape = shape.to_i64s().filter(|shape| shape.len() == first.len())?;
        let start = node.vector(&offset);
        offset[at] = offset[at].checked_add(std::mem::replace(&mut shape[at], first[at]))?;
        start.filter(|_| shape == first)
    };
    shapes.iter().map(next).collect()
}

/// Row `indices[m][i]` of the result is `data[m][i]`; of two for one row, the later counts.
fn stitch((indices, data): (&[Tensor], &[Tensor])) -> Output {
    let (mut parts, mut targets) = (Vec::new(), Vec::new());
    for (indices, data) in indices.iter().zip(data) {
        parts.push(
            data.borrowed()
                .reshape(&[&[indices.len() as i64], data.shape().strip_prefix(indices.shape())?].concat())?,
        );
        targets.extend(indices.to_i64s()?);
    }
    let sources: Map<i64, i64> = targets.into_iter().zip(0..).collect();
    let order: Vec<i64> = (0..sources.len() as i64).map(|row| sources.get(&row).copied()).collect::<Option<_>>()?;
    rows(&Tensor::concat(&parts, 0)?, &order)
}
