//! Lets a program's result reuse the memory of an argument, where the one is written to the variable that the other was
//! read from, and neither has another use.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::ClusterFunc;

use super::{only_write, unique};
use crate::marks::{self, ALIASED_RESULT};
use crate::wrappers;

pub static PASS: Pass =
    pass!("tf-device-mark-input-output-aliases", "Mark the results that may reuse an argument's memory", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut found = Vec::new();
    for cluster in module.walk::<ClusterFunc>(ir) {
        found.push((wrappers::program_of(cluster, ir)?, aliases(cluster, ir)));
    }
    // Several clusters may run one function, and all must agree.
    for (program, lists) in crate::grouped(found) {
        let common = lists[0].iter().filter(|(arg, result)| lists.iter().all(|list| list.get(*arg) == Some(*result)));
        marks::set_on_args(program, ALIASED_RESULT, common.map(|(&arg, &result)| (arg, Some(Attr::i64(result)))), ir);
    }
    Ok(())
}

fn aliases(cluster: ClusterFunc, ir: &Ir) -> Map<usize, i64> {
    let read = |(index, &arg): (usize, &Value)| {
        Some((ir.producer::<tf::ReadVariableOp>(arg).filter(|_| arg.has_one_use(ir))?.resource(ir), index))
    };
    let written = |(result, index): (Option<Value>, i64)| Some((only_write(result?, ir)?.resource(ir), index));
    let writes = wrappers::anchor_results(*cluster, ir).into_iter().zip(0..).filter_map(written);
    let writes: Map<Value, i64> = unique(writes).into_iter().collect();
    let reads = unique(cluster.args(ir).iter().enumerate().filter_map(read));
    reads.into_iter().filter_map(|(handle, arg)| Some((arg, *writes.get(&handle)?))).collect()
}
