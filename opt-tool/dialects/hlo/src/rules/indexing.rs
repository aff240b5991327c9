//! Gather and scatter. Both walk windows of an operand, so they check their dimension numbers alike.

use super::prelude::*;
use super::reduction;
use crate::GatherDimensions;
use crate::stablehlo::{DynamicGather, Gather, Scatter};

/// A list of axes, with the name of its field.
type Axes<'a> = (&'static str, &'a [i64]);

/// The dimension numbers of either op.
struct Numbers<'a> {
    /// The axes of the result or of the updates that run through a window.
    window: Axes<'a>,
    /// The axes of the operand along which a window has just one element.
    dropped: Axes<'a>,
    operand_batch: Axes<'a>,
    index_batch: Axes<'a>,
    index_map: Axes<'a>,
    index_vector: i64,
    /// What messages call the indices, and how they complain of a list of axes.
    indices: &'static str,
    complain: fn(name: &str, demand: &str, axes: String) -> String,
}

fn in_range((name, axes): Axes, rank: usize, whose: &str) -> Check {
    let outside = |axis| {
        Err(format!("Expects each element of {name} to be in range [0, {whose}) i.e. [0, {rank}). got: {axis}."))
    };
    axes.iter().find(|&&axis| !is_axis(axis, rank)).map_or(Ok(()), outside)
}

impl Numbers<'_> {
    fn require(&self, holds: bool, (name, axes): Axes, demand: &str) -> Check {
        if holds { Ok(()) } else { Err((self.complain)(name, demand, comma_list(axes))) }
    }

    fn sorted(&self, axes: Axes) -> Check {
        self.require(axes.1.is_sorted(), axes, "be sorted")
    }

    fn unique(&self, axes: Axes) -> Check {
        self.require(first_repeat(axes.1).is_none(), axes, "not repeat")
    }

    fn check_index_vector(&self, indices: &[i64]) -> Check {
        let (axis, rank) = (self.index_vector, indices.len());
        demand!(
            is_axis(axis, rank + 1),
            "Expects index_vector_dim to be in range [0, rank-of('{}')] i.e. [0, {rank}]. got: {axis}.",
            self.indices
        );
        Ok(())
    }

    /// The length of an index vector.
    fn index_length(&self, indices: &[i64]) -> i64 {
        indices.get(self.index_vector as usize).copied().unwrap_or(1)
    }

    /// The axes of the indices that tell one window from another.
    fn batch_axes(&self, indices: &[i64]) -> Vec<i64> {
        types::other_axes(indices.len(), &[&[self.index_vector]])
    }

    fn check_window(&self, rank: usize, whose: &str) -> Check {
        self.sorted(self.window)?;
        self.unique(self.window)?;
        in_range(self.window, rank, whose)
    }

    fn check_operand_axes(&self, operand: &[i64]) -> Check {
        distinct_axes(self.dropped, self.operand_batch)?;
        for axes in [self.dropped, self.operand_batch] {
            self.sorted(axes)?;
            in_range(axes, operand.len(), "rank-of('operand')")?;
        }
        Ok(())
    }

    fn check_batches(&self, operand: &[i64], indices: &[i64]) -> Check {
        let ((name, axes), (operand_name, operand_axes)) = (self.index_batch, self.operand_batch);
        self.unique(self.index_batch)?;
        in_range(self.index_batch, indices.len(), &format!("rank-of('{}')", self.indices))?;
        demand!(
            !axes.contains(&self.index_vector),
            "expects {name} not to include index_vector_dim {}.",
            self.index_vector
        );
        demand!(axes.len() == operand_axes.len(), "{operand_name} and {name} should have the same size.");
        for (at, (a, b)) in pick(operand, operand_axes).into_iter().zip(pick(indices, axes)).enumerate() {
            demand!(
                compatible_dims(a, b),
                "{operand_name}[{at}] and {name}[{at}] must have compatible sizes, but got {a} and {b}."
            );
        }
        Ok(())
    }

    fn check_index_map(&self, operand: &[i64]) -> Check {
        distinct_axes(self.index_map, self.operand_batch)?;
        in_range(self.index_map, operand.len(), "rank-of('operand')")
    }

    /// The axes of the operand that a window keeps.
    fn kept_axes(&self, operand: &[i64]) -> Vec<i64> {
        types::other_axes(operand.len(), &[self.dropped.1, self.operand_batch.1])
    }
}

