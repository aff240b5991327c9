//! Gathering and scattering.

use relit_numerics::{Indexing, Round, put, rounds, take};

use super::prelude::*;
use super::reduction::{Body, operator_of};
use crate::stablehlo::{DynamicGather, Gather, Scatter, TorchIndexSelect};
use crate::{GatherDimensions, ScatterDimensions};

impl From<GatherDimensions> for Indexing {
    fn from(dimensions: GatherDimensions) -> Indexing {
        Indexing {
            window_axes: axes(&dimensions.offset_dims),
            collapsed_axes: axes(&dimensions.collapsed_slice_dims),
            batch_axes: [axes(&dimensions.operand_batching_dims), axes(&dimensions.start_indices_batching_dims)],
            indexed_axes: axes(&dimensions.start_index_map),
            vector_axis: dimensions.index_vector_dim as usize,
        }
    }
}

impl From<ScatterDimensions> for Indexing {
    fn from(dimensions: ScatterDimensions) -> Indexing {
        Indexing {
            window_axes: axes(&dimensions.update_window_dims),
            collapsed_axes: axes(&dimensions.inserted_window_dims),
            batch_axes: [axes(&dimensions.input_batching_dims), axes(&dimensions.scatter_indices_batching_dims)],
            indexed_axes: axes(&dimensions.scatter_dims_to_operand_dims),
            vector_axis: dimensions.index_vector_dim as usize,
        }
    }
}

fn gather_sized(op: Gather, ir: &Ir, args: &Operands, sizes: &[i64]) -> Computed {
    let (operand, indices) = (args.tensor(op.operand(ir))?, args.tensor(op.start_indices(ir))?);
    Indexing::from(op.dimension_numbers(ir)).gather(operand, indices, sizes).or_undefined(MISFIT)
}

pub fn gather(op: Gather, ir: &Ir, args: &Operands) -> Computed {
    gather_sized(op, ir, args, &op.slice_sizes(ir))
}

pub fn dynamic_gather(op: DynamicGather, ir: &Ir, args: &Operands) -> Computed {
    gather_sized(Gather::wrap(*op), ir, args, &args.ints(op.slice_sizes(ir))?)
}

pub fn torch_index_select(op: TorchIndexSelect, ir: &Ir, args: &Operands) -> Computed {
    let (operand, index) = (args.tensor(op.operand(ir))?, args.tensor(op.index(ir))?);
    let batch = if op.batch_dims(ir) < 0 { op.batch_dims(ir) + index.rank() as i64 } else { op.batch_dims(ir) };
    let picked = shape::axis(op.dim(ir), operand.rank()).and_then(|axis| operand.gather(index, axis, batch as usize));
    picked.or_undefined("an index is out of bounds")
}

/// Updates that fall outside are skipped. Those with one target are made in order.
pub fn scatter(op: Scatter, ir: &Ir, args: &Operands, machine: &mut Machine) -> Tensors {
    let body = Body(op.update_computation(ir));
    let (inputs, updates) = (body.promote(op.inputs(ir), ir, args)?, body.promote(op.updates(ir), ir, args)?);
    let (indexing, indices) = (Indexing::from(op.scatter_dimension_numbers(ir)), args.tensor(op.scatter_indices(ir))?);
    let targets = indexing.targets(inputs[0].shape(), indices, updates[0].shape()).or_undefined(MISFIT)?;
    let rounds = rounds(&targets, inputs[0].len()).valid()?;
    (rounds.len() < 2 || !op.unique_indices(ir)).or_undefined("its indices are not unique")?;
    if rounds.len() > 1 && operator_of(body.0, ir).is_none() {
        args.note_unspecified();
    }
    update_in_rounds(body, inputs, &rounds, &updates, machine)
}

pub(super) fn update_in_rounds(
    body: Body,
    inputs: Vec<Tensor<'static>>,
    rounds: &[Round],
    updates: &[Tensor],
    machine: &mut Machine,
) -> Tensors {
    rounds.iter().try_fold(inputs, |inputs, Round { sources, targets }| {
        let operands = inputs.iter().map(|x| take(x, targets)).chain(updates.iter().map(|x| take(x, sources)));
        let combined = machine.run_elementwise(body.0, operands.collect::<Option<_>>().or_undefined(MISFIT)?)?;
        inputs.into_iter().zip(combined).map(|(input, values)| put(input, targets, &values).valid()).collect()
    })
}
