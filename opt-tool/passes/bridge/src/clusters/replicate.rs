//! Putting a new cluster into a `tf_device.replicate`, which takes the place of the boundary ops around it.

use relit_analysis::outline::remap_operands;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, TPUPartitionedInputV2, TPUPartitionedOutputV2, TPUReplicatedInput};
use relit_tensorflow_dialects::tf_device::{Cluster, Replicate, Return};

use crate::marks::MIRRORED;
use crate::wrappers;

/// Far above any real system; it keeps a short line from asking for any amount of memory.
const MOST_REPLICAS: usize = 1 << 20;

/// Returns the replicate, or the cluster if one replica needs none.
pub fn replicate(cluster: Cluster, replicas: usize, cores: usize, ir: &mut Ir) -> Result<Op, Diagnostic> {
    if !(1..=MOST_REPLICAS).contains(&replicas) {
        let bound = if replicas == 0 { "least 1".to_owned() } else { format!("most {MOST_REPLICAS}") };
        return Err(cluster.plain_error(ir, format_args!("requires 'num_replicas' int attribute to be at {bound}")));
    }
    let results = cluster.results(ir).to_vec();
    let splitters = results.iter().map(|&result| splitters(result, replicas, ir)).collect::<Result<Vec<_>, _>>()?;
    if replicas == 1 {
        return Ok(*cluster);
    }
    let (inputs, joiners) = inputs(cluster, replicas, cores, ir)?;
    let (packed, replicated): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|input| input.is_packed(ir));
    let returned: Vec<Type> = (results.iter().zip(&splitters))
        .flat_map(|(result, splitters)| splitters.first().map_or(vec![result.ty(ir)], |it| it.result_types(ir)))
        .collect();
    ir.cursor_before(cluster);
    let lists: Vec<Vec<Value>> = replicated.iter().map(|input| input.inputs(ir).to_vec()).collect();
    let shared: Vec<Value> = packed.iter().map(|input| input.inputs(ir)[0]).collect();
    let op = wrappers::replicate(replicas, &lists, &shared, &returned, ir);
    fill(op, cluster, &[replicated, packed].concat(), &joiners, ir);

    let mut outputs = op.results(ir).to_vec().into_iter();
    let mut values = Vec::new();
    for (result, splitters) in results.into_iter().zip(splitters) {
        let width = splitters.first().map_or(1, |splitter| splitter.results(ir).len());
        let own: Vec<Value> = outputs.by_ref().take(width * replicas).collect();
        values.extend(return_result(result, &splitters, &own, ir));
    }
    Return::new(values).insert(ir);
    Ok(*op)
}

/// The replicated inputs of the cluster, and the ops that join some of those into one value for all cores.
fn inputs(
    cluster: Cluster,
    replicas: usize,
    cores: usize,
    ir: &Ir,
) -> Result<(Vec<TPUReplicatedInput>, Vec<TPUPartitionedInputV2>), Diagnostic> {
    let (mut inputs, mut joiners) = (Vec::new(), Vec::new());
    for value in cluster.captures(ir) {
        inputs.extend(ir.producer::<TPUReplicatedInput>(value));
        if let Some(joiner) = ir.producer::<TPUPartitionedInputV2>(value) {
            let (count, before) = (joiner.inputs(ir).len(), inputs.len());
            ensure!(joiner, ir, count == cores, "requires {cores} operands but found {count}");
            inputs.extend(joiner.inputs(ir).iter().filter_map(|&part| ir.producer::<TPUReplicatedInput>(part)));
            joiners.extend((inputs.len() > before).then_some(joiner));
        }
    }
    let mut seen = Set::new();
    inputs.retain(|input| seen.insert(**input));
    for input in &inputs {
        let expected = if input.is_packed(ir) { 1 } else { replicas };
        ensure!(input, ir, input.inputs(ir).len() == expected, "requires {expected} operands");
    }
    Ok((inputs, joiners))
}

