//! Gives the threads that use one tensor copies of their own, so that they do not fight over its reference count.
//!
//! The uses on other streams than the tensor's are gathered, stream by stream, into groups of at least 16. Each gets a
//! result of a `copy_if_small`, which at run time copies only a small tensor. The uses that are left keep the original.

use std::collections::BTreeMap;

use relit_core_dialects::func::Func;
use relit_ir::Use;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfrt_fallback_async::CopyIfSmall;
use relit_runtime_dialects::{tfrt, tfrt_fallback};

use crate::streams::{ROOT, Streams};

pub static PASS: Pass =
    pass!("tfrt-insert-fallback-tensor-copy", "Copy the fallback tensors that many threads use", run);

/// Fewer uses are not worth a copy.
const GROUP_SIZE: usize = 16;

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let threshold = function.self_and_ancestors(ir).find_map(|op| op.read(ir, tfrt::COST_THRESHOLD)).unwrap_or(1);
    for block in function.function().body(ir).blocks(ir).collect::<Vec<_>>() {
        let cost = |op: Op| op.read(ir, "_tfrt_cost").unwrap_or(1);
        let streams = Streams::new(&block.ops(ir).collect::<Vec<_>>(), threshold, &cost, ir);
        let values = block.args(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
        for tensor in values.copied().filter(|value| value.ty(ir) == tfrt_fallback::tensor()).collect::<Vec<_>>() {
            let producer = tensor.defining_op(ir);
            let groups = remote_uses(tensor, producer.and_then(|op| streams.of(op)).unwrap_or(ROOT), &streams, ir);
            if groups.is_empty() {
                continue;
            }
            ir.set_cursor(producer.map_or(Place::Start(block), Place::After));
            let copy = CopyIfSmall::new(tensor).at(tensor.location(ir));
            let copy = copy.results(vec![tfrt_fallback::tensor(); groups.len()]).insert(ir);
            for (group, result) in groups.iter().zip(copy.results(ir).to_vec()) {
                group.iter().for_each(|&operand| ir.set_use(operand, result));
            }
        }
    }
    Ok(())
}

fn remote_uses(tensor: Value, home: usize, streams: &Streams, ir: &Ir) -> Vec<Vec<Use>> {
    let mut by_stream: BTreeMap<usize, Vec<Use>> = BTreeMap::new();
    for operand in tensor.uses(ir).filter(|operand| !operand.user(ir).has(ir, Flags::TERMINATOR)) {
        if let Some(stream) = streams.of(operand.user(ir)).filter(|&stream| stream != home) {
            by_stream.entry(stream).or_default().push(operand);
        }
    }
    let mut groups: Vec<Vec<Use>> = Vec::new();
    for uses in by_stream.into_values() {
        match groups.last_mut().filter(|group| group.len() < GROUP_SIZE) {
            Some(group) => group.extend(uses),
            None => groups.push(uses),
        }
    }
    groups.retain(|group| group.len() >= GROUP_SIZE);
    groups
}
