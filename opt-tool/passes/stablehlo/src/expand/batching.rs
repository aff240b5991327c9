//! A gather or scatter with batching axes is one without, whose index vectors start with their own batch positions.

use relit_hlo::stablehlo::{Concatenate, Convert, Gather, Iota, Kit, Scatter};
use relit_rewrite::prelude::*;

use relit_hlo::types::dims;

/// The axes that a gather and a scatter both have, under their different names.
struct Axes<'a> {
    operand_batch: &'a mut Vec<i64>,
    index_batch: &'a mut Vec<i64>,
    /// The axes of the operand that a window lacks.
    dropped: &'a mut Vec<i64>,
    index_map: &'a mut Vec<i64>,
    index_vector: i64,
}

impl Axes<'_> {
    /// Takes out the batching axes. Returns the new indices, and whether they are sorted if the old ones were.
    fn unbatch(self, indices: Value, ir: &mut Ir) -> Option<(Value, bool)> {
        require(!self.operand_batch.is_empty() && indices.ty(ir).has_static_shape())?;
        let indices = with_positions(indices, self.index_batch, self.index_vector, ir);
        self.dropped.extend(&*self.operand_batch);
        self.dropped.sort_unstable();
        self.index_map.splice(..0, self.operand_batch.drain(..));
        let stays_sorted = std::mem::take(self.index_batch).is_sorted() && self.index_map.is_sorted();
        Some((indices, stays_sorted))
    }
}

fn with_positions(mut indices: Value, batch: &[i64], index_vector: i64, ir: &mut Ir) -> Value {
    let (ty, mut shape) = (indices.ty(ir), dims(indices.ty(ir)).to_vec());
    let longest = batch.iter().map(|&axis| shape[axis as usize]).max().unwrap_or(0);
    let digits = ty.element().bit_width().unwrap_or(64) - u32::from(!ty.element().is_unsigned());
    if longest.checked_shr(digits).is_some_and(|rest| rest != 0) {
        let element = if i32::try_from(longest).is_ok() { Type::i32() } else { Type::i64() };
        indices = Convert::new(indices).result(ty.with_element(element)).value(ir);
    }
    if index_vector as usize == shape.len() {
        shape.push(1);
        indices = Kit::reshape(ir, indices, &shape);
    }
    shape[index_vector as usize] = 1;
    let column = indices.ty(ir).with_shape(&shape);
    let mut parts: Vec<_> =
        batch.iter().map(|&axis| Iota::new().iota_dimension(axis).result(column).value(ir)).collect();
    parts.push(indices);
    Concatenate::new(parts).dimension(index_vector).value(ir)
}

pub fn gather(op: Gather, ir: &mut Ir) -> Rewrite {
    let mut numbers = op.dimension_numbers(ir);
    let axes = Axes {
        operand_batch: &mut numbers.operand_batching_dims,
        index_batch: &mut numbers.start_indices_batching_dims,
        dropped: &mut numbers.collapsed_slice_dims,
        index_map: &mut numbers.start_index_map,
        index_vector: numbers.index_vector_dim,
    };
    let (indices, stays_sorted) = axes.unbatch(op.start_indices(ir), ir)?;
    op.set_start_indices(ir, indices);
    op.set_dimension_numbers(ir, numbers.attr(&relit_hlo::stablehlo::DIALECT));
    op.set_indices_are_sorted(ir, stays_sorted && op.indices_are_sorted(ir));
    Some(())
}

pub fn scatter(op: Scatter, ir: &mut Ir) -> Rewrite {
    let mut numbers = op.scatter_dimension_numbers(ir);
    let axes = Axes {
        operand_batch: &mut numbers.input_batching_dims,
        index_batch: &mut numbers.scatter_indices_batching_dims,
        dropped: &mut numbers.inserted_window_dims,
        index_map: &mut numbers.scatter_dims_to_operand_dims,
        index_vector: numbers.index_vector_dim,
    };
    let (indices, stays_sorted) = axes.unbatch(op.scatter_indices(ir), ir)?;
    op.set_scatter_indices(ir, indices);
    op.set_scatter_dimension_numbers(ir, numbers.attr(&relit_hlo::stablehlo::DIALECT));
    op.set_indices_are_sorted(ir, stays_sorted && op.indices_are_sorted(ir));
    Some(())
}
