//! Ops that write or combine slices at given indices: scatters, segments and sparse tensors.

use super::arrays::leading_flattened;
use super::*;

/// How an update meets what is there. `None` replaces it.
pub type Combine = Option<BinaryOp>;

/// Combines each of `updates`, in order, with the slice of `x` along its first dimension that `rows` names.
fn scatter_in_order(x: &Tensor, rows: &[i64], updates: &Tensor, combine: Combine) -> Output {
    let ((&count, inner), element) = (x.shape().split_first()?, x.element());
    require(updates.element() == element && rows.iter().all(|row| (0..count).contains(row)))?;
    require(updates.shape() == [&[rows.len() as i64], inner].concat())?;
    let (mut data, updates) = (x.expanded_data()?.into_owned(), updates.expanded_data()?);
    let size = shape::element_count(inner)? * element.size();
    for (&row, update) in rows.iter().zip(updates.chunks(size.max(1))) {
        let target = &mut data[row as usize * size..][..size];
        let Some(op) = combine else {
            target.copy_from_slice(update);
            continue;
        };
        let combined = Tensor::new(inner, element, &*target)?.binary(op, &Tensor::new(inner, element, update)?)?;
        target.copy_from_slice(&combined.expanded_data()?);
    }
    Tensor::new(x.shape(), element, data)
}

/// `indices` name slices along the first dimension. One scalar can update them all.
pub fn scatter_rows(x: &Tensor, indices: &Tensor, updates: &Tensor, combine: Combine) -> Output {
    let spread =
        if updates.rank() == 0 { updates.broadcast_to(&[indices.shape(), x.shape().get(1..)?].concat()) } else { None };
    scatter_in_order(x, &indices.to_i64s()?, &leading_flattened(spread.as_ref().unwrap_or(updates), indices)?, combine)
}

/// The last dimension of `indices` holds an index into the first dimensions of `x`.
pub fn scatter_nd(x: &Tensor, indices: &Tensor, updates: &Tensor, combine: Combine) -> Output {
    // Unlike a scatter of rows, it does not spread a scalar.
    require(updates.rank() > 0 || indices.rank() <= 1)?;
    // A plain list of indices, with as many updates, names slices of the first dimension.
    if indices.rank() == 1 && updates.shape() == [indices.shape(), x.shape().get(1..)?].concat() {
        return scatter_rows(x, indices, updates, combine);
    }
    let (indexed, inner) = x.shape().split_at_checked(*indices.shape().last()? as usize)?;
    let rows = gather_nd(&positions(indexed)?, indices)?;
    let flat = x.borrowed().reshape(&[&[shape::element_count(indexed)? as i64], inner].concat())?;
    scatter_rows(&flat, &rows, updates, combine)?.reshape(x.shape())
}

pub fn scatter_into_zeros(indices: &Tensor, updates: &Tensor, sizes: Vec<i64>) -> Output {
    scatter_nd(&zeros(sizes, updates.element())?, indices, updates, Some(BinaryOp::Add))
}

/// A tensor of `shape` that sums each of `values` at its position in `targets`. Negative positions are dropped.
pub(super) fn add_at(shape: &[i64], targets: &Tensor, values: &Tensor) -> Output {
    require(targets.shape() == values.shape())?;
    unsorted_segments(values, targets, shape::element_count(shape)? as i64, BinaryOp::Add)?.reshape(shape)
}

pub fn sparse_to_dense(indices: &Tensor, sizes: Vec<i64>, values: &Tensor, default: Scalar) -> Output {
    let indices = indices.borrowed().reshape(&[*indices.shape().first().unwrap_or(&1), sizes.len() as i64])?;
    scatter_nd(&Tensor::splat(&sizes, &default)?, &indices, &values.broadcast_to(&indices.shape()[..1])?, None)
}

