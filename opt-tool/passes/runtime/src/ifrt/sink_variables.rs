//! Replaces the reads of variables that only a checkpoint sets with `tf.IfrtLoadVariable`.
//!
//! That keeps the variable on the devices, and a `tf.IfrtCall` takes its key. Other users get the tensor on the host.
//! A variable stays as it is if anything in the module may write to it.

use std::collections::BTreeSet;

use relit_analysis::HandleSources;
use relit_core_dialects::builtin::Module;
use relit_ir::Use;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::variables::{may_write, shared_name};

pub static PASS: Pass = pass!("sink-variable-as-named-array", "Load constant variables as IFRT's named arrays", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let sources = HandleSources::new(module, ir);
    let operands = module.walk::<Op>(ir).into_iter().flat_map(|op| op.operand_uses(ir));
    let operands = operands.filter(|operand| !operand.user(ir).is::<tf::IfrtRestoreVariableOp>(ir));
    let writes = operands.filter(|&operand| !sources.is_passed_on(operand) && may_write(operand, ir));
    let written = writes.flat_map(|operand| sources.of(operand.value(ir)).known);
    let written: Set<_> = written.filter_map(|source| shared_name(source, ir)).collect();
    let mut reads = module.walk::<tf::ReadVariableOp>(ir);
    reads.retain(|read| {
        let source = sources.of(read.resource(ir)).only().filter(|source| source.is::<tf::VarHandleOp>(ir));
        source.and_then(|source| shared_name(source, ir)).is_some_and(|name| !written.contains(&name))
    });
    let mut keys = Map::<Op, BTreeSet<i64>>::new();
    for read in reads {
        for operand in load(read, ir) {
            let call = tf::IfrtCall::wrap(operand.user(ir));
            let indices = keys.entry(*call).or_insert_with(|| call.variable_arg_indices(ir).into_iter().collect());
            indices.insert(operand.index(ir) as i64);
        }
    }
    for (call, indices) in keys {
        tf::IfrtCall::wrap(call).set_variable_arg_indices(ir, &Vec::from_iter(indices));
    }
    Ok(())
}

/// Replaces `read`, and returns the operands that now take the key.
fn load(read: tf::ReadVariableOp, ir: &mut Ir) -> Vec<Use> {
    let tensor = read.result(ir);
    let (on_device, on_host): (Vec<Use>, Vec<Use>) = tensor.uses(ir).partition(|it| it.user(ir).is::<tf::IfrtCall>(ir));
    ir.cursor_before(read);
    let new = tf::IfrtLoadVariable::new(read.resource(ir)).used_by_host(!on_host.is_empty());
    let new = new.results([Type::tensor(&[], tf_type::string()), tensor.ty(ir)]).insert(ir);
    on_device.iter().for_each(|&operand| ir.set_use(operand, new.array_key(ir)));
    ir.replace(read, [new.tensor_future(ir)]);
    on_device
}
