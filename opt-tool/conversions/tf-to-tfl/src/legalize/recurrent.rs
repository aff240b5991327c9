//! The recurrent layers that graphs name by a hint. TensorFlow has no such ops, and only their last result counts.

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{self, Activation, NoValue};

patterns! {
    pub static PATTERNS = [sequence_lstm, sequence_rnn];
}

/// The operands of the layer that are really there. The others only hold a place.
const PRESENT: &str = "_tflite_input_indices";

fn last_result(op: Op, name: &str, ir: &Ir) -> Option<Value> {
    require(op.name(ir) == name)?;
    let (&last, others) = op.results(ir).split_last()?;
    others.iter().all(|other| other.is_unused(ir)).then_some(last)
}

fn replace_last(op: Op, value: Value, ir: &mut Ir) -> Rewrite {
    ir.replace(op, vec![value; op.results(ir).len()])
}

fn sequence_lstm(op: Op, ir: &mut Ir) -> Rewrite {
    let ty = last_result(op, "tf.UnidirectionalSequenceLstm", ir)?.ty(ir);
    let (present, given) = (op.read::<Vec<i64>>(ir, PRESENT)?, op.operands(ir).to_vec());
    let none = NoValue::unit().value(ir);
    let operand = |index: usize| given.get(index).copied().filter(|_| present.contains(&(index as i64)));
    let def = tfl::UnidirectionalSequenceLstm::DEF;
    let operands: Vec<Value> = (0..def.operands.len()).map(|index| operand(index).unwrap_or(none)).collect();
    let value = NewOp::new(def).operands(operands).result(ty).value(ir);
    let layer = ir.producer::<tfl::UnidirectionalSequenceLstm>(value)?;
    layer.set_fused_activation_function(ir, Activation::Tanh);
    layer.set_cell_clip(ir, 0.0);
    layer.set_proj_clip(ir, 0.0);
    layer.set_time_major(ir, true);
    replace_last(op, value, ir)
}

fn sequence_rnn(op: Op, ir: &mut Ir) -> Rewrite {
    let ty = last_result(op, "tf.UnidirectionalSequenceRnn", ir)?.ty(ir);
    let &[x, weights, recurrent, bias, state] = op.operands(ir) else { return None };
    let layer = tfl::UnidirectionalSequenceRnn::new(x, weights, recurrent, bias, state);
    let value = layer.fused_activation_function(Activation::Tanh).time_major(true).result(ty).value(ir);
    replace_last(op, value, ir)
}
