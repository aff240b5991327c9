//! A gather is a `gather_nd` between transposes and reshapes, or a few slices.

use relit_hlo::types::other_axes;
use relit_hlo::{GatherDimensions, mhlo};
use relit_ir::tensor::BinaryOp;
use relit_ir::tensor::permutation::{inverse, pick};
use relit_ir::tensor::shape::product;
use relit_rewrite::prelude::*;

use super::Target;
use super::kit::{can_reshape, combine, convert, finish, index_type, make, pad, reshape, transpose, zero};
use crate::matchers::values::dims;

/// HLO moves a slice that would stick out back inside, where the targets fail.
pub fn skips_clamping(ir: &Ir) -> bool {
    upstream_fault!(ir, "unclamped-gather", "an index out of range fails instead of being clamped")
}

/// Whether rows of indices are known to lie between zero and `limits`.
pub fn are_inside(indices: Value, limits: &[i64], ir: &Ir) -> bool {
    let is_inside = |(index, limit): (i64, &i64)| (0..=*limit).contains(&index);
    indices.dense(ir).is_some_and(|values| values.i64s().zip(limits.iter().cycle()).all(is_inside))
}

fn clamp<T: Target>(ir: &mut Ir, indices: Value, limits: &[i64]) -> Value {
    let ty = indices.ty(ir);
    let [last, first] = [limits, &vec![0; limits.len()]].map(|row| T::Const::vector(ir, ty.element(), row));
    let raised = combine::<T>(ir, BinaryOp::Max, indices, first, ty);
    combine::<T>(ir, BinaryOp::Min, raised, last, ty)
}

/// A few pieces of rows of a matrix are a slice each, which needs no index for each element.
pub fn row_pieces<T: Target>(op: mhlo::Gather, ir: &mut Ir) -> Rewrite {
    const MOST_PIECES: i64 = 8;
    let (input, indices, sizes) = (op.operand(ir), op.start_indices(ir), op.slice_sizes(ir));
    let wanted = GatherDimensions {
        offset_dims: vec![1],
        collapsed_slice_dims: vec![0],
        start_index_map: vec![0, 1],
        index_vector_dim: 1,
        ..Default::default()
    };
    let (&[rows, columns], &[count @ 1..=MOST_PIECES, 2]) = (input.ty(ir).static_shape()?, dims(indices, ir)) else {
        return None;
    };
    let element =
        index_type(indices.ty(ir).element()).filter(|_| op.dimension_numbers(ir) == wanted && sizes[0] == 1)?;
    let indices = convert(ir, indices, element);
    let starts = clamp::<T>(ir, indices, &[rows - 1, columns - sizes[1]]);
    let (extent, ty) = (T::Const::vector(ir, element, &sizes), input.ty(ir).with_shape(&sizes));
    let mut pieces = Vec::new();
    for at in 0..count {
        let mut row = starts;
        if count > 1 {
            let operands = [starts, T::Const::indices(ir, &[at, 0]), T::Const::indices(ir, &[1, 2])];
            row = make::<T::Slice>(ir, &operands, Type::tensor(&[1, 2], element));
        }
        let start = T::squeeze(row).result(Type::tensor(&[2], element)).value(ir);
        pieces.push(make::<T::Slice>(ir, &[input, start, extent], ty));
    }
    match pieces[..] {
        [only] => finish(op, only, ir),
        _ => T::concatenate(ir, &pieces, 0).replace(op, ir),
    }
}

/// How a gather is done.
struct Plan {
    axes: GatherDimensions,
    sizes: Vec<i64>,
    /// The axes of the operand that no index moves along.
    unindexed: Vec<i64>,
    /// The axes of the indices that count slices, with those first that go with a batch of the operand.
    counting: Vec<i64>,
    /// Their sizes.
    counts: Vec<i64>,
    /// The axes of the operand that stay in a slice, in the order in which `gather_nd` gives them.
    kept: Vec<i64>,
}

impl Plan {
    fn of(op: mhlo::Gather, ir: &Ir) -> Option<Plan> {
        let (axes, sizes, indices) = (op.dimension_numbers(ir), op.slice_sizes(ir), dims(op.start_indices(ir), ir));
        require(!axes.start_index_map.is_empty() && !sizes.contains(&0))?;
        let unindexed = other_axes(sizes.len(), &[&axes.operand_batching_dims, &axes.start_index_map]);
        let batches = &axes.start_indices_batching_dims;
        let counting = [batches.clone(), other_axes(indices.len(), &[batches, &[axes.index_vector_dim]])].concat();
        let mut kept = [&axes.start_index_map[..], &unindexed].concat();
        kept.retain(|axis| !axes.collapsed_slice_dims.contains(axis));
        Some(Plan { counts: pick(indices, &counting), axes, sizes, unindexed, counting, kept })
    }

    /// `shape` with the axes of batches as one.
    fn merged(&self, shape: &[i64]) -> Vec<i64> {
        match shape.split_at(self.axes.operand_batching_dims.len()) {
            ([], _) => shape.to_vec(),
            (batches, rest) => [&[product(batches)], rest].concat(),
        }
    }

    /// The sizes of a slice along the indexed axes on which it takes several elements, each with its place in an index.
    fn runs(&self) -> Vec<(i64, i64)> {
        pick(&self.sizes, &self.axes.start_index_map).into_iter().zip(0..).filter(|&(size, _)| size > 1).collect()
    }

