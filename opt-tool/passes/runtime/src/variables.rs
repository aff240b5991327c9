//! What these passes ask about variables and their handles.

use relit_analysis::ANONYMOUS;
use relit_ir::Use;
use relit_ir::effects::EffectKind;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tf_mlrt;
use relit_tensorflow_dialects::{tf, tf_type};

/// The container and name under which all ops find the same resource as `op`, if it has such a name.
pub fn shared_name(op: impl View, ir: &Ir) -> Option<(&'static str, &'static str)> {
    let op = op.op();
    let name = op.read::<&str>(ir, "shared_name").filter(|&name| !name.is_empty() && name != ANONYMOUS)?;
    Some((op.read(ir, "container").unwrap_or_default(), name))
}

/// Whether `op` gives the handle of a named variable or table, which is the same wherever and whenever it runs.
pub fn is_named_handle(op: Op, ir: &Ir) -> bool {
    (op.is::<tf::VarHandleOp>(ir) || op.is::<tf::HashTableV2>(ir)) && shared_name(op, ir).is_some()
}

/// Whether `value` is read from a variable or was stored when the model was loaded, so that a device may keep its copy.
pub fn is_variable(value: Value, ir: &Ir) -> bool {
    value.defining_op(ir).is_some_and(|op| op.is::<tf::ReadVariableOp>(ir) || op.is::<tf::TfrtGetResource>(ir))
}

/// Whether `op` gives IFRT's copy of a variable. It counts as pure, although it reads.
pub fn is_load(op: Op, ir: &Ir) -> bool {
    op.is::<tf::IfrtLoadVariable>(ir) || op.is::<tf_mlrt::TfIfrtLoadVariable>(ir)
}

/// Whether `operand` is a handle whose user may do more than read or load it.
pub fn may_write(operand: Use, ir: &Ir) -> bool {
    let (handle, user) = (operand.value(ir), operand.user(ir));
    if !tf_type::is_resource(handle.ty(ir)) || is_load(user, ir) {
        return false;
    }
    let effects = user.effects(ir).unwrap_or_default();
    let mut own = effects.iter().filter(|effect| effect.value == Some(handle)).peekable();
    own.peek().is_none() || own.any(|effect| effect.kind != EffectKind::Read)
}
