//! Making, reshaping, joining, splitting and padding tensors.

use relit_ir::tensor::Padding;
use relit_ir::{Map, Type, compatible_shapes};

use super::*;
use crate::tf::MirrorPadMode;
use crate::tf::verify::shapes::gradient_axes;
use crate::tf_type::ShapeAttr;

pub fn shape_of(x: &Tensor, element: Element) -> Output {
    vector(x.shape(), element)
}

pub fn shapes_of(all: Vec<Tensor>, element: Element) -> Option<Vec<Tensor<'static>>> {
    all.iter().map(|x| shape_of(x, element)).collect()
}

pub fn rank_of(x: &Tensor, element: Element) -> Option<Scalar> {
    Some(element.of_i64(x.rank() as i64))
}

pub fn size_of(x: &Tensor, element: Element) -> Option<Scalar> {
    Some(element.of_i64(x.len() as i64))
}

pub fn ensure_shape(x: Datum, wanted: ShapeAttr) -> Result<Datum> {
    let actual = x.tensor()?.shape();
    let fits = wanted.dims().is_none_or(|wanted| compatible_shapes(wanted, actual));
    fits.or_trap(format_args!("its operand has the shape {actual:?}"))?;
    Ok(x)
}

pub fn broadcast_shapes(a: Vec<i64>, b: Vec<i64>, element: Element) -> Output {
    vector(&shape::broadcast(&a, &b)?, element)
}

pub fn broadcast_gradient_axes(a: Vec<i64>, b: Vec<i64>, element: Element) -> Option<Vec<Tensor<'static>>> {
    gradient_axes(&a, &b)?.iter().map(|axes| vector(axes, element)).collect()
}

/// Where each of several shapes starts in their concatenation.
pub fn concat_offsets(axis: i64, shapes: Vec<Tensor>) -> Option<Vec<Tensor<'static>>> {
    let first = shapes.first()?.to_i64s()?;
    let (axis, mut offset) = (shape::axis(axis, first.len())?, vec![0; first.len()]);
    let next = |sizes: &Tensor| {
        let mut shape = sizes.to_i64s().filter(|shape| shape.len() == first.len())?;
        let start = vector(&offset, sizes.element());
        offset[axis] = offset[axis].checked_add(std::mem::replace(&mut shape[axis], first[axis]))?;
        start.filter(|_| shape == first)
    };
    shapes.iter().map(next).collect()
}

pub fn fill(sizes: &Tensor, value: &Tensor) -> Output {
    require(sizes.rank() == 1 && value.rank() == 0)?;
    value.broadcast_to(&sizes.to_i64s()?)
}

pub fn zeros(sizes: Vec<i64>, element: Element) -> Output {
    Tensor::splat(&sizes, &element.of_i64(0))
}

/// Zeros of a type, in which each unknown size is 0.
pub fn zeros_of_type(ty: Type) -> Output {
    zeros(ty.shape().unwrap_or_default().iter().map(|&size| size.max(0)).collect(), relit_eval::types::element(ty)?)
}

pub fn fill_like(x: &Tensor, value: i64) -> Output {
    Tensor::splat(x.shape(), &x.element().of_i64(value))
}

/// Each element is the one before plus `delta`, so that floats gather rounding errors as in TensorFlow.
pub fn range(start: Scalar, limit: Scalar, delta: Scalar) -> Output {
    let exact = Tensor::range(&start, &limit, &delta)?;
    let sums = std::iter::successors(Some(start), |last| BinaryOp::Add.apply(last, &delta));
    Tensor::from_scalars(exact.shape(), exact.element(), sums.take(exact.len()))
}

pub fn lin_space(start: &Tensor, stop: &Tensor, count: i64) -> Output {
    if count <= 1 {
        return reshaped(start, &[count]);
    }
    let step = stop.binary(BinaryOp::Sub, start)?.binary(BinaryOp::Div, &number(start, (count - 1) as f64)?)?;
    let steps = Tensor::iota(&[count - 1], start.element(), 0)?.binary(BinaryOp::Mul, &step)?;
    Tensor::concat(&[steps.binary(BinaryOp::Add, start)?, reshaped(stop, &[1])?], 0)
}

