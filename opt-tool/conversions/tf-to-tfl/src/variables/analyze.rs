//! Notes whether TFLite's own variables will do. They will not if a handle goes to an op that TensorFlow runs.

use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tfl-analyze-variables-pass", "Note whether variables can become TFLite's", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let takes_handle = |op: &Op| op.operands(ir).iter().any(|operand| tf_type::is_resource(operand.ty(ir)));
    let can_legalize = module.walk::<Op>(ir).into_iter().filter(takes_handle).all(|op| may_take_handles(op, ir));
    ir.set_attr(module, super::CAN_LEGALIZE, Attr::bool(can_legalize));
    Ok(())
}

fn may_take_handles(op: Op, ir: &Ir) -> bool {
    let kinds = [
        tf::AssignVariableOp::DEF,
        tf::If::DEF,
        tf::LookupTableFindV2::DEF,
        tf::LookupTableImportV2::DEF,
        tf::LookupTableSizeV2::DEF,
        tf::ReadVariableOp::DEF,
        tf::ReduceDataset::DEF,
        tf::While::DEF,
    ];
    !tf::is_tf_op(op, ir) || kinds.contains(&op.def(ir))
}