pub fn gather(op: Gather, ir: &Ir) -> Inferred {
    let sizes = op.slice_sizes(ir);
    gathered(op, ir, sizes.len() as i64, Some(sizes))
}

pub fn dynamic_gather(op: DynamicGather, ir: &Ir) -> Inferred {
    let sizes = op.slice_sizes(ir);
    gathered(Gather::wrap(*op), ir, dims_of(sizes, ir)[0], sizes.ints(ir))
}

/// The result of a gather with `count` slice sizes, which may be known.
fn gathered(op: Gather, ir: &Ir, count: i64, sizes: Option<Vec<i64>>) -> Inferred {
    let (operand_type, index_type) = (op.operand(ir).ty(ir), op.start_indices(ir).ty(ir));
    let (operand, indices, given): (_, _, GatherDimensions) =
        (dims(operand_type), dims(index_type), op.dimension_numbers(ir));
    let numbers = Numbers {
        window: ("offset_dims", &given.offset_dims),
        dropped: ("collapsed_slice_dims", &given.collapsed_slice_dims),
        operand_batch: ("operand_batching_dims", &given.operand_batching_dims),
        index_batch: ("start_indices_batching_dims", &given.start_indices_batching_dims),
        index_map: ("start_index_map", &given.start_index_map),
        index_vector: given.index_vector_dim,
        indices: "start_indices",
        complain: |name, demand, axes| format!("expects {name} to {demand}, got: [{axes}]"),
    };
    let [offsets, collapsed, batched] = [numbers.window, numbers.dropped, numbers.operand_batch].map(|it| it.1.len());
    let rank = operand.len();
    demand!(
        offsets + collapsed + batched == rank,
        "offset_dims size ({offsets}) plus collapse_slice_dims size ({collapsed}) plus operand_batching_dims size \
         ({batched}) is not equal to operand rank ({rank})"
    );
    numbers.check_index_vector(indices)?;
    let (mapped, length) = (given.start_index_map.len(), numbers.index_length(indices));
    demand!(
        compatible_dims(mapped as i64, length),
        "start_index_map size ({mapped}) is not equal to size of index dimension ({}) of start_indices ({length})",
        given.index_vector_dim
    );
    let batch = pick(&extents(index_type), &numbers.batch_axes(indices));
    numbers.check_window(batch.len() + offsets, "implied-result-rank")?;
    numbers.check_operand_axes(operand)?;
    numbers.check_batches(operand, indices)?;
    numbers.check_index_map(operand)?;
    demand!(count == rank as i64, "slice_sizes size ({count}) not equal to operand rank ({rank})");
    sizes.iter().try_for_each(|sizes| check_slice_sizes(&numbers, sizes, operand))?;

    let window = pick(&sizes.unwrap_or_else(|| vec![DYNAMIC; rank]), &numbers.kept_axes(operand));
    let mut result = batch;
    for (&axis, size) in given.offset_dims.iter().zip(window) {
        result.insert(axis as usize, Extent::of(size));
    }
    Ok(vec![types::tensor(&result, operand_type.element(), index_type)])
}

fn check_slice_sizes(numbers: &Numbers, sizes: &[i64], operand: &[i64]) -> Check {
    for (name, axes) in [numbers.dropped, numbers.operand_batch] {
        if let Some(size) = pick(sizes, axes).into_iter().find(|&size| size > 1) {
            return Err(format!(
                "Expects that for each dim in {name}, slice_sizes[dim] should be <= 1, but got {size}"
            ));
        }
    }
    for (axis, (&size, &whole)) in sizes.iter().zip(operand).enumerate() {
        demand!(
            size >= 0 && (whole == DYNAMIC || size <= whole),
            "slice size ({size}) is out of bounds for operand dimension ({whole}) at index {axis}"
        );
    }
    Ok(())
}

pub fn scatter(op: Scatter, ir: &Ir) -> Inferred {
    let accumulators = returned(op.update_computation(ir), ir);
    Ok(op.inputs(ir).iter().zip(accumulators).map(|(input, ty)| input.ty(ir).with_element(ty.element())).collect())
}