    fn gathered_shape(&self) -> Vec<i64> {
        let runs = self.runs().into_iter().map(|(size, _)| size).collect();
        [self.merged(&self.counts), runs, pick(&self.sizes, &self.unindexed)].concat()
    }

    /// The shape of the result, before its axes are put in order.
    fn unordered_shape(&self) -> Vec<i64> {
        [self.counts.clone(), pick(&self.sizes, &self.kept)].concat()
    }

    /// The transposition that does so.
    fn order(&self) -> Vec<i64> {
        let offsets = &self.axes.offset_dims;
        let others = other_axes(self.counts.len() + offsets.len(), &[offsets]);
        let rank_among = |axes: &[i64]| inverse(&inverse(axes));
        inverse(&[pick(&others, &rank_among(&self.counting)), pick(offsets, &rank_among(&self.kept))].concat())
    }

    /// The operand with its batches first, as one axis, and then the indexed axes.
    fn table<T: Target>(&self, input: Value, ir: &mut Ir) -> Value {
        let order = [&self.axes.operand_batching_dims[..], &self.axes.start_index_map, &self.unindexed].concat();
        let input = transpose(ir, input, &order);
        let shape = self.merged(dims(input, ir));
        reshape::<T>(ir, input, &shape)
    }

    /// One row for each slice, which says where it starts along the indexed axes.
    fn starts<T: Target>(&self, indices: Value, limits: &[i64], ir: &mut Ir) -> Value {
        let mut order = self.counting.clone();
        if order.len() < dims(indices, ir).len() {
            order.push(self.axes.index_vector_dim);
        }
        let indices = transpose(ir, indices, &order);
        let needs_clamp = !skips_clamping(ir) && !are_inside(indices, limits, ir);
        let rows = reshape::<T>(ir, indices, &[self.merged(&self.counts), vec![limits.len() as i64]].concat());
        if needs_clamp { clamp::<T>(ir, rows, limits) } else { rows }
    }

    /// Gives each row an axis for each run, along which it counts up from its start.
    fn with_runs<T: Target>(&self, mut rows: Value, ir: &mut Ir) -> Value {
        let width = self.axes.start_index_map.len() as i64;
        for (size, place) in self.runs() {
            let (mut shape, element) = (dims(rows, ir).to_vec(), rows.ty(ir).element());
            let axis = shape.len() - 1;
            shape.insert(axis, 1);
            let starts = reshape::<T>(ir, rows, &shape);
            let (mut line, mut sides) = (vec![1; shape.len()], vec![[0, 0]; shape.len()]);
            (line[axis], shape[axis], sides[axis + 1]) = (size, size, [place, width - 1 - place]);
            let steps = iota(ir, &line, element, axis);
            let filler = zero(ir, steps);
            let steps = pad(ir, steps, filler, &sides, &vec![0; shape.len()]);
            rows = combine::<T>(ir, BinaryOp::Add, starts, steps, Type::tensor(&shape, element));
        }
        rows
    }

    /// Puts the number of its batch before each row.
    fn with_batch<T: Target>(&self, rows: Value, ir: &mut Ir) -> Value {
        if self.axes.operand_batching_dims.is_empty() {
            return rows;
        }
        let (mut shape, element) = (dims(rows, ir).to_vec(), rows.ty(ir).element());
        let last = shape.len() - 1;
        let numbers = iota(ir, &[&shape[..last], &[1]].concat(), element, 0);
        shape[last] += 1;
        T::concatenate(ir, &[numbers, rows], last as i64).result(Type::tensor(&shape, element)).value(ir)
    }
}

fn iota(ir: &mut Ir, shape: &[i64], element: Type, axis: usize) -> Value {
    mhlo::Iota::new().iota_dimension(axis as i64).result(Type::tensor(shape, element)).value(ir)
}

/// It must take the whole of each axis that no index moves along.
pub fn gather<T: Target>(op: mhlo::Gather, ir: &mut Ir) -> Rewrite {
    let (input, indices, plan) = (op.operand(ir), op.start_indices(ir), Plan::of(op, ir)?);
    let (whole, element) = (input.ty(ir).static_shape()?, index_type(indices.ty(ir).element())?);
    require(pick(whole, &plan.unindexed) == pick(&plan.sizes, &plan.unindexed))?;
    let has_rows = (plan.axes.index_vector_dim as usize) < dims(indices, ir).len();
    require(can_reshape(&plan.gathered_shape(), &plan.unordered_shape()))?;
    require(has_rows && plan.runs().is_empty() || can_reshape(&[], &plan.counts))?;
    require(plan.axes.operand_batching_dims.is_empty() || indices.ty(ir).has_static_shape())?;
    require(!has_rows || dims(indices, ir)[plan.axes.index_vector_dim as usize] != DYNAMIC)?;
    let room = |&axis: &i64| whole[axis as usize] - plan.sizes[axis as usize];
    let limits: Vec<i64> = plan.axes.start_index_map.iter().map(room).collect();

    let indices = convert(ir, indices, element);
    let table = plan.table::<T>(input, ir);
    let rows = plan.starts::<T>(indices, &limits, ir);
    let rows = plan.with_runs::<T>(rows, ir);
    let rows = plan.with_batch::<T>(rows, ir);
    let gathered = T::gather_nd(table, rows).result(input.ty(ir).with_shape(&plan.gathered_shape())).value(ir);
    let unordered = reshape::<T>(ir, gathered, &plan.unordered_shape());
    let result = transpose(ir, unordered, &plan.order());
    finish(op, result, ir)
}