/// Moves the cluster into `op`, whose arguments stand for `inputs`. Leaves the cursor at the end of its block.
fn fill(
    op: Replicate,
    cluster: Cluster,
    inputs: &[TPUReplicatedInput],
    joiners: &[TPUPartitionedInputV2],
    ir: &mut Ir,
) {
    let mirrored: Vec<i64> = (0..).zip(inputs).filter(|(_, it)| it.is_mirrored_variable(ir)).map(|it| it.0).collect();
    if !mirrored.is_empty() {
        ir.set_attr(op, MIRRORED, Attr::i64_list(&mirrored));
    }
    let mut inside = Mapping::new();
    inputs.iter().zip(op.body(ir).args(ir)).for_each(|(input, &arg)| inside.insert(input.output(ir), arg));
    ir.set_cursor(Place::End(op.body_block(ir)));
    joiners.iter().for_each(|&joiner| _ = ir.clone_op(joiner, &mut inside));
    ir.insert(*cluster);
    remap_operands(ir, cluster.body(ir), &inside);
    for &joiner in joiners {
        if joiner.is_unused(ir) {
            ir.erase(joiner);
        }
    }
}

/// The op that splits `result` among the cores of each replica, or none at all. Identities before those are bypassed.
fn splitters(result: Value, replicas: usize, ir: &mut Ir) -> Result<Vec<TPUPartitionedOutputV2>, Diagnostic> {
    let outputs: Vec<tf::TPUReplicatedOutput> = result.users(ir).filter_map(|user| user.cast(ir)).collect();
    let mut splitters = Vec::new();
    for output in outputs {
        ensure!(output, ir, replicas == 1 || output.outputs(ir).len() == replicas, "requires {replicas} results");
        let own: Vec<_> = output.outputs(ir).to_vec().into_iter().filter_map(|value| splitter_of(value, ir)).collect();
        let Some(first) = own.first() else { continue };
        if own.len() != replicas {
            let message =
                format!("expected zero or {replicas} 'TPUPartitionedOutput' op(s), instead got {}", own.len());
            return Err(first.plain_error(ir, message));
        }
        let are_alike = own.iter().all(|other| other.result_types(ir) == first.result_types(ir));
        ensure!(first, ir, are_alike && splitters.is_empty(), "must split a result in one way for all replicas");
        splitters = own;
    }
    Ok(splitters)
}

fn splitter_of(value: Value, ir: &mut Ir) -> Option<TPUPartitionedOutputV2> {
    let next = |value: &Value| Some(value.only_user::<tf::Identity>(ir)?.output(ir));
    let chain: Vec<Value> = std::iter::successors(Some(value), next).collect();
    let splitter: TPUPartitionedOutputV2 = chain.last()?.only_user(ir)?;
    splitter.set_inputs(ir, value);
    for identity in chain[1..].iter().rev() {
        ir.erase(identity.defining_op(ir)?);
    }
    Some(splitter)
}

/// Gives the users of a result of the cluster the replicate's `outputs`, and returns what its block is to return.
fn return_result(result: Value, splitters: &[TPUPartitionedOutputV2], outputs: &[Value], ir: &mut Ir) -> Vec<Value> {
    let Some(&first) = splitters.first() else {
        for output in result.users(ir).filter(|user| user.is::<tf::TPUReplicatedOutput>(ir)).collect::<Vec<_>>() {
            ir.replace(output, outputs);
        }
        // A plain use sees the first replica.
        ir.replace_all_uses(result, outputs[0]);
        return vec![result];
    };
    let inner = NewOp::like(first, ir).results(first.result_types(ir)).insert(ir);
    ir.set_operands(inner, [result]);
    for (replica, &splitter) in splitters.iter().enumerate() {
        ir.replace(splitter, Vec::from_iter(outputs.iter().copied().skip(replica).step_by(splitters.len())));
    }
    inner.results(ir).to_vec()
}
