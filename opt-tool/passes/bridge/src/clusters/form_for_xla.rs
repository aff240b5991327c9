//! Puts a cluster around each outermost call that is marked for compilation. The calls that lead to those must stay
//! calls, since each is placed on its own, so their callees are marked against inlining.

use relit_analysis::placement;
use relit_core_dialects::builtin::Module;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::Cluster;

use crate::marks::{DEVICE_TYPE, SOFT_PLACEMENT};

pub static PASS: Pass = pass!("tf-xla-cluster-formation", "Put calls that are marked for XLA into clusters", run);

/// Whether the runtime starts `function`.
pub(crate) fn is_entry(function: Function, ir: &Ir) -> bool {
    function.has_attr(ir, "tf.entry_function") || function.has_attr(ir, "tf_saved_model.initializer_type")
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut pending: Vec<Function> = module.body_block(ir).ops_of(ir);
    pending.retain(|&function| is_entry(function, ir));
    let mut seen: Set<Function> = pending.iter().copied().collect();
    while let Some(function) = pending.pop() {
        for op in function.body(ir).walk::<Op>(ir) {
            let is_call = op.is::<tf::StatefulPartitionedCall>(ir) || op.is::<tf::PartitionedCall>(ir);
            for callee in referenced_functions(ir, op) {
                if is_call && op.has_attr(ir, DEVICE_TYPE) {
                    enclose(op, callee, ir);
                    break;
                }
                if is_call {
                    ir.set_attr(callee, "tf._noinline", true);
                }
                pending.extend(seen.insert(callee).then_some(callee));
            }
        }
    }
    Ok(())
}

fn enclose(call: Op, callee: Function, ir: &mut Ir) {
    ir.cursor_before(call);
    let cluster = Cluster::create(ir, &call.result_types(ir));
    placement::enclose(*cluster, &[call], &Vec::from(call.results(ir)), ir);
    ir.add_attrs(cluster, tf::device_and_underscored_attrs(call, ir));
    ir.set_attr(cluster, "_cluster_outlined_function_name", callee.sym_name(ir));
    ir.set_attr(cluster, SOFT_PLACEMENT, true);
}
