//! Gathers and scatters. TOSA's work on a batch of lists of rows, so everything is brought to those three axes.

use relit_ir::tensor::{Element, Tensor, permutation, shape};

use super::{along, fill, slice_sized, stored_zero, widened};
use crate::build::*;

fn as_i32(indices: Value, ir: &mut Ir) -> Option<Value> {
    Some(cast(widened(indices, ir)?, Type::i32(), ir))
}

/// Picks along `axis`. The first `batch_axes` axes are shared with the indices.
pub fn gather(x: Value, indices: Value, axis: i64, batch_axes: i64, ir: &mut Ir) -> Option<Value> {
    let (input, picks, axis) = (shape_of(x, ir)?, shape_of(indices, ir)?, axis_of(x, axis, ir)?);
    let shared = shape::axis(batch_axes, picks.len()).or((batch_axes == picks.len() as i64).then_some(picks.len()));
    let shared = shared.filter(|&shared| shared <= axis)?;
    let (batch, picks, row) = (&input[..shared], &picks[shared..], [&input[shared..axis], &input[axis + 1..]].concat());
    // The order that brings `count` axes from `axis` to just behind the batch.
    let forward = |count: usize| {
        let axes =
            (0..shared).chain(axis..axis + count).chain(shared..axis).chain(axis + count..input.len() + count - 1);
        axes.map(|axis| axis as i64).collect::<Vec<_>>()
    };
    let indices = as_i32(indices, ir)?;
    let rows = reshape(transpose(x, &forward(1), ir), &[shape::product(batch), input[axis], shape::product(&row)], ir);
    let indices = reshape(indices, &[shape::product(batch), shape::product(picks)], ir);
    let picked = reshape(tosa::Gather::new(rows, indices).value(ir), &[batch, picks, &row].concat(), ir);
    Some(transpose(picked, &permutation::inverse(&forward(picks.len())), ir))
}

/// `0, 1, ..` up to `count`, as `i32`.
fn counting(count: i64, ir: &mut Ir) -> Option<Value> {
    constant(&Tensor::iota(&[count], Element::I32, 0)?, Type::i32(), ir)
}

/// A slice whose starts may be known only at run time. It is then a gather along each axis that it does not take whole.
pub fn slice_at(x: Value, starts: Value, sizes: &[i64], ir: &mut Ir) -> Option<Value> {
    if starts.constant(ir).is_some() {
        return slice_sized(x, &sizes_in(starts, ir)?, sizes, ir);
    }
    let (input, starts) = (shape_of(x, ir).filter(|input| input.len() == sizes.len())?, as_i32(starts, ir)?);
    (0..input.len()).filter(|&axis| sizes[axis] != input[axis]).try_fold(x, |x, axis| {
        let indices = add(slice_along(starts, 0, axis as i64, 1, ir)?, counting(sizes[axis], ir)?, ir);
        gather(x, indices, axis as i64, 0, ir)
    })
}

/// Overwrites a slice, whose starts are moved as far as they must be for it to fit. The update is stretched over the whole
/// tensor, and chosen where it belongs.
pub fn update_slice(x: Value, mut update: Value, starts: Value, ir: &mut Ir) -> Option<Value> {
    let (whole, part) = (x.ty(ir).static_shape()?, update.ty(ir).static_shape()?);
    require(whole.len() == part.len() && element_of(x, ir) == element_of(update, ir))?;
    let mut is_inside = filled(&[], Type::i1(), 1.0, ir);
    for axis in (0..whole.len()).filter(|&axis| part[axis] != whole[axis]) {
        let start = widened(slice_along(starts, 0, axis as i64, 1, ir)?, ir)?;
        let start = minimum(maximum(start, 0.0, ir), (whole[axis] - part[axis]) as f64, ir);
        let offsets = sub(counting(whole[axis], ir)?, cast(start, Type::i32(), ir), ir);
        let nearest = minimum(maximum(offsets, 0.0, ir), (part[axis] - 1) as f64, ir);
        update = gather(update, nearest, axis as i64, 0, ir)?;
        is_inside = and(is_inside, along(equal(offsets, nearest, ir), axis, x, ir)?, ir);
    }
    Some(select(is_inside, update, x, ir))
}

/// A tensor as a list of rows, each of which an index vector names.
struct Rows {
    /// The sizes of the axes that the vectors index.
    indexed: Vec<i64>,
    row: Vec<i64>,
    /// How many vectors there are.
    picks: i64,
}

impl Rows {
    /// The last axis of `indices` runs through a vector.
    fn new(shape: &[i64], indices: &[i64]) -> Option<Rows> {
        let (&length, picks) = indices.split_last()?;
        let (indexed, row) = shape.split_at_checked(usize::try_from(length).ok().filter(|&length| length > 0)?)?;
        require(shape::element_count(&indexed[1..])? <= i32::MAX as usize)?;
        Some(Rows { indexed: indexed.to_vec(), row: row.to_vec(), picks: shape::product(picks) })
    }

    fn whole(&self) -> [i64; 3] {
        [1, shape::product(&self.indexed), shape::product(&self.row)]
    }

