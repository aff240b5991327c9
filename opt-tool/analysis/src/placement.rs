//! Where ops run, and moving them into the regions of `tf_device`.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::DEVICE;
use relit_tensorflow_dialects::tf_device::{Launch, Return};

/// The op's device, unless it has none or an empty one.
pub fn device_of(op: Op, ir: &Ir) -> Option<Name> {
    op.attr(ir, DEVICE)?.as_name().filter(|device| !device.is_empty())
}

/// The results of `ops`, which are of one block, that anything else uses.
pub fn escaping_results(ops: &[Op], ir: &Ir) -> Vec<Value> {
    let members: Set<Op> = ops.iter().copied().collect();
    let is_outside = |user: Op| !user.self_and_ancestors(ir).any(|op| members.contains(&op));
    ops.iter().flat_map(|op| op.results(ir)).copied().filter(|result| result.users(ir).any(is_outside)).collect()
}

/// Moves `ops` into the empty block of `wrapper`, whose results then stand for `results` outside it.
pub fn enclose(wrapper: Op, ops: &[Op], results: &[Value], ir: &mut Ir) {
    let end = Place::End(wrapper.region(ir, 0).entry(ir).expect("a wrapper has a block"));
    ops.iter().for_each(|&op| ir.move_op(op, end));
    for (index, &result) in results.iter().enumerate() {
        ir.replace_uses_if(result, wrapper.results(ir)[index], |operand, ir| !wrapper.contains(ir, operand.user(ir)));
    }
    ir.at(end, |ir| Return::new(results).insert(ir));
}

/// Moves `ops` into a launch at the cursor that returns `results`.
pub fn launch(ops: &[Op], results: &[Value], device: impl Into<Name>, ir: &mut Ir) -> Launch {
    let launch = Launch::create(ir, device, &ir.types_of(results));
    enclose(*launch, ops, results, ir);
    launch
}
