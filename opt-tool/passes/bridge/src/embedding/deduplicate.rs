//! Replaces the ops that receive activations and send gradients with XLA's, which share the data on repeated indices.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, RecvTPUEmbeddingActivations, SendTPUEmbeddingGradients};
use relit_tensorflow_dialects::tf_type;

pub static PASS: Pass = pass!("tf-rewrite-tpu-embedding-ops", "Give embedding transfers their deduplication data", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let regions = function.walk::<Op>(ir).into_iter().flat_map(|op| op.regions(ir));
    for block in regions.flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
        let receive = at_most_one::<RecvTPUEmbeddingActivations>(block, ir)?;
        let send = at_most_one::<SendTPUEmbeddingGradients>(block, ir)?;
        let Some(first) = receive.map(View::op).or(send.map(View::op)) else { continue };
        ir.set_cursor(Place::Start(block));
        ir.set_cursor_location(first.location(ir));
        let data = tf::XlaRecvTPUEmbeddingDeduplicationData::new().inherit(first, ir);
        let data = data.result(Type::tensor(&[], tf_type::variant(&[]))).value(ir);
        if let Some(op) = receive {
            ir.cursor_before(op);
            let attrs: Vec<NamedAttr> = op.discardable_attrs(ir).collect();
            tf::XlaRecvTPUEmbeddingActivations::new(data).inherit(op, ir).attrs(attrs).replace(op, ir);
        }
        if let Some(op) = send {
            ir.cursor_before(op);
            let attrs: Vec<NamedAttr> = op.discardable_attrs(ir).collect();
            let new = tf::XlaSendTPUEmbeddingGradients::new(op.inputs(ir), op.learning_rates(ir), data);
            new.inherit(op, ir).attrs(attrs).replace(op, ir);
        }
    }
    Ok(())
}

fn at_most_one<V: View>(block: Block, ir: &Ir) -> Result<Option<V>, Diagnostic> {
    match block.ops_of::<V>(ir)[..] {
        [_, second, ..] => Err(second.op().error(ir, "should be unique within a function")),
        ref ops => Ok(ops.first().copied()),
    }
}
