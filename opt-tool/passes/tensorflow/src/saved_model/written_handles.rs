//! Which resource handles may be written through, here or in any function that they are passed to.

use relit_analysis::callees;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

/// Any use that is not known only to read counts as a write.
pub fn written_handles(root: impl View, ir: &Ir) -> Set<Value> {
    let (mut pending, mut passed_from): (Vec<Value>, Map<Value, Vec<Value>>) = (Vec::new(), Map::new());
    for op in root.op().walk::<Op>(ir) {
        for (index, &handle) in op.operands(ir).iter().enumerate().filter(|(_, it)| tf_type::is_resource(it.ty(ir))) {
            match receivers(op, index, ir) {
                Some(receivers) => receivers.into_iter().for_each(|to| passed_from.entry(to).or_default().push(handle)),
                None => pending.push(handle),
            }
        }
    }
    let mut written = Set::new();
    while let Some(handle) = pending.pop() {
        if written.insert(handle) {
            pending.extend(passed_from.get(&handle).into_iter().flatten());
        }
    }
    written
}

/// The handles that operand `index` of `op` may become, if that is all that the op does with it.
fn receivers(op: Op, index: usize, ir: &Ir) -> Option<Vec<Value>> {
    // TensorFlow looks into the regions of just two ops, and takes any other to write all that it captures.
    let home = op.operand(ir, index).region(ir);
    let mut around = op
        .self_and_ancestors(ir)
        .take_while(|inner| inner.parent_region(ir) != home)
        .filter_map(|inner| inner.parent(ir));
    if around.any(|outer| !outer.is::<tf::IfRegion>(ir) && !outer.is::<tf::WhileRegion>(ir)) {
        return None;
    }
    let is_return = op.has(ir, Flags::RETURN_LIKE) && op.parent(ir).is_some_and(|parent| parent.is::<Function>(ir));
    if op.is::<tf::ReadVariableOp>(ir) || is_return {
        return Some(Vec::new());
    }
    if let Some(branch) = op.parent(ir).filter(|parent| parent.is::<tf::IfRegion>(ir) && op.is::<tf::Yield>(ir)) {
        return Some(vec![branch.results(ir)[index]]);
    }
    let is_loop = |op: &Op| op.is::<tf::WhileRegion>(ir);
    let carrier = Some(op).filter(is_loop).or(op.parent(ir).filter(|parent| is_loop(parent) && op.is::<tf::Yield>(ir)));
    let (bodies, index) = match carrier {
        // A condition yields its verdict before the values that it forwards.
        Some(carrier) => {
            let is_test = op.parent_region(ir) == Some(carrier.region(ir, 0));
            (carrier.regions(ir).to_vec(), index.checked_sub(is_test.into())?)
        }
        None => {
            let callees = callees(op, ir).filter(|_| !op.is::<tf::Case>(ir))?;
            (
                callees.functions.iter().map(|function| function.body(ir)).collect(),
                index.checked_sub(callees.first_operand)?,
            )
        }
    };
    let mut receivers: Vec<Value> =
        bodies.iter().map(|body| body.args(ir).get(index).copied()).collect::<Option<_>>()?;
    // It may come back as any handle that the op returns.
    receivers.extend(carrier.unwrap_or(op).results(ir).iter().filter(|result| tf_type::is_resource(result.ty(ir))));
    Some(receivers)
}