pub fn one_hot(indices: &Tensor, depth: i64, on: Scalar, off: Scalar, axis: i64) -> Output {
    let indices = expand_dims(indices.cast(Element::I64)?, axis)?;
    let (axis, mut classes) = (shape::axis(axis, indices.rank())?, vec![1; indices.rank()]);
    classes[axis] = depth;
    let is_on = indices.compare(Predicate::Eq, &Tensor::iota(&classes, Element::I64, axis)?)?;
    is_on.select(&Tensor::scalar(&on)?, &Tensor::scalar(&off)?)
}

pub fn invert_permutation(order: &Tensor) -> Output {
    let mut inverse = vec![-1; order.to_i64s()?.len()];
    for (from, to) in (0..).zip(order.to_i64s()?) {
        *inverse.get_mut(usize::try_from(to).ok()?)? = from;
    }
    vector(&inverse, order.element()).filter(|_| !inverse.contains(&-1))
}

/// One size may be -1, for what the others leave.
pub fn reshape(x: Tensor<'static>, mut sizes: Vec<i64>) -> Output {
    if let Some(open) = sizes.iter().position(|&size| size == -1) {
        sizes[open] = 1;
        // Where both shapes are empty, their other sizes decide.
        let is_empty = sizes.contains(&0);
        let count = |shape: &[i64]| {
            shape::element_count(&Vec::from_iter(shape.iter().map(|&it| if is_empty && it == 0 { 1 } else { it })))
        };
        sizes[open] = (count(x.shape())? / count(&sizes)?) as i64;
    }
    x.reshape(&sizes)
}

