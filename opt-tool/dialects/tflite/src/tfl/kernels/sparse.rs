//! The sparse encoding of constants.

use relit_ir::Attr;

use super::*;
use crate::tfl::{DimensionFormat, Sparsity};

/// The dense tensor of type `ty` that has the `compressed` values where `sparsity` says.
pub fn decompress(compressed: Attr, sparsity: Sparsity, ty: Type) -> Option<Tensor<'static>> {
    let (sizes, values) = (ty.static_shape()?, compressed.as_dense()?.tensor()?);
    let positions = stored_positions(&sparsity, sizes)?;
    let flat = Tensor::splat(&[shape::element_count(sizes)? as i64], &values.element().of_i64(0))?;
    let values = values.reshape(&[positions.len() as i64])?;
    scatter_rows(&flat, &vector(&positions, Element::I64)?, &values, None)?.reshape(sizes)
}

/// Each level of the encoding runs along an axis, or past the rank, within the blocks of one.
fn stored_positions(sparsity: &Sparsity, sizes: &[i64]) -> Option<Vec<i64>> {
    let levels = || sparsity.traversal_order.iter().zip(&sparsity.dimensions);
    let mut strides = shape::strides(sizes);
    for (block, &axis) in sparsity.block_map.iter().enumerate() {
        let (_, level) = levels().find(|(walked, _)| **walked as usize == sizes.len() + block)?;
        let within = *strides.get(axis as usize)?;
        strides[axis as usize] = within.checked_mul(level.dense_size)?;
        strides.push(within);
    }
    levels().try_fold(vec![0], |starts: Vec<i64>, (&axis, level)| {
        let (stride, mut next) = (*strides.get(axis as usize)?, Vec::new());
        for (parent, start) in starts.into_iter().enumerate() {
            let at = |index: &i64| start.saturating_add(index.saturating_mul(stride));
            if level.format == DimensionFormat::Dense {
                require(level.dense_size.saturating_add(next.len() as i64) <= shape::element_count(sizes)? as i64)?;
                next.extend((0..level.dense_size).map(|index| at(&index)));
            } else {
                let &[from, to] = level.segments.get(parent..)?.first_chunk()?;
                next.extend(level.indices.get(from as usize..to as usize)?.iter().map(at));
            }
        }
        Some(next)
    })
}
