//! Passes on resource variables: spelling out what updates them, and passing their values in place of handles.

pub mod decompose;
pub mod decompose_in_clusters;
pub(crate) mod freezing;
mod lift;
pub mod lift_accesses;
pub mod localize_handles;
pub mod promote_handles;
pub mod promote_to_arguments;
pub mod references_to_resources;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

/// On an argument or result: the variable that it stands for.
pub(crate) const RESOURCE_NAME: &str = "tf.resource_name";

/// What tells the variables of `tf.VarHandleOp`s apart. Devices do not count, since two names may be one device.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VariableName {
    /// Its container and its name.
    Shared(Name, Name),
    /// That of a variable which no other op can name.
    Own(Op),
}

pub(crate) fn variable_name(handle: tf::VarHandleOp, ir: &Ir) -> VariableName {
    match handle.shared_name(ir) {
        "" | relit_analysis::ANONYMOUS => VariableName::Own(*handle),
        name => VariableName::Shared(handle.container(ir).into(), name.into()),
    }
}

fn is_resource(value: Value, ir: &Ir) -> bool {
    tf_type::is_resource(value.ty(ir).element())
}

/// The type of the tensor that a resource holds, if its own type says so.
fn held_type(resource: Value, ir: &Ir) -> Option<Type> {
    tf_type::only_subtype(resource.ty(ir))
}

pub(crate) fn read(ir: &mut Ir, resource: Value, ty: Type) -> Value {
    tf::ReadVariableOp::new(resource).result(ty).value(ir)
}

/// Removes an identity, unless a user needs its type. That of a reference reads it, and stays.
pub(crate) fn bypass_identity(op: Op, ir: &mut Ir) -> Rewrite {
    let can_go = |(&from, &to): (&Value, &Value)| !tf_type::is_ref(from.ty(ir)) && tf::can_stand_for(ir, to, from);
    require(op.is::<tf::Identity>(ir) || op.is::<tf::IdentityN>(ir))?;
    require(op.operands(ir).iter().zip(op.results(ir)).all(can_go))?;
    ir.replace(op, Vec::from(op.operands(ir)))
}

fn assign(ir: &mut Ir, resource: Value, value: Value) {
    tf::AssignVariableOp::new(resource, value).validate_shape(false).insert(ir);
}
