//! Turns list ops into the custom operators that LiteRT's list kernels are registered as. A list cannot pass between
//! those and TensorFlow's kernels, so all of a module's ops are turned, or none.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::builtin::Module;
use relit_ir::Severity;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tflite_format::type_code;

use crate::custom::custom;

pub static PASS: Pass = pass!("tfl-legalize-tensorlist", "Turn tensor list ops into custom operators", run);

const SUPPORTED: &[&str] = &[
    "AddN",
    "EmptyTensorList",
    "TensorListElementShape",
    "TensorListFromTensor",
    "TensorListGetItem",
    "TensorListLength",
    "TensorListPopBack",
    "TensorListPushBack",
    "TensorListReserve",
    "TensorListSetItem",
    "TensorListStack",
];

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let computes_on_lists = |op: &Op| {
        let is_arithmetic = op.is::<tf::AddN>(ir) || op.is::<tf::ZerosLike>(ir);
        super::is_list_op(*op, ir) || is_arithmetic && tf_type::is_variant(op.result_type(ir))
    };
    let ops: Vec<Op> = module.walk::<Op>(ir).into_iter().filter(computes_on_lists).collect();
    if let Some(op) = ops.iter().find(|&&op| !is_supported(op, ir)) {
        let message = format!("'{}' has no custom list operator for these types, so all list ops stay", op.name(ir));
        ir.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
        return Ok(());
    }
    for op in ops {
        ir.cursor_before(op);
        legalize(op, ir);
    }
    Ok(())
}

fn is_supported(op: Op, ir: &Ir) -> bool {
    let values = op.operands(ir).iter().chain(op.results(ir)).map(|value| value.ty(ir));
    let mut elements = values.filter(|&ty| tf_type::is_variant(ty)).flat_map(tf_type::subtypes).map(Type::element);
    SUPPORTED.contains(&op.def(ir).mnemonic())
        && op.cast::<tf::TensorListSetItem>(ir).is_none_or(|op| !op.resize_if_index_out_of_bounds(ir))
        && elements.all(|element| [Type::f32(), Type::i32(), Type::i64(), Type::i1()].contains(&element))
}

fn legalize(op: Op, ir: &mut Ir) -> Rewrite {
    let reserve = |shape, count, ir: &mut Ir| {
        let code = type_code(tf_type::only_subtype(op.result_type(ir))?.element()).ok()?;
        custom("TensorListReserve", &[code as u8], &[shape, count]).replace(op, ir)
    };
    if let Some(op) = op.cast::<tf::EmptyTensorList>(ir) {
        reserve(op.element_shape(ir), Constant::scalar(ir, Type::i32(), 0.0), ir)
    } else if let Some(op) = op.cast::<tf::TensorListReserve>(ir) {
        reserve(op.element_shape(ir), op.num_elements(ir), ir)
    } else {
        let code = if op.is::<tf::AddN>(ir) { "VariantAddN" } else { op.def(ir).mnemonic() };
        custom(code, &[], op.operands(ir)).replace(op, ir)
    }
}
