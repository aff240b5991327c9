//! Turns the ops of TensorFlow's variables into TFLite's, for the element types that those can hold.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tflite_dialects::tfl;

pub static PASS: Pass = pass!("tfl-legalize-variables-tf", "Turn TensorFlow's variables into TFLite's", run);

patterns! {
    static PATTERNS = [handle, read, assign];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    if module.read(ir, super::CAN_LEGALIZE) == Some(false) { Ok(()) } else { PATTERNS.apply_greedily(ir, module) }
}

fn can_store(ty: Type) -> bool {
    tfl::ReadVariable::DEF.results[0].constraint.strict.is_none_or(|strict| (strict.accepts)(ty))
}

fn handle(op: tf::VarHandleOp, ir: &mut Ir) -> Rewrite {
    require(tf_type::subtypes(op.result_type(ir)).into_iter().all(can_store))?;
    tfl::VarHandle::new().inherit(op, ir).replace(op, ir)
}

fn read(op: tf::ReadVariableOp, ir: &mut Ir) -> Rewrite {
    require(can_store(op.result_type(ir)))?;
    tfl::ReadVariable::new(op.resource(ir)).replace(op, ir)
}

fn assign(op: tf::AssignVariableOp, ir: &mut Ir) -> Rewrite {
    require(can_store(op.value(ir).ty(ir)))?;
    tfl::AssignVariable::new(op.resource(ir), op.value(ir)).replace(op, ir)
}
