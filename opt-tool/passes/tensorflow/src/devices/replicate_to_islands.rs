//! Replaces each island that wraps a `tf_device.replicate` with an island for each replica, on that replica's devices.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DEVICE};
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};
use relit_tensorflow_dialects::tf_executor::Island;

use super::expansion::{self, Options};

pub static PASS: Pass<Options> = pass!("tf-replicate-to-island", "Give each replica its own island", run);

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    for (group, (island, op)) in expansion::wrapping::<Replicate>(function, ir).into_iter().enumerate() {
        let mut parts = Vec::new();
        for replica in 0..op.replicas(ir) {
            let (body, copy, mut mapping) = (op.region(ir, 0), ir.new_region(), Mapping::new());
            body.args(ir).iter().for_each(|&arg| mapping.insert(arg, op.replica_operand(ir, arg.index(ir), replica)));
            ir.clone_region(body, copy, None, &mut mapping);
            let part = expansion::island_from(copy, island, ir);
            specialize(part, op, replica, ir)?;
            if !cx.legacy_graph_export {
                expansion::mark_branch(part, *op, &format!("r{group}:{replica}"), ir);
            }
            parts.push(part);
        }
        // The replicate lists each result for all replicas before the next.
        let outputs: Vec<Value> =
            (0..op.results(ir).len()).map(|at| parts[at % parts.len()].outputs(ir)[at / parts.len()]).collect();
        expansion::replace(island, &parts, &outputs, ir, cx);
    }
    Ok(())
}

/// Fills in what differs from replica to replica.
fn specialize(part: Island, replicate: Replicate, replica: usize, ir: &mut Ir) -> Verdict {
    let devices = replicate.devices(ir);
    let device = |alias: &str| NamedAttr::find(devices?, alias)?.as_array()?.get(replica).copied();
    for op in part.walk::<Op>(ir) {
        let needs_id = op.is::<tf::EnqueueTPUEmbeddingSparseTensorBatch>(ir)
            || op.is::<tf::EnqueueTPUEmbeddingRaggedTensorBatch>(ir)
            || op.is::<tf::EnqueueTPUEmbeddingArbitraryTensorBatch>(ir);
        if needs_id {
            ir.set_attr(op, "_xla_replica_id", Attr::i64(replica as i64));
        } else if let Some(actual) = op.cast::<Launch>(ir).and_then(|launch| device(launch.device(ir))) {
            ir.set_attr(op, DEVICE, actual);
        } else if let Some(placeholder) = op.cast::<tf::TPUDeviceOrdinalPlaceholder>(ir) {
            ensure!(op, ir, devices.is_some(), "devices attribute is not present in 'tf.device.replicate' op");
            let core = format!("TPU_REPLICATED_CORE_{}", placeholder.logical_core(ir));
            let missing = || {
                op.error(
                    ir,
                    format_args!(
                        "requires device ordinal from device {core} to be present in 'tf.device.replicate' op"
                    ),
                )
            };
            let ordinal =
                device(&core).and_then(|name| tf::DeviceName::parse(name.as_str()?)?.id).ok_or_else(missing)?;
            ir.cursor_before(op);
            tf::Const::of(Attr::i64(ordinal.into())).replace(op, ir);
        }
    }
    Ok(())
}
