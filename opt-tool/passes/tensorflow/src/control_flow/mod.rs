//! Passes on branches, loops and calls: between their forms, and on the values that they carry.

pub mod decompose_optionals;
pub mod drop_shape_invariant;
pub mod functional_to_cfg;
pub mod functional_to_regions;
pub mod hoist_loop_invariant;
pub mod materialize_passthrough;
pub mod one_use_per_function;
pub mod regions_to_functional;
pub mod regions_to_scf;
pub mod remove_unused_arguments;
pub mod remove_unused_while_results;

use relit_core_dialects::func::{Call, Func};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Casts, at the cursor, each value that does not have its wanted type.
fn cast_all(ir: &mut Ir, values: &[Value], types: &[Type]) -> Vec<Value> {
    let cast = |(&value, &ty): (&Value, &Type)| if value.ty(ir) == ty { value } else { tf::cast(ir, value, ty) };
    values.iter().zip(types).map(cast).collect()
}

/// Calls `callee` at the cursor, with casts where its arguments need them.
fn call(ir: &mut Ir, callee: Func, arguments: &[Value]) -> Vec<Value> {
    let arguments = cast_all(ir, arguments, callee.function().inputs(ir));
    Call::to(callee, ir, &arguments).insert(ir).results(ir).to_vec()
}

/// Whether nothing reads an argument of a loop's condition. Being passed on to the body does not count.
fn is_only_forwarded(argument: Value, test: tf::Yield, ir: &Ir) -> bool {
    argument.uses(ir).all(|it| it.user(ir) == *test && it.index(ir) == argument.index(ir) + 1)
}
