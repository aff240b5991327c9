//! Tells each op that enqueues embeddings whether its layer is being trained, which it is if gradients are sent for it.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::marks::{self, CLUSTER, DEVICE_TYPE, ON_HOST};

pub static PASS: Pass = pass!(
    "tf-tpu-update-embedding-enqueue-op-inputs",
    "Set the mode of embedding enqueues to training or inference",
    run
);

const LAYER: &str = "_tpu_embedding_layer";

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let ops = function.walk::<Op>(ir);
    let layers = |wanted: fn(Op, &Ir) -> bool| {
        let named = ops.iter().filter(|&&op| wanted(op, ir));
        let layers = crate::grouped(named.filter_map(|&op| Some((marks::text(op, LAYER, ir)?, op))));
        match layers.iter().find_map(|(_, ops)| ops.get(1)) {
            Some(op) => {
                Err(op.error(ir, "found duplicate TPU embedding ops potentially from multiple TPUEmbedding layers"))
            }
            None => Ok(Vec::from_iter(layers.into_iter().map(|(layer, ops)| (layer, ops[0])))),
        }
    };
    let enqueues = layers(super::is_enqueue)?;
    let received = Map::<Name, Op>::from_iter(layers(Op::is::<tf::RecvTPUEmbeddingActivations>)?);
    let trained = Map::<Name, Op>::from_iter(layers(Op::is::<tf::SendTPUEmbeddingGradients>)?);
    for (layer, op) in enqueues {
        ensure!(op, ir, received.contains_key(&layer), "must have a corresponding 'tf.RecvTPUEmbeddingActivations' op");
        let is_mark = |attr: &NamedAttr| [ON_HOST, CLUSTER, DEVICE_TYPE].contains(&attr.name.as_str());
        let marks: Vec<NamedAttr> = op.discardable_attrs(ir).filter(is_mark).collect();
        ir.cursor_before(op);
        let mode =
            tf::Const::of(if trained.contains_key(&layer) { "train" } else { "inference" }).attrs(marks).value(ir);
        // All three kinds of op take it last.
        ir.set_operand(op, op.operands(ir).len() - 1, mode);
    }
    ops.into_iter().for_each(|op| _ = ir.remove_attr(op, LAYER));
    Ok(())
}
