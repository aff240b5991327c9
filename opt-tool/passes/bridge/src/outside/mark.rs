//! Marks for the host the ops of each cluster that XLA cannot compile, if the cluster allows that, and all ops that
//! share a variant with a marked op, since a variant cannot be sent.

use std::sync::LazyLock;

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::Cluster;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::marks::{ON_HOST, SOFT_PLACEMENT, is_on_host};

pub static PASS: Pass =
    pass!("tf-mark-ops-for-outside-compilation", "Mark the ops of clusters that must run on the host", run);

static COMPILABLE: LazyLock<Set<&str>> =
    LazyLock::new(|| include_str!("compilable.txt").lines().skip(1).flat_map(str::split_whitespace).collect());

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for cluster in module.walk::<Cluster>(ir) {
        let ops = cluster.body(ir).walk::<Op>(ir);
        let unsupported: Vec<Op> = ops.iter().copied().filter(|&op| !is_compilable(op, ir)).collect();
        let may_move = cluster.read(ir, SOFT_PLACEMENT) == Some(true);
        if may_move {
            unsupported.into_iter().zip(0..).for_each(|(op, number)| ir.set_attr(op, ON_HOST, format!("auto{number}")));
        } else {
            let message = "isn't compilable for TPU device. enable soft_device_placement option to run on CPU";
            Diagnostic::all(
                unsupported.into_iter().filter(|&op| !is_on_host(op, ir)).map(|op| Err(op.error(ir, message))),
            )?;
        }
        follow_variants(cluster, &ops, ir);
        for op in ops.into_iter().filter(|_| may_move) {
            // It goes with the op around it.
            if op.has_attr(ir, ON_HOST) && op.parent(ir).is_some_and(|parent| is_on_host(parent, ir)) {
                ir.remove_attr(op, ON_HOST);
            }
        }
    }
    Ok(())
}

fn is_compilable(op: Op, ir: &Ir) -> bool {
    let has_strings = |value: &Value| {
        tf_type::is_string(value.ty(ir)) || tf_type::subtypes(value.ty(ir)).into_iter().any(tf_type::is_string)
    };
    // XLA drops an assertion, strings and all.
    !tf::is_tf_op(op, ir)
        || op.is::<tf::Assert>(ir)
        || COMPILABLE.contains(op.def(ir).mnemonic()) && !op.operands(ir).iter().chain(op.results(ir)).any(has_strings)
}

fn follow_variants(cluster: Cluster, ops: &[Op], ir: &mut Ir) {
    let mut pending: Vec<Op> = ops.iter().copied().filter(|op| op.has_attr(ir, ON_HOST)).collect();
    while let Some(op) = pending.pop() {
        let is_variant = |value: &Value| tf_type::is_variant(value.ty(ir));
        let inputs = op.operands(ir).iter().copied().chain(op.captures(ir)).filter(is_variant);
        let users = op.results(ir).iter().copied().filter(is_variant).flat_map(|result| result.users(ir));
        for other in inputs.filter_map(|input| input.defining_op(ir)).chain(users).collect::<Vec<_>>() {
            if cluster.contains(ir, other) && !other.has(ir, Flags::TERMINATOR) && !is_on_host(other, ir) {
                ir.set_attr(other, ON_HOST, "auto");
                pending.push(other);
            }
        }
    }
}
