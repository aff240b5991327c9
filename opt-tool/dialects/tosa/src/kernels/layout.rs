//! Moving elements.

use relit_eval::{OrFault, Result};
use relit_ir::DYNAMIC;
use relit_ir::tensor::{Padding, SliceRange};

use super::*;
use crate::shapes;

pub fn concat(parts: Vec<Tensor>, axis: i64) -> Output {
    Tensor::concat(&parts, axis.try_into().ok()?)
}

pub fn pad(x: &Tensor, pads: Vec<i64>, value: Scalar) -> Output {
    require(pads.iter().all(|&pad| pad >= 0))?;
    let paddings: Vec<_> = pads.as_chunks().0.iter().map(|&[low, high]| Padding { low, high, interior: 0 }).collect();
    x.pad(&paddings, &value.cast(x.element()))
}

pub fn reshape(x: Tensor<'static>, sizes: Vec<i64>) -> Output {
    let sizes = sizes.into_iter().map(|size| if size == -1 { DYNAMIC } else { size }).collect();
    let shape = shapes::completed(sizes, Some(x.len() as i64));
    x.reshape(&shape)
}

pub fn reverse(x: &Tensor, axis: i64) -> Output {
    x.reverse(&[axis.try_into().ok()?])
}

pub fn slice(x: &Tensor, starts: Vec<i64>, sizes: Vec<i64>) -> Output {
    let range = |((start, size), whole): ((i64, i64), &i64)| {
        SliceRange::new(start, if size == -1 { whole.saturating_sub(start) } else { size })
    };
    x.slice(&starts.into_iter().zip(sizes).zip(x.shape()).map(range).collect::<Vec<_>>())
}

pub fn tile(x: &Tensor, multiples: Vec<i64>) -> Output {
    x.tile(&multiples)
}

pub fn transpose(x: &Tensor, order: Vec<i64>) -> Output {
    x.transpose(&order.into_iter().map(|axis| axis as usize).collect::<Vec<_>>())
}

pub fn gather(values: &Tensor, indices: &Tensor) -> Result<Tensor<'static>> {
    values.gather(indices, 1, 1).or_undefined("an index is out of bounds")
}

/// No row may be written twice.
pub fn scatter(values: &Tensor, indices: &Tensor, updates: &Tensor) -> Result<Tensor<'static>> {
    let (&[batch, rows, _], &[_, count]) = (values.shape(), indices.shape()) else { return None.valid() };
    require(indices.shape()[0] == batch && updates.shape().get(..2) == Some(indices.shape())).valid()?;
    // Each row of the result is picked from the old rows followed by the updates.
    let mut sources = Tensor::iota(&[batch, rows], Element::I64, 1).and_then(|all| all.to_i64s()).valid()?;
    for (at, row) in (0..).zip(indices.to_i64s().valid()?) {
        (0..rows).contains(&row).or_undefined("an index is out of bounds")?;
        let source = &mut sources[(at / count * rows + row) as usize];
        (*source < rows).or_undefined("an index comes twice")?;
        *source = rows + at % count;
    }
    let all = Tensor::concat(&[values.borrowed(), updates.borrowed()], 1).valid()?;
    all.gather(&Tensor::from_i64s(&[batch, rows], Element::I64, sources).valid()?, 1, 1).valid()
}
