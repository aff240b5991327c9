//! Marks the arguments of a replicated program that are the same in every replica: values from outside the replicate,
//! and mirrored variables.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Replicate};
use relit_tpu::metadata::SAME_IN_ALL_REPLICAS;

use crate::marks::{self, MIRRORED};
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-annotate-parameter-replication", "Mark the arguments that all replicas have alike", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    // Several clusters may run one function, and all must agree.
    let mut shared = Vec::new();
    for cluster in module.walk::<ClusterFunc>(ir) {
        if let Some(replicate) = cluster.enclosing::<Replicate>(ir) {
            shared.push((wrappers::program_of(cluster, ir)?, shared_operands(cluster, replicate, ir)));
        }
    }
    for (program, lists) in crate::grouped(shared) {
        let indices = (0..lists[0].len()).filter(|&index| lists.iter().all(|list| list[index]));
        marks::set_on_args(program, SAME_IN_ALL_REPLICAS, indices.map(|index| (index, Some(Attr::bool(true)))), ir);
    }
    Ok(())
}

fn shared_operands(cluster: ClusterFunc, replicate: Replicate, ir: &Ir) -> Vec<bool> {
    let mirrored: Set<i64> = replicate.read::<Vec<i64>>(ir, MIRRORED).into_iter().flatten().collect();
    let source = |value: &Value| {
        let op = value.defining_op(ir).filter(|op| op.is::<tf::Identity>(ir) || op.is::<tf::ReadVariableOp>(ir))?;
        op.operands(ir).first().copied()
    };
    let is_shared = |value: Value| match value.argument_of(ir) == Some(replicate.body_block(ir)) {
        true => mirrored.contains(&(value.index(ir) as i64)),
        false => !replicate.body(ir).defines(ir, value),
    };
    cluster.args(ir).iter().map(|&operand| std::iter::successors(Some(operand), source).any(is_shared)).collect()
}
