//! Moves out of each `tf_device.replicate` the ops without effects that are the same in every replica.
//!
//! All replicas' inputs have one shape, so a shape of one is first taken from the first replica's.

use relit_analysis::placement::device_of;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};

pub static PASS: Pass =
    pass!("tf-replicate-invariant-op-hoisting", "Move what all replicas share out of a replicate", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for replicate in function.walk::<Replicate>(ir) {
        let body = replicate.region(ir, 0);
        for shape in body.walk::<tf::Shape>(ir) {
            if !shape
                .self_and_ancestors(ir)
                .take_while(|&op| op != *replicate)
                .any(|op| is_on_virtual_device(op, replicate, ir))
            {
                use_first_replica(shape, replicate, ir);
            }
        }
        for op in body.ops(ir).filter(|op| op.next(ir).is_some()).collect::<Vec<_>>() {
            let is_placed = || op.walk(ir).into_iter().any(|inner| is_on_virtual_device(inner, replicate, ir));
            let mut inputs = op.operands(ir).iter().copied().chain(op.captures(ir));
            let differs = !op.walk::<tf::TPUDeviceOrdinalPlaceholder>(ir).is_empty()
                || inputs.any(|value| body.defines(ir, value));
            let has_effects = || op.walk(ir).into_iter().any(|inner| acts(inner, ir));
            if !differs
                && !is_placed()
                && (!has_effects()
                    || upstream_fault!(
                        ir,
                        "replicate-hoists-effects",
                        "An op with effects leaves tf_device.replicate, and runs once for all replicas"
                    ))
            {
                ir.move_op(op, Place::Before(*replicate));
            }
        }
    }
    Ok(())
}

/// Whether it matters how often and when `op` itself runs. A variable keeps its shape, as all replicas' inputs have one.
fn acts(op: Op, ir: &Ir) -> bool {
    !op.is::<Launch>(ir) && !op.is::<tf::VariableShape>(ir) && tf::may_have_side_effects(op, ir)
}

/// Whether the op's device is a name that stands for another device in each replica.
fn is_on_virtual_device(op: Op, replicate: Replicate, ir: &Ir) -> bool {
    device_of(op, ir)
        .is_some_and(|device| replicate.devices(ir).is_some_and(|all| NamedAttr::find(all, &device).is_some()))
}

fn use_first_replica(shape: tf::Shape, replicate: Replicate, ir: &mut Ir) -> Rewrite {
    let first = |value: Value| {
        (value.argument_of(ir)?.parent(ir)? == *replicate).then(|| replicate.replica_operand(ir, value.index(ir), 0))
    };
    if let Some(input) = first(shape.input(ir)) {
        shape.set_input(ir, input);
        return Some(());
    }
    let variable = first(ir.producer::<tf::ReadVariableOp>(shape.input(ir))?.resource(ir))?;
    ir.cursor_before(shape);
    tf::VariableShape::new(variable).replace(shape, ir)
}
