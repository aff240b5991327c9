//! Side effects that a definition cannot list, and what follows from an op's effects.

use relit_ir::effects::{Effect, EffectKind, Effects};
use relit_ir::{Flags, Ir, Op, Value};

use super::CannotDuplicate;
use super::registry::Registered;
use crate::tf_type;

/// Whether two copies of `op` would do no more than one.
pub fn can_duplicate(op: Op, ir: &Ir) -> bool {
    !op.is::<CannotDuplicate>(ir)
        && (op.is_effect_free(ir) || is_stateless(op, ir).unwrap_or(!op.has(ir, Flags::UNREGISTERED)))
}

/// Whether `op` may do more than compute its results, going by its definition and its `is_stateless`.
pub fn may_have_side_effects(op: Op, ir: &Ir) -> bool {
    !op.is_effect_free(ir) && !is_stateless(op, ir).unwrap_or(op.has(ir, Flags::TERMINATOR))
}

fn is_stateless(op: Op, ir: &Ir) -> Option<bool> {
    op.attr(ir, "is_stateless")?.as_bool()
}

/// An op that has no definition here has no effects if TensorFlow lists it as stateless, unless it is given a
/// reference, through which it may write.
pub fn of_undefined_op(op: Op, ir: &Ir) -> Option<Effects> {
    let is_stateless = || Registered::find(op.def(ir).mnemonic()).is_some_and(|it| !it.is_stateful());
    let is_pure = op.has(ir, Flags::UNREGISTERED) && is_stateless() && !takes_reference(op, ir);
    is_pure.then(Effects::new)
}

/// It promises to have none, unless it calls into a nested module, which the stateful call cannot.
pub fn of_partitioned_call(op: Op, ir: &Ir) -> Option<Effects> {
    op.attr(ir, "f")?.as_symbol().map(|_| Effects::new())
}

pub fn takes_reference(op: Op, ir: &Ir) -> bool {
    op.operands(ir).iter().any(|operand| tf_type::is_ref(operand.ty(ir)))
}

fn write(resource: &'static str) -> Effect {
    Effect { kind: EffectKind::Write, resource, value: None }
}

fn on_variable(kind: EffectKind, handle: Value) -> Effect {
    Effect { kind, resource: "Variable", value: Some(handle) }
}

fn handles(op: Op, ir: &Ir) -> impl Iterator<Item = Value> {
    op.operands(ir).iter().copied().filter(|operand| tf_type::is_resource(operand.ty(ir)))
}

/// A compiled program may read and write every variable that it is given.
pub fn of_program(op: Op, ir: &Ir, runtime: &'static str) -> Option<Effects> {
    let accesses =
        handles(op, ir).flat_map(|it| [EffectKind::Read, EffectKind::Write].map(|kind| on_variable(kind, it)));
    Some([write(runtime)].into_iter().chain(accesses).collect())
}

/// TensorFlow calls `tf.XlaLaunchV2` pure, which it is only if it is given no variable.
pub fn of_launch(op: Op, ir: &Ir) -> Option<Effects> {
    if handles(op, ir).next().is_some() { of_program(op, ir, "XlaLaunch") } else { Some(Effects::new()) }
}

/// Each variable is read, and written unless its index among the updates is negative.
pub fn of_variable_updates(op: Op, ir: &Ir) -> Option<Effects> {
    let mut effects = Effects::from_iter([write("TPUExecute")]);
    for (handle, update) in handles(op, ir).zip(op.read::<Vec<i64>>(ir, "device_var_updates_indices")?) {
        effects.push(on_variable(EffectKind::Read, handle));
        effects.extend((update >= 0).then(|| on_variable(EffectKind::Write, handle)));
    }
    Some(effects)
}

/// A module has effects only if it calls back to the host.
pub fn of_module_call(op: Op, ir: &Ir) -> Option<Effects> {
    let calls_host = !op.attr_or_default(ir, "function_list")?.as_array()?.is_empty();
    Some(["Send", "Recv", "XlaHostCompute"].into_iter().filter(|_| calls_host).map(write).collect())
}
