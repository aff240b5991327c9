//! Gives a program the old value of each variable that it only writes, so that the variable can be updated in place.

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_ir::Dominance;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Replicate};

use super::{only_write, unique};
use crate::wrappers;

pub static PASS: Pass = pass!("tf-tpu-resource-read-for-write", "Read the variables that a cluster only writes", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (users, mut dominance) = (users_of_functions(module, ir), Dominance::default());
    for cluster in module.walk::<ClusterFunc>(ir) {
        let program = ir.find_symbol::<Function>(cluster, cluster.func(ir));
        let Some((program, entry)) = program.filter(|it| users[it].len() == 1).and_then(|it| Some((it, it.entry(ir)?)))
        else {
            continue;
        };
        let anchor = wrappers::anchor(*cluster, ir);
        let mut unread = only_written(cluster, ir);
        unread.retain(|&(handle, _)| dominance.value_dominates(ir, handle, anchor));
        ir.cursor_before(anchor);
        for &(handle, ty) in &unread {
            let old = tf::ReadVariableOp::new(handle).result(ty).value(ir);
            ir.push_operand(cluster, old);
            ir.add_arg(entry, ty, cluster.location(ir));
        }
        program.set_signature(ir, entry.arg_types(ir), program.outputs(ir));
    }
    Ok(())
}

/// The variables that get one result of `cluster` and give it no operand, each with the type of that result.
fn only_written(cluster: ClusterFunc, ir: &Ir) -> Vec<(Value, Type)> {
    let replicated = cluster.enclosing::<Replicate>(ir).map_or(&[][..], |replicate| replicate.operands(ir));
    let reads = cluster.args(ir).iter().chain(replicated).filter_map(|&value| ir.producer::<tf::ReadVariableOp>(value));
    let read: Set<Value> = reads.map(|read| read.resource(ir)).collect();
    let written = |result: Option<Value>| Some((only_write(result?, ir)?.resource(ir), result?.ty(ir)));
    let mut writes = unique(wrappers::anchor_results(*cluster, ir).into_iter().filter_map(written));
    writes.retain(|(handle, _)| !read.contains(handle));
    writes
}
