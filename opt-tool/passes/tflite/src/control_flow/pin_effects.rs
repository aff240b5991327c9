//! Chains the ops that may have effects by control tokens, so that the runtime keeps their order.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tflite_dialects::tfl::{self, CallOnce, ControlNode, Yield, control_type};

pub static PASS: Pass =
    pass!("tfl-pin-ops-with-side-effects", "Chain the ops that have effects by control tokens", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let ops: Vec<Op> = function.body(ir).ops(ir).filter(|&op| may_have_effects(op, ir)).collect();
    ops.into_iter().fold(None, |token, op| Some(pin(op, token, ir)));
    Ok(())
}

fn may_have_effects(op: Op, ir: &Ir) -> bool {
    let runs_other_ops = [CallOnce::DEF, tfl::If::DEF, tfl::While::DEF, tf::If::DEF].contains(&op.def(ir));
    let has_handle = op.operands(ir).iter().chain(op.results(ir)).any(|value| tf_type::is_resource(value.ty(ir)));
    runs_other_ops || has_handle && !op.has(ir, Flags::TERMINATOR) && !op.is::<ControlNode>(ir)
}

/// Wraps `op` in a node that waits for `token`, and gives that node's token.
fn pin(op: Op, token: Option<Value>, ir: &mut Ir) -> Value {
    let region = ir.new_region();
    let block = ir.add_block(region, &[]);
    ir.cursor_before(op);
    let node = ControlNode::new(token.as_slice()).results(op.result_types(ir)).result(control_type());
    let node = node.regions([region]).insert(ir);
    for (old, new) in op.results(ir).to_vec().into_iter().zip(node.outputs(ir).to_vec()) {
        ir.replace_all_uses(old, new);
    }
    ir.move_op(op, Place::End(block));
    ir.at(Place::End(block), |ir| Yield::new(op.results(ir)).insert(ir));
    node.control(ir)
}