pub fn expand_dims(x: Tensor<'_>, axis: i64) -> Option<Tensor<'_>> {
    let mut shape = x.shape().to_vec();
    shape.insert(shape::axis(axis, x.rank() + 1)?, 1);
    x.reshape(&shape)
}

/// Without any axes `named`, all of size 1 go.
pub fn squeeze(x: Tensor<'static>, named: Vec<i64>) -> Output {
    let named = axes(&named, x.rank()).filter(|named| named.iter().all(|&axis| x.shape()[axis] == 1))?;
    let goes = |axis: usize| if named.is_empty() { x.shape()[axis] == 1 } else { named.contains(&axis) };
    let shape: Vec<_> = (0..x.rank()).filter(|&axis| !goes(axis)).map(|axis| x.shape()[axis]).collect();
    x.reshape(&shape)
}

pub fn bitcast(x: &Tensor, to: Element) -> Output {
    let (from, mut shape) = (x.element(), x.shape().to_vec());
    let is_whole_bytes = |element: Element| element.part_width().is_multiple_of(8);
    match from.size().cmp(&to.size()) {
        _ if !is_whole_bytes(from) || !is_whole_bytes(to) => return x.borrowed().into_owned().bitcast(to),
        std::cmp::Ordering::Less => _ = shape.pop().filter(|&parts| parts as usize == to.size() / from.size())?,
        std::cmp::Ordering::Equal => {}
        std::cmp::Ordering::Greater => shape.push((from.size() / to.size()) as i64),
    }
    Tensor::new(&shape, to, x.expanded_data()?.into_owned())
}

pub fn broadcast_to(x: &Tensor, sizes: Vec<i64>) -> Output {
    x.broadcast_to(&sizes)
}

pub fn tile(x: &Tensor, multiples: Vec<i64>) -> Output {
    x.tile(&multiples)
}

pub fn transpose(x: &Tensor, order: Vec<i64>) -> Output {
    x.transpose(&axes(&order, x.rank())?)
}

pub fn reverse(x: &Tensor, along: Vec<i64>) -> Output {
    x.reverse(&axes(&along, x.rank())?)
}

/// Reverses the axes whose flag is set.
pub fn reverse_flagged(x: &Tensor, flags: Vec<i64>) -> Output {
    require(flags.len() == x.rank())?;
    x.reverse(&Vec::from_iter((0..x.rank()).filter(|&axis| flags[axis] != 0)))
}

pub fn reverse_sequence(x: &Tensor, lengths: Vec<i64>, along: i64, batch: i64) -> Output {
    let (along, batch) = (shape::axis(along, x.rank())?, shape::axis(batch, x.rank())?);
    require(along != batch && lengths.len() as i64 == x.shape()[batch] && lengths.iter().all(|&length| length >= 0))?;
    Tensor::from_fn(x.shape(), x.element(), |index| {
        let (mut source, length) = (index.to_vec(), lengths[index[batch] as usize]);
        if index[along] < length {
            source[along] = length - 1 - index[along];
        }
        x.get(&source)
    })
}

pub fn roll(x: Tensor<'static>, shifts: Vec<i64>, along: Vec<i64>) -> Output {
    require(shifts.len() == along.len())?;
    axes(&along, x.rank())?.into_iter().zip(shifts).try_fold(x, |x, (axis, shift)| {
        let size = x.shape()[axis];
        picked(&x, &Vec::from_iter((0..size).map(|at| (at - shift % size).rem_euclid(size))), axis)
    })
}

pub fn concat(parts: Vec<Tensor>, axis: i64) -> Output {
    Tensor::concat(&parts, shape::axis(axis, parts.first()?.rank())?)
}

pub fn pack(parts: Vec<Tensor>, axis: i64) -> Output {
    require(parts.iter().all(|part| part.shape() == parts[0].shape()))?;
    concat(parts.into_iter().map(|part| expand_dims(part, axis)).collect::<Option<_>>()?, axis)
}

/// One size may be -1, for what the others leave.
pub fn split_sizes(x: &Tensor, mut sizes: Vec<i64>, axis: i64) -> Option<Vec<Tensor<'static>>> {
    let (axis, mut ranges, mut start) = (shape::axis(axis, x.rank())?, whole(x.shape()), 0i64);
    let rest = sizes.iter().filter(|&&size| size != -1).try_fold(x.shape()[axis], |rest, &it| rest.checked_sub(it))?;
    sizes.iter_mut().filter(|size| **size == -1).for_each(|size| *size = rest);
    let part = |&size: &i64| {
        ranges[axis] = SliceRange::new(start, size);
        start = start.checked_add(size)?;
        x.slice(&ranges)
    };
    sizes.iter().map(part).collect::<Option<_>>().filter(|_| start == x.shape()[axis])
}

pub fn split(x: &Tensor, axis: i64, count: usize) -> Option<Vec<Tensor<'static>>> {
    let size = x.shape()[shape::axis(axis, x.rank())?].checked_div(count as i64)?;
    split_sizes(x, vec![size; count], axis)
}

pub fn unpack(x: &Tensor, axis: i64, count: usize) -> Option<Vec<Tensor<'static>>> {
    split_sizes(x, vec![1; count], axis)?.into_iter().map(|part| squeeze(part, vec![axis])).collect()
}

/// Pads with `value`, or else with zeros. `sides` has two numbers for each dimension.
pub fn pad(x: &Tensor, sides: Vec<i64>, value: Option<Scalar>) -> Output {
    require(sides.iter().all(|&side| side >= 0))?;
    let paddings = sides.as_chunks().0.iter().map(|&[low, high]| Padding { low, high, interior: 0 });
    x.pad(&paddings.collect::<Vec<_>>(), &value.unwrap_or_else(|| x.element().of_i64(0)))
}

/// Pads before, after and between the elements of each dimension.
pub fn pad_between(x: &Tensor, [low, high, interior]: [Vec<i64>; 3], value: Scalar) -> Output {
    let padding =
        |axis: usize| Some(Padding { low: *low.get(axis)?, high: *high.get(axis)?, interior: *interior.get(axis)? });
    x.pad(&(0..x.rank()).map(padding).collect::<Option<Vec<_>>>()?, &value)
}

