//! The `corert` dialect: running ops on tensor handles, through the handler of a device.

use relit_core_dialects::func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

use crate::{attr_pairs, tfrt};

relit_ir::include_ops!("corert");

/// `!corert.tensorhandle`.
pub fn tensor_handle() -> Type {
    Type::dialect(&TENSORHANDLE_TYPE, [])
}

/// `!corert.ophandler`.
pub fn op_handler() -> Type {
    Type::dialect(&OPHANDLER_TYPE, [])
}

/// What stands here for a TensorFlow element type, such as `!corert.string`. A builtin type stands for itself.
pub fn element_type(ty: Type) -> Option<Type> {
    let Some(def) = ty.def() else { return Some(ty) };
    let own = DIALECT.types.iter().find(|own| tf_type::is_own(ty) && own.mnemonic == def.mnemonic)?;
    Some(Type::dialect(own, []))
}

fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    (ty == tensor_handle() && value.as_dense().is_some())
        .then(|| ConstDenseTensor::new().with_value(value).result(ty).value(ir))
}

/// Running `tf.Const` gives its value.
fn fold_constant(op: Execute, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let attrs = attr_pairs(op.attr(ir, "op_attrs").filter(|_| op.op_name(ir) == "tf.Const")?)?;
    NamedAttr::find(&attrs, "value")?.as_dense().filter(|_| op.results(ir).len() == 1).map(Folded::from)
}

fn verify_loop(op: While, ir: &Ir) -> Verdict {
    let carried = op.operand_types(ir);
    ensure!(op, ir, carried == op.result_types(ir), "must have the types of its operands");
    func::verify_call(op, ir, op.a_cond_fn(ir), &carried, &[tfrt::chain(), tensor_handle()])?;
    func::verify_call(op, ir, op.b_body_fn(ir), &carried, &carried)
}