pub fn verify_scatter(op: Scatter, ir: &Ir) -> Check {
    let (inputs, update_types) = (ir.types_of(op.inputs(ir)), ir.types_of(op.updates(ir)));
    demand!(
        !inputs.is_empty() && op.operands(ir).len() % 2 == 1,
        "expects as many updates as inputs, and at least one"
    );
    let (operand, indices, updates) = (dims(inputs[0]), dims_of(op.scatter_indices(ir), ir), dims(update_types[0]));
    let given = op.scatter_dimension_numbers(ir);
    let numbers = Numbers {
        window: ("update_window_dims", &given.update_window_dims),
        dropped: ("inserted_window_dims", &given.inserted_window_dims),
        operand_batch: ("input_batching_dims", &given.input_batching_dims),
        index_batch: ("scatter_indices_batching_dims", &given.scatter_indices_batching_dims),
        index_map: ("scatter_dims_to_operand_dims", &given.scatter_dims_to_operand_dims),
        index_vector: given.index_vector_dim,
        indices: "scatter_indices",
        complain: |name, demand, axes| format!("Expects {name} to {demand}; got: [{axes}]."),
    };
    demand!(inputs.iter().all(|&ty| compatible_shapes(dims(ty), operand)), "Not all inputs have compatible shapes.");
    demand!(
        update_types.iter().all(|&ty| compatible_shapes(dims(ty), updates)),
        "Not all updates have compatible shapes."
    );
    numbers.check_index_vector(indices)?;
    let scalars: Vec<_> = update_types.iter().map(|ty| Type::tensor(&[], ty.element())).collect();
    reduction::check_reducer(op.update_computation(ir), ir, &inputs, &scalars, &[])?;

    let batch = pick(indices, &numbers.batch_axes(indices));
    let rank = batch.len() + given.update_window_dims.len();
    demand!(
        updates.len() == rank,
        "expects updates tensor must be of rank {rank} ( == rank-of('scatter_indices') - 1 + \
         size-of('update_window_dims'), where 'scatter_indices' is expanded by a trailing 1 dimension if \
         'index_vector_dim' == rank-of('scatter_indices')), but got {}.",
        updates.len()
    );
    let listed: usize = [numbers.window, numbers.dropped, numbers.operand_batch].iter().map(|it| it.1.len()).sum();
    demand!(
        listed == operand.len(),
        "Expects rank-of operand to match size-of('update_window_dims') + size-of('inserted_window_dims') + \
         size-of('input_batching_dims') i.e. {listed} but got {}.",
        operand.len()
    );
    numbers.check_window(rank, "rank-of('updates')")?;
    numbers.check_operand_axes(operand)?;
    numbers.check_batches(operand, indices)?;
    let (mapped, length) = (given.scatter_dims_to_operand_dims.len(), numbers.index_length(indices));
    demand!(
        compatible_dims(mapped as i64, length),
        "Scatter op has {mapped} elements in scatter_dims_to_operand_dims and the bound of dimension \
         index_vector_dim={} of scatter_indices is {length}. These two numbers must be equal.",
        given.index_vector_dim
    );
    numbers.check_index_map(operand)?;
    check_updates(&numbers, updates, &pick(operand, &numbers.kept_axes(operand)), &batch)
}

fn check_updates(numbers: &Numbers, updates: &[i64], largest_window: &[i64], batch: &[i64]) -> Check {
    for (&axis, &whole) in numbers.window.1.iter().zip(largest_window) {
        let size = updates[axis as usize];
        demand!(
            whole == DYNAMIC || size <= whole,
            "expects bounds of the window dimensions of updates to not exceed the bounds of the corresponding \
             dimensions of operand. For dimension {axis}, updates bound is {size}, operand bound is {whole}."
        );
    }
    for (axis, &count) in types::other_axes(updates.len(), &[numbers.window.1]).into_iter().zip(batch) {
        let size = updates[axis as usize];
        demand!(
            compatible_dims(size, count),
            "expects bounds of the scatter dimensions of updates to be same as the bounds of the corresponding \
             dimensions of scatter indices. For scatter dimension {axis}, updates bound is {size} , \
             scatter_indices bound is {count}."
        );
    }
    Ok(())
}