/// Pads with a mirror image, in which the edge itself is repeated if it is symmetric.
pub fn mirror_pad(x: &Tensor, sides: Vec<i64>, mode: MirrorPadMode) -> Output {
    require(sides.len() == 2 * x.rank())?;
    let skip = i64::from(mode == MirrorPadMode::Reflect);
    sides.as_chunks().0.iter().enumerate().try_fold(x.borrowed().into_owned(), |x, (axis, &[low, high])| {
        let size = x.shape()[axis];
        require([low, high].iter().all(|side| (0..=(size - skip).max(0)).contains(side)))?;
        let sources = (skip..skip + low).rev().chain(0..size).chain((size - skip - high..size - skip).rev());
        picked(&x, &sources.collect::<Vec<_>>(), axis)
    })
}

pub fn mirror_pad_gradient(gradient: &Tensor, sides: Vec<i64>, mode: MirrorPadMode) -> Output {
    let inner = |(size, [low, high]): (&i64, &[i64; 2])| size.checked_sub(*low)?.checked_sub(*high);
    let sizes: Vec<i64> = gradient.shape().iter().zip(sides.as_chunks().0).map(inner).collect::<Option<_>>()?;
    add_at(&sizes, &mirror_pad(&positions(&sizes)?, sides, mode)?, gradient)
}

pub fn dynamic_partition(x: &Tensor, parts: &Tensor, count: usize) -> Option<Vec<Tensor<'static>>> {
    let rows = leading_flattened(x, parts)?;
    let parts = parts.to_i64s().filter(|parts| parts.iter().all(|part| (0..count as i64).contains(part)))?;
    let members = |wanted| Vec::from_iter((0..).zip(&parts).filter(|&(_, &part)| part == wanted).map(|(row, _)| row));
    (0..count as i64).map(|part| picked(&rows, &members(part), 0)).collect()
}

/// `x` with its first dimensions, which are those of `indices`, as one.
pub(super) fn leading_flattened<'a>(x: &'a Tensor, indices: &Tensor) -> Option<Tensor<'a>> {
    x.borrowed().reshape(&[&[indices.len() as i64], x.shape().strip_prefix(indices.shape())?].concat())
}

/// Row `indices[m][i]` of the result is `data[m][i]`; of two for one row, the later counts.
pub fn dynamic_stitch(indices: Vec<Tensor>, data: Vec<Tensor>) -> Output {
    let parts: Vec<_> = data.iter().zip(&indices).map(|(x, at)| leading_flattened(x, at)).collect::<Option<_>>()?;
    let targets: Vec<_> = indices.iter().map(Tensor::to_i64s).collect::<Option<_>>()?;
    let sources: Map<i64, i64> = targets.concat().into_iter().zip(0..).collect();
    let order: Vec<i64> = (0..sources.len() as i64).map(|row| sources.get(&row).copied()).collect::<Option<_>>()?;
    picked(&Tensor::concat(&parts, 0)?, &order, 0)
}

/// Where each letter of one data format is in another.
fn places(letters: &str, within: &str) -> Option<Vec<i64>> {
    letters.chars().map(|letter| Some(within.find(letter)? as i64)).collect()
}

/// Reorders sizes from one data format to another. There may be only those of the spatial dimensions.
pub fn permute_format(x: &Tensor, from: &str, to: &str) -> Output {
    let is_spatial = *x.shape().first()? as usize + 2 == from.len();
    let [from, to] = [from, to].map(|format| format.replace(|letter| is_spatial && "NC".contains(letter), ""));
    picked(x, &places(&to, &from).filter(|order| order.len() as i64 == x.shape()[0])?, 0)
}

pub fn map_format_axes(x: &Tensor, from: &str, to: &str) -> Output {
    let targets = places(from, to)?;
    x.map(x.element(), |axis| Some(x.element().of_i64(targets[shape::axis(axis.to_i64()?, targets.len())?])))
}
