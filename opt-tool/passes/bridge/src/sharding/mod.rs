//! Passes on values that are spread over the cores of a replica.

pub mod identify;
pub mod partition_variables;
pub mod reorder_inputs;
mod search;
pub mod upgrade_ops;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;

use crate::marks::{self, SHARDING, SHARDING_V2};

/// The sharding that `op` states. The newer attribute wins.
fn stated(op: Op, ir: &Ir) -> Option<Name> {
    marks::text(op, SHARDING_V2, ir).or_else(|| marks::text(op, SHARDING, ir))
}

/// The type of a tensor, or of what a variable holds.
fn content_type(ty: Type) -> Type {
    tf_type::only_subtype(ty).filter(|_| tf_type::is_resource(ty)).unwrap_or(ty)
}