    /// The number of the row for each index vector.
    fn numbers(&self, indices: Value, ir: &mut Ir) -> Option<Value> {
        let length = self.indexed.len() as i64;
        let vectors = reshape(as_i32(indices, ir)?, &[self.picks, length], ir);
        let strides = integers(&[1, length], Type::i32(), shape::strides(&[&[1], &self.indexed[1..]].concat()), ir);
        Some(reshape(reduce_along(tosa::ReduceSum::DEF, mul(vectors, strides, ir), 1, ir), &[1, self.picks], ir))
    }

    /// Writes `updates` over rows of `background`, which has the shape [`Rows::whole`].
    fn scatter(&self, background: Value, indices: Value, updates: Value, ir: &mut Ir) -> Option<Value> {
        let updates = reshape(updates, &[1, self.picks, shape::product(&self.row)], ir);
        let written = tosa::Scatter::new(background, self.numbers(indices, ir)?, updates).value(ir);
        Some(reshape(written, &[&self.indexed[..], &self.row].concat(), ir))
    }
}

pub fn gather_nd(x: Value, indices: Value, ir: &mut Ir) -> Option<Value> {
    let picks = shape_of(indices, ir)?;
    let rows = Rows::new(shape_of(x, ir)?, picks)?;
    let picked = tosa::Gather::new(reshape(x, &rows.whole(), ir), rows.numbers(indices, ir)?).value(ir);
    Some(reshape(picked, &[&picks[..picks.len() - 1], &rows.row].concat(), ir))
}

/// Updates for the same place are to be added, which TOSA cannot do. So the indices must be known to differ.
pub fn scatter_into_zeros(indices: Value, updates: Value, shape: &[i64], ir: &mut Ir) -> Option<Value> {
    shape::element_count(shape)?;
    let (rows, element, mut seen) = (Rows::new(shape, shape_of(indices, ir)?)?, element_of(updates, ir), Set::new());
    let is_new = |index: &[i64]| shape::linear_index(&rows.indexed, index).is_some_and(|row| seen.insert(row));
    require(indices.ints(ir)?.chunks(rows.indexed.len()).all(is_new))?;
    let stores_zero =
        upstream_fault!(ir, "tosa-scatter-zero-point", "a quantized scatter fills with 0, not with the zero point");
    let zeros = filled(&rows.whole(), element, if stores_zero { 0.0 } else { stored_zero(element)? as f64 }, ir);
    rows.scatter(zeros, indices, updates, ir)
}

/// `indices` has a vector for each value, or a number if `shape` has one axis. One value may serve for all.
pub fn sparse_to_dense(indices: Value, shape: &[i64], values: Value, default: Value, ir: &mut Ir) -> Option<Value> {
    let picks = shape_of(indices, ir)?.first().copied().unwrap_or(1);
    let rows = Rows::new(shape, &[picks, shape.len() as i64])?;
    let values = if values.ty(ir).rank()? == 0 { fill(values, &[picks], ir)? } else { values };
    rows.scatter(fill(default, &rows.whole(), ir)?, indices, values, ir)
}

/// A new axis of size `depth` has `on` at each index, and `off` elsewhere.
pub fn one_hot(indices: Value, depth: i64, [on, off]: [Value; 2], axis: i64, ir: &mut Ir) -> Option<Value> {
    let input = shape_of(indices, ir).filter(|_| depth > 0)?;
    let axis = shape::axis(axis, input.len() + 1)?;
    let with_new_axis = |shape: &[i64], size: i64| [&shape[..axis], &[size], &shape[axis..]].concat();
    if let Some(count) = indices.ty(ir).element_count().filter(|_| axis == input.len())
        && upstream_fault!(
            ir,
            "tosa-one-hot-scatter",
            "an index outside the depth is undefined, where it should set nothing"
        )
    {
        let (on, off) = (fill(on, &[count, 1, 1], ir)?, fill(off, &[count, depth, 1], ir)?);
        let written = tosa::Scatter::new(off, reshape(as_i32(indices, ir)?, &[count, 1], ir), on).value(ir);
        return Some(reshape(written, &with_new_axis(input, depth), ir));
    }
    let indices = reshape(widened(indices, ir)?, &with_new_axis(input, 1), ir);
    let places = Tensor::iota(&with_new_axis(&vec![1; input.len()], depth), Element::I64, axis)?;
    let is_on = equal(indices, constant(&places, element_of(indices, ir), ir)?, ir);
    Some(select(is_on, on, off, ir))
}

/// For each element, how many of the sorted `boundaries` it reaches.
pub fn bucketize(x: Value, boundaries: &[f64], ir: &mut Ir) -> Option<Value> {
    let (shape, element) = (shape_of(x, ir)?, element_of(x, ir));
    require(element.is_float() && !boundaries.is_empty())?;
    let row = floats(
        &[&vec![1; shape.len()][..], &[boundaries.len() as i64]].concat(),
        element,
        boundaries.iter().copied(),
        ir,
    );
    let column = reshape(x, &[shape, &[1]].concat(), ir);
    let skips_nan = upstream_fault!(ir, "tosa-bucket-of-nan", "NaN goes into the first bucket, not the last");
    let reaches = if skips_nan { greater_equal(column, row, ir) } else { not(greater(row, column, ir), ir) };
    Some(reshape(reduce_along(tosa::ReduceSum::DEF, cast(reaches, Type::i32(), ir), shape.len(), ir), shape, ir))
}
