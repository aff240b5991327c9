//! Passes on resource variables: spelling out what updates them, and passing their values in place of handles.

pub mod decompose;
pub mod decompose_in_clusters;
mod lift;
pub mod promote_handles;
pub mod promote_to_arguments;
pub mod references_to_resources;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

/// On an argument or result: the variable that it stands for.
const RESOURCE_NAME: &str = "tf.resource_name";

fn is_resource(value: Value, ir: &Ir) -> bool {
    tf_type::is_resource(value.ty(ir).element())
}

/// The type of the tensor that a resource holds, if its own type says so.
fn held_type(resource: Value, ir: &Ir) -> Option<Type> {
    tf_type::only_subtype(resource.ty(ir))
}

fn read(ir: &mut Ir, resource: Value, ty: Type) -> Value {
    tf::ReadVariableOp::new(resource).result(ty).value(ir)
}

fn assign(ir: &mut Ir, resource: Value, value: Value) {
    tf::AssignVariableOp::new(resource, value).validate_shape(false).insert(ir);
}