/// Combines the slices of `x` that have the same number in `segments`. Those with a negative one are dropped.
pub fn unsorted_segments(x: &Tensor, segments: &Tensor, count: i64, op: BinaryOp) -> Output {
    let rows = leading_flattened(x, segments)?;
    let (kept, segments): (Vec<i64>, Vec<i64>) = (0..).zip(segments.to_i64s()?).filter(|(_, it)| *it >= 0).unzip();
    // An empty segment has the farthest finite value.
    let start = match op.identity(x.element())? {
        Scalar::Float(limit) if limit.is_infinite() => {
            relit_ir::Float::largest(limit.format(), limit.is_negative()).into()
        }
        start => start,
    };
    let start = Tensor::splat(&[&[count], &rows.shape()[1..]].concat(), &start)?;
    scatter_in_order(&start, &segments, &picked(&rows, &kept, 0)?, Some(op))
}

/// One more than the last of `segments`, which must ascend.
fn segment_count(segments: &Tensor) -> Option<i64> {
    let segments = segments.to_i64s().filter(|all| all.is_sorted() && all.first().is_none_or(|&first| first >= 0))?;
    segments.last().map_or(Some(0), |last| last.checked_add(1))
}

/// How many slices each segment has, in a shape that broadcasts along the first dimension of `x`.
fn segment_sizes(x: &Tensor, segments: &Tensor, count: i64) -> Output {
    let sizes = unsorted_segments(&fill_like(&segments.cast(Element::I64)?, 1)?, segments, count, BinaryOp::Add)?;
    sizes.reshape(&[&[count], &vec![1; x.rank().checked_sub(1)?][..]].concat())
}

/// Like [`unsorted_segments`], for segments that ascend. An empty one's minimum and maximum are zero.
pub fn sorted_segments(x: &Tensor, segments: &Tensor, op: BinaryOp) -> Output {
    let count = segment_count(segments)?;
    let totals = unsorted_segments(x, segments, count, op)?;
    let empty = number(x, f64::from(op == BinaryOp::Mul))?;
    segment_sizes(x, segments, count)?.cast(Element::Bool)?.select(&totals, &empty)
}

/// The sum of each segment over its size to the `power`: 1 for the mean.
pub fn scaled_segments(x: &Tensor, segments: &Tensor, count: Option<i64>, power: f64) -> Output {
    let count = count.or_else(|| segment_count(segments))?;
    let sums = unsorted_segments(x, segments, count, BinaryOp::Add)?;
    formula([&sums, &segment_sizes(x, segments, count)?], |[sum, size]| sum / size.max(1.0).powf(power))
}

/// Like [`scaled_segments`], for the slices of `x` at `indices`.
pub fn sparse_segments(x: &Tensor, indices: &Tensor, segments: &Tensor, count: Option<i64>, power: f64) -> Output {
    scaled_segments(&x.gather(indices, 0, 0)?, segments, count, power)
}

pub fn sparse_segments_gradient(
    gradient: &Tensor,
    indices: &Tensor,
    segments: &Tensor,
    rows: i64,
    power: f64,
) -> Output {
    let sizes = segment_sizes(gradient, segments, *gradient.shape().first()?)?;
    let scaled = formula([gradient, &sizes], |[gradient, size]| gradient / size.powf(power))?;
    unsorted_segments(&scaled.gather(segments, 0, 0)?, indices, rows, BinaryOp::Add)
}

/// Values from `size` on are left out. Without weights, each counts 1.
pub fn bincount(values: &Tensor, size: i64, weights: &Tensor) -> Output {
    let bins = values.to_i64s().filter(|bins| bins.iter().all(|&bin| bin >= 0))?;
    let bins = vector(&Vec::from_iter(bins.into_iter().map(|bin| if bin < size { bin } else { -1 })), Element::I64)?;
    let weights = if weights.is_empty() {
        number(weights, 1.0)?.broadcast_to(bins.shape())
    } else {
        reshaped(weights, bins.shape())
    };
    unsorted_segments(&weights?, &bins, size, BinaryOp::Add)
}
