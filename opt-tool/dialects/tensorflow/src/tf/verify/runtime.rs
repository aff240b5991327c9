//! Ops on handles, and ops of particular runtimes.

use super::*;
use crate::tf::{
    IfrtCall, ParseExampleV2, PwStreamResults, TPUExecuteAndUpdateVariables, TPUPartitionedInputV2, TfrtGetResource,
};
use crate::tf_type::{is_resource, only_subtype};

pub fn one_subtype(op: Op, ir: &Ir, kind: &str) -> Verdict {
    ensure!(
        op,
        ir,
        only_subtype(op.result_type(ir)).is_some(),
        "must have exactly one subtype in the result {kind} type"
    );
    Ok(())
}

pub fn ifrt_call(op: IfrtCall, ir: &Ir) -> Verdict {
    ensure!(
        op,
        ir,
        !op.operands(ir).iter().any(|arg| is_resource(arg.ty(ir))),
        "does not support passing '!tf.resource' values as arguments"
    );
    ensure!(
        op,
        ir,
        !op.result_types(ir).into_iter().any(is_resource),
        "does not support returning '!tf.resource' values as results"
    );
    let (indices, count) = (op.variable_arg_indices(ir), op.operands(ir).len() as i64);
    ensure!(op, ir, indices.is_sorted(), "variable_arg_indices must be sorted in ascending order");
    for index in indices {
        ensure!(
            op,
            ir,
            (0..count).contains(&index),
            "variable index {index} is out of range (total number of inputs: {count})"
        );
    }
    Ok(())
}

pub fn parse_example(op: ParseExampleV2, ir: &Ir) -> Verdict {
    let (dense, sparse) = (op.dense_defaults(ir).len(), op.sparse_values(ir).len());
    let lengths = [
        (op.dense_values(ir).len(), dense, "output 'dense_values' should have same length as attribute 'Tdense'"),
        (
            op.num_sparse(ir) as usize,
            sparse,
            "attribute 'num_sparse' should be the same as the length of attribute 'sparse_types'",
        ),
        (
            op.sparse_indices(ir).len(),
            sparse,
            "output 'sparse_indices' should have same length as attribute 'sparse_types'",
        ),
        (
            op.sparse_shapes(ir).len(),
            sparse,
            "output 'sparse_shapes' should have same length as attribute 'sparse_types'",
        ),
        (
            op.ragged_values(ir).len(),
            op.ragged_row_splits(ir).len(),
            "attribute 'ragged_value_types' should have same length as attribute 'ragged_split_types'",
        ),
    ];
    for (actual, wanted, message) in lengths {
        ensure_plain!(op, ir, actual == wanted, "{message}");
    }
    Ok(())
}

pub fn stream_results(op: PwStreamResults, ir: &Ir) -> Verdict {
    let (args, names) = (op.operands(ir).len(), op.names(ir).len());
    ensure!(
        op,
        ir,
        args == names,
        "has a mismatch between the number of arguments and their names ({args} vs. {names})"
    );
    Ok(())
}

pub fn variable_updates(op: TPUExecuteAndUpdateVariables, ir: &Ir) -> Verdict {
    let handles = op.args(ir).iter().filter(|arg| is_resource(arg.ty(ir))).count();
    let lists = [("reads", op.device_var_reads_indices(ir), 0), ("updates", op.device_var_updates_indices(ir), -1)];
    for (kind, indices, least) in lists {
        let subject = format_args!("requires 'device_var_{kind}_indices' to");
        let count = indices.len();
        ensure!(
            op,
            ir,
            count == handles,
            "{subject} be the same size as number of resource handles in 'args' ({handles}), but got {count}"
        );
        for (at, index) in indices.into_iter().enumerate() {
            ensure!(
                op,
                ir,
                index >= least,
                "{subject} contain values of at least {least}, but got {index} at index {at}"
            );
        }
    }
    Ok(())
}

pub fn partitioned_input(op: TPUPartitionedInputV2, ir: &Ir) -> Verdict {
    let (dims, given) = (op.partition_dims(ir), op.operands(ir).len() as i64);
    let wanted = if op.is_packed(ir) { 1 } else { dims.iter().fold(1i64, |all, &size| all.saturating_mul(size)) };
    let is_replicated = dims.is_empty() && !op.is_packed(ir);
    ensure!(op, ir, is_replicated || given == wanted, "expected {wanted} inputs, got {given}");
    Ok(())
}

pub fn get_resource(op: TfrtGetResource, ir: &Ir) -> Verdict {
    let lengths = [op.indices(ir).len(), op.shared_name(ir).len(), op.container(ir).len()];
    let agree = lengths == [op.results(ir).len(); 3];
    ensure_plain!(op, ir, agree, "length of attribute arrays do not match the number of results");
    Ok(())
}
